// How each metric varies with the uncertain inputs, and which of them matter.

import { aside, controlled, section, stacked, subheading, table } from "./dom.js";
import { casesMenu } from "./results.js";
import { interval, number, precise, spaced, titleOf } from "./words.js";

function spreadTable(results, each) {
  const point = (title, level) => ({
    title,
    kind: "number",
    cell: (metric) => number(each.spread[metric.name][level] / metric.size, 3),
  });
  const varying = results.metrics.filter(
    ({ name }) => each.spread[name]?.["0.05"] < each.spread[name]?.["0.95"],
  );
  return table(
    [
      { title: "mean of", cell: titleOf },
      point("5%", "0.05"),
      point("median", "0.5"),
      point("95%", "0.95"),
    ],
    varying,
  );
}

function indicesTable({ sensitivity }) {
  const index = (title, field) => ({
    title,
    kind: "number",
    cell: ({ [field]: { value, ci95 } }) => stacked(precise(value, ci95), interval(ci95)),
  });
  return table(
    [
      { title: "input", cell: ({ key }) => key },
      index("first order", "first_order"),
      index("total", "total"),
    ],
    sensitivity,
  );
}

export function inputsSection(results) {
  const sampled = results.cases.filter((each) => each.spread);
  const render = (each) => [
    aside(
      "Where each metric's mean would lie, if the inputs were known. samples.csv has every point.",
    ),
    spreadTable(results, each),
    each.sensitivity && [
      subheading(`Sobol indices of ${spaced(results.study.sensitivity.metric)}`),
      aside(
        "The first order is the share of the variance that knowing this input would remove. The total is the share that would be left if all the others were known.",
      ),
      indicesTable(each),
    ],
  ];
  return section(
    "Over the uncertain inputs",
    sampled.length > 0 && controlled([casesMenu(sampled)], render),
  );
}
