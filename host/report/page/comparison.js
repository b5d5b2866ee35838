// Several results folders, side by side.

import { caveats } from "./answer.js";
import { figures } from "./chart.js";
import {
  aside,
  code,
  controlled,
  heading,
  pagesMenu,
  paragraph,
  section,
  stacked,
  table,
  withContents,
} from "./dom.js";
import { hardwareOf } from "./method.js";
import { Results } from "./results.js";
import { forest } from "./sweeps.js";
import {
  estimateCell,
  interval,
  listed,
  meaning,
  number,
  plain,
  signed,
  spaced,
  titleOf,
} from "./words.js";

function estimateIn(results, each, { name }) {
  const [own, metric] = [results.cases[results.matches[each.index]], results.metric(name)];
  return own && metric && { ...results.figure(own, metric), missions: own.missions };
}

function differenceCell(results, first, each, metric) {
  const found = results.from_first[each.index][metric.name];
  if (!found) return "–";
  const [difference, ends] = found;
  const [estimate, base] = [results, first].map((folder) => estimateIn(folder, each, metric));
  if (estimate.ci_method === "chance-of-any" && base.ci_method === "chance-of-any") return "0";
  if (estimate.censored > 0 || base.censored > 0)
    return stacked(signed(difference, ends), "censored");
  return estimate.reliable && base.reliable
    ? stacked(signed(difference, ends), interval(ends))
    : stacked(signed(difference, ends), "unreliable");
}

function settingsTable(all) {
  const settings = all.map((results) => ({
    mission: results.study.mission,
    missions: number(results.study.missions),
    seed: results.seed,
    model_version: results.model_version,
    ...Object.fromEntries(
      ["variants", "sweep", "stop"].map((key) => [key, plain(results.study[key]).slice(0, 300)]),
    ),
    ...Object.fromEntries(results.keys.map(({ name, value }) => [name, plain(value)])),
  }));
  const differing = [...new Set(settings.flatMap(Object.keys))].filter((key) =>
    settings.some((each) => each[key] !== settings[0][key]),
  );
  const columns = all.map((results, i) => ({
    title: results.folder,
    cell: (key) => settings[i][key] ?? "–",
  }));
  return (
    table([{ title: "key", kind: "word", cell: (key) => key }, ...columns], differing) ||
    paragraph("Nothing: they hold the same study.")
  );
}

export function comparisonPage(data) {
  const all = data.map((each) => new Results(each));
  const [first, ...others] = all;
  const cases = all.reduce(
    (most, results) => (results.cases.length > most.length ? results.cases : most),
    [],
  );
  const metrics = [
    ...new Map(
      all
        .flatMap((results) => [...results.headline, ...results.metrics])
        .map((metric) => [metric.name, metric]),
    ).values(),
  ];
  const metricsOf = (each) =>
    table(
      [
        { title: "metric", cell: (metric) => stacked(titleOf(metric), meaning(metric)) },
        ...all.map((results) => ({
          title: results.folder,
          kind: "number",
          cell: (metric) => {
            const estimate = estimateIn(results, each, metric);
            return estimate ? estimateCell(estimate, estimate.missions) : "–";
          },
        })),
        ...others.map((results) => ({
          title: `${others.length > 1 ? results.folder : "the second"}, less the first`,
          kind: "number",
          cell: (metric) => differenceCell(results, first, each, metric),
        })),
      ],
      metrics,
    );
  const chart = (metric, shown) => {
    const points = shown.flatMap((each) =>
      all.flatMap((results) => {
        const estimate = estimateIn(results, each, metric);
        const label = cases.length > 1 ? `${results.folder}, case ${each.index}` : results.folder;
        return estimate
          ? {
              label,
              value: estimate.mean,
              ci95: estimate.ci95,
              solid: estimate.reliable && !estimate.censored,
            }
          : [];
      }),
    );
    return forest(
      {
        title: `Mean ${spaced(metric.name)}`,
        note: "A hollow point is unreliable or censored.",
        unit: titleOf(metric),
        rowsTitle: "folder",
      },
      points,
    );
  };
  const choices = first.metricsMenu();
  choices.options[0][1] = first.headline.filter((metric) =>
    all.some(
      (results) => results.metric(metric.name) && results.varies(results.metric(metric.name)),
    ),
  );

  return [
    heading(
      "comparison",
      `How do ${listed(all.map(({ folder }) => folder))} compare?`,
      listed([...new Set(all.map(({ study }) => study.name))]),
    ),
    withContents(
      section("What differs", all.map(caveats), settingsTable(all)),
      section(
        "Side by side",
        controlled([choices, pagesMenu(cases, Math.ceil(24 / all.length))], (chosen, shown) =>
          figures(chosen.map((metric) => chart(metric, shown))),
        ),
      ),
      section(
        "Every metric",
        controlled([{ label: "Case", options: cases.map((each) => [each.name, each]) }], metricsOf),
        aside(
          "Intervals are at 95%, and cover simulation error alone, not the error of the model. ",
          "These differences take the folders as independent. With one seed they are not, and variants of one study give the exact, paired interval.",
        ),
      ),
      section(
        "Runs",
        table(
          [
            { title: "folder", cell: (results) => results.folder },
            { title: "hardware", cell: hardwareOf },
            {
              title: "missions a second",
              kind: "number",
              cell: ({ run }) => number(run?.missions_per_second, 3),
            },
            { title: "to repeat it", cell: ({ command }) => code(command) },
          ],
          all,
        ),
      ),
    ),
  ];
}
