// Every figure of a case, and the missions at its bad ends.

import { aside, code, controlled, h, section, stacked, table } from "./dom.js";
import { casesMenu } from "./results.js";
import {
  interval,
  intervalText,
  meaning,
  meanText,
  number,
  signed,
  spaced,
  titleOf,
  warnings,
} from "./words.js";

const quantileText = (quantile) => (quantile?.censored ? "> " : "") + number(quantile?.value);

function metricsTable(results, each) {
  const figure = (metric) => results.figure(each, metric);
  const numeric = (title, cell) => ({ title, kind: "number", cell });
  const quantile = (title, i) =>
    numeric(title, (metric) => quantileText(results.quantiles(each, metric)[i]));
  const difference = (metric) => {
    const found = results.difference(each, metric);
    if (found.p_holm === null) return number(found.difference);
    return stacked(
      [
        signed(found.difference, found.ci95),
        found.significant && " ✱",
        warnings({ ...found, mean: found.difference, censored: 0 }, 0),
        found.censored && found.difference !== 0 && [" ", h("mark", {}, "cut short")],
      ],
      interval(found.ci95),
    );
  };
  return table(
    [
      { title: "metric", cell: (metric) => stacked(titleOf(metric), meaning(metric)) },
      numeric("mean", (metric) =>
        stacked(
          [meanText(figure(metric)), warnings(figure(metric), each.missions)],
          intervalText(figure(metric)),
        ),
      ),
      numeric("standard error", (metric) => number(figure(metric).se, 2)),
      numeric("sd", (metric) =>
        stacked(
          number(figure(metric).sd, 3),
          figure(metric).rmse !== null && `RMSE ${number(figure(metric).rmse, 3)}`,
        ),
      ),
      ...(results.lean ? [] : ["5%", "median", "95%", "99%"].map(quantile)),
      ...(each.differences ? [numeric(`less case ${each.baseline}`, difference)] : []),
    ],
    results.metrics,
  );
}

export function tablesSection(results) {
  return section(
    "Every metric",
    controlled([casesMenu(results.cases)], (each) => [
      metricsTable(results, each),
      aside(
        `Of ${number(each.missions)} missions. Under each mean is its 95% interval, in the units of summary.json. A quantile marked > is at least that, since missions ran out of their budget.`,
        each.differences && " ✱ marks a clear difference.",
      ),
    ]),
  );
}

export function worstSection(results) {
  const worstOf = (each) => {
    const worst = (metric) => each.worst[metric.index];
    const faulted = (metrics) => metrics.filter((metric) => worst(metric).length > 0);
    const command = (metric) =>
      code(
        `sortie replay ${results.folder_argument} --case ${each.index} --mission ${worst(metric)[0]}`,
      );
    return table(
      [
        { title: "by", kind: "word", cell: (metric) => spaced(metric.name) },
        { title: "missions, worst first", cell: (metric) => worst(metric).join(", ") },
        { title: "to play the worst", cell: command },
      ],
      faulted([...new Set([...results.headline, ...results.metrics])]),
    );
  };
  return section(
    "Worst missions",
    !results.lean && controlled([casesMenu(results.cases)], worstOf),
  );
}
