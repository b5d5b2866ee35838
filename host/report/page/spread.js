// Inside one case: distributions, convergence and curves.

import { axis, band, colours, figure, figures, mostSeries, rule } from "./chart.js";
import { aside, controlled, pagesMenu, section } from "./dom.js";
import { casesMenu } from "./results.js";
import { meaning, number, spaced, titleOf, warnings } from "./words.js";

export function histogram(results, each, metric, height = 240) {
  const { first, width, logarithmic, whole, counts } = each.details.histograms[metric.name];
  const estimate = results.figure(each, metric);
  const centre = (i) => first + (i + 0.5) * width - (whole && !logarithmic ? 0.5 : 0);
  const place = (i) =>
    logarithmic ? Math.log10(2) * centre(i) - Math.log10(metric.size) : centre(i) / metric.size;
  const bars = {
    type: "bar",
    x: counts.map((_, i) => place(i)),
    width: 0.94 * (place(1) - place(0)),
    y: counts.map((count) => (100 * count) / estimate.n),
    marker: { color: colours.blue },
  };
  const title =
    metric.scale === "yes-no" ? `${spaced(metric.name)} (0 no, 1 yes)` : titleOf(metric);
  return figure(
    {
      title: `Distribution of ${spaced(metric.name)}`,
      note: [
        `From ${number(estimate.min)} to ${number(estimate.max)}; the dotted line is the mean.`,
        warnings(estimate, each.missions),
      ],
      height,
    },
    [bars],
    {
      xaxis: axis(logarithmic ? `log₁₀ of ${title}` : title, {
        showgrid: false,
        ...(whole && counts.length < 10 && { dtick: width / metric.size }),
      }),
      yaxis: axis("missions (%)"),
      shapes: [rule("x", logarithmic ? Math.log10(estimate.mean) : estimate.mean, colours.red)],
    },
  );
}

function convergence(results, each, metric) {
  const points = each.details.convergence[metric.name];
  return (
    points &&
    figure(
      {
        title: `Convergence of ${spaced(metric.name)}`,
        note: [
          "The mean so far, with its 95% interval.",
          warnings(results.figure(each, metric), each.missions),
        ],
        height: 240,
      },
      band(spaced(metric.name), points),
      {
        xaxis: axis("missions flown", {
          type: "log",
          dtick: points.x.at(-1) > 300 * points.x[0] ? 1 : "D2",
          minorloglabels: "complete",
          exponentformat: "SI",
        }),
        yaxis: axis(titleOf(metric)),
      },
    )
  );
}

const someCasesNote = (results) =>
  results.detailed.length < results.case_count &&
  aside(`This page holds these for ${results.detailed.length} of the cases.`);

export function spreadSection(results) {
  const render = (metrics, each) =>
    figures(
      metrics
        .filter((metric) => results.figure(each, metric).min !== results.figure(each, metric).max)
        .map((metric) => [histogram(results, each, metric), convergence(results, each, metric)]),
    );
  return section(
    "Spread and convergence",
    results.detailed.length > 0 && [
      controlled([results.metricsMenu(), casesMenu(results.detailed)], render),
      someCasesNote(results),
    ],
  );
}

/** Curves of one unit share a chart, two at a time. */
function curveGroups(curves) {
  const groups = [];
  for (const curve of curves) {
    const last = groups.at(-1);
    if (last?.length === 1 && last[0].scale === "amount" && curve.scale === "amount")
      last.push(curve);
    else groups.push([curve]);
  }
  return groups;
}

const isFound = ({ name }) => name.startsWith("found_");

/** The cases share a chart, which ends where the last of them stops rising. */
export function foundFigure(curve, cases, height = 360) {
  const series = cases.flatMap((each) =>
    each.details.curves[curve.name] ? [[each.name, each.details.curves[curve.name]]] : [],
  );
  const endOf = ({ x, mean }) =>
    x[
      Math.min(
        mean.findLastIndex((share) => Math.abs(share - mean.at(-1)) > 0.001) + 2,
        x.length - 1,
      )
    ];
  return (
    series.length > 0 &&
    figure(
      { title: `Mean share ${spaced(curve.name)}`, note: `${meaning(curve)}.`, height },
      series.flatMap(([name, points], i) => band(name, points, i)),
      {
        xaxis: axis(curve.axis, {
          range: [0, Math.max(...series.map(([, points]) => endOf(points)))],
        }),
        yaxis: axis("share found", { rangemode: "tozero", tickformat: "~%" }),
      },
    )
  );
}

function foundFigures(results) {
  return controlled([{ ...pagesMenu(results.detailed, mostSeries), label: "Cases" }], (cases) =>
    figures(results.curves.filter(isFound).map((curve) => foundFigure(curve, cases))),
  );
}

export function ownCurveFigure(each, group, height = 300) {
  const units = [...new Set(group.map(({ unit }) => unit))].join(" or ");
  const names = group.map(({ name }) => spaced(name));
  return (
    group.some(({ name }) => each.details.curves[name]?.mean.some(Boolean)) &&
    figure(
      { title: `Mean ${names.join(" and ")}`, note: `${group.map(meaning).join(". ")}.`, height },
      group.flatMap((curve, series) =>
        band(names[series], each.details.curves[curve.name], series),
      ),
      {
        xaxis: axis(group[0].axis),
        yaxis: axis(group.length > 1 ? `count (${units})` : titleOf(group[0])),
      },
    )
  );
}

export function curvesSection(results) {
  // Only the paper's own search has a use for its J.
  const ownCurves = results.curves.filter(
    ({ name }) => !isFound({ name }) && (name !== "uncertainty" || results.is_the_papers),
  );
  const render = (each) =>
    figures(curveGroups(ownCurves).map((group) => ownCurveFigure(each, group)));
  return section(
    "Curves",
    results.detailed.some(({ details }) => Object.keys(details.curves).length > 0) && [
      foundFigures(results),
      ownCurves.length > 0 && controlled([casesMenu(results.detailed)], render),
      aside("Each point has its own 95% interval. A mission that has ended keeps its last values."),
    ],
  );
}
