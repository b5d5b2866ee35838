// What a search believes it has missed, against what it has.

import { aside, section, table } from "./dom.js";
import { estimateCell, number } from "./words.js";

function verdict(actual, claimed) {
  if (!actual.reliable || !claimed.reliable) return "too few misses to tell";
  if (Math.abs(actual.mean - claimed.mean) <= 3 * Math.hypot(actual.se, claimed.se))
    return "they agree";
  const ratio = actual.mean / claimed.mean;
  return `${ratio > 1 ? "overconfident" : "cautious"}: it misses ${number(ratio, 3)} times what it claims`;
}

export function claimsSection(results) {
  const [actual, claimed] = [results.metric("misses"), results.metric("expected_misses")];
  if (results.study.mission !== "search" || !claimed || !actual || !results.varies(actual))
    return false;
  const estimate = (title, metric) => ({
    title,
    kind: "number",
    cell: (each) => estimateCell(results.figure(each, metric), each.missions),
  });
  return section(
    "Claimed and actual misses",
    aside(
      "The vehicle states its remaining risk as expected misses. That has the same mean as the misses only where its sensor and its prior are what it believes.",
    ),
    table(
      [
        ...results.caseColumns(),
        estimate("expected misses", claimed),
        estimate("misses", actual),
        {
          title: "verdict",
          cell: (each) => verdict(results.figure(each, actual), results.figure(each, claimed)),
        },
      ],
      results.cases,
    ),
  );
}
