// What a search believes it has missed, against what it has.

import { aside, section, table } from "./dom.js";
import { estimateCell, number } from "./words.js";

function verdict({ calibration }) {
  if (!calibration) return "–";
  const { verdict, ratio } = calibration;
  if (verdict === "agree") return "they agree";
  if (ratio === null) return `${verdict}: it claims no misses`;
  if (ratio === 0) return `${verdict}: it missed nothing`;
  return `${verdict}: it misses ${number(ratio, 3)} times what it claims`;
}

export function claimsSection(results) {
  const [actual, claimed] = [results.metric("misses"), results.metric("expected_misses")];
  if (!claimed || !actual || !results.cases.some((each) => each.calibration)) return false;
  if (!results.varies(actual) && results.cases.every((each) => verdict(each) === "they agree"))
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
        { title: "verdict", cell: verdict },
      ],
      results.cases,
    ),
  );
}
