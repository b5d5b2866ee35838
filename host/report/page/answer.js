// A study's answer, as host/report/answer words it, with its chart and its table.

import {
  axis,
  band,
  colours,
  dots,
  figure,
  literal,
  rule,
  seriesMarker,
  whiskers,
} from "./chart.js";
import { aside, banner, card, cards, h, section, table } from "./dom.js";
import { foundFigure, histogram, ownCurveFigure } from "./spread.js";
import { counted, intervalText, meaning, meanText, number, spaced, warnings } from "./words.js";

const height = 270;

export function caveats(results) {
  const unfinished = results.cases.filter((each) => each.stop_reason === "interrupted").length;
  return [
    unfinished > 0 &&
      banner(
        `${results.folder} was interrupted, with ${counted(unfinished, "case")} unfinished. Run the same command to carry on.`,
      ),
    results.shard &&
      banner(
        `${results.folder} is only shard ${results.shard} of its campaign. Merge all the shards for the answer.`,
      ),
    results.cases.length < results.case_count &&
      banner(
        `This page has room for the first ${number(results.cases.length)} of ${counted(results.case_count, "case")}. All are in summary.csv.`,
      ),
  ];
}

const intervalsOf = ({ low, high }) => low.map((end, i) => end !== null && [end, high[i]]);
const shortened = (text) => literal(text.length > 40 ? `${text.slice(0, 39)}…` : text);

/** Rows of ranges or of bars, with the first on top. */
function rowsChart({ form, series, y_title, limit }) {
  const rows = [...series[0].x.keys()];
  const traces = series.map((each, i) => ({
    ...dots(each.name, each.y, rows, seriesMarker(i)),
    ...(form === "bars" && { type: "bar", orientation: "h" }),
    error_x: whiskers(each.y, intervalsOf(each), colours.black),
    hoverinfo: "x",
  }));
  const ticks = { tickvals: rows, ticktext: series[0].x.map(shortened) };
  return [
    traces,
    {
      xaxis: axis(y_title, { rangemode: "tozero" }),
      yaxis: axis(form === "bars" ? "input" : "case", {
        ...ticks,
        range: [rows.length - 0.5, -0.5],
      }),
      shapes: limit === undefined ? [] : [rule("x", limit, colours.black)],
    },
  ];
}

function linesChart({ form, series, x_title, y_title, limit }) {
  const all = series.flatMap(({ x }) => x ?? []).sort((a, b) => a - b);
  const isGeometric = all[0] > 0 && all.at(-1) > 30 * all[0];
  const traces = series.flatMap(({ name, x = [], y = [], low, high }, i) =>
    form === "trials"
      ? dots(name, x, y, seriesMarker(i))
      : band(name, { x, mean: y, low, high }, i),
  );
  const solutions = series.flatMap(({ solution }, i) =>
    solution === undefined ? [] : rule("x", solution, seriesMarker(i).color),
  );
  const ticks = [...new Set(all)];
  return [
    traces,
    {
      xaxis: axis(x_title, {
        type: isGeometric ? "log" : "linear",
        ...(form === "lines" && ticks.length <= 10 && { tickvals: ticks }),
        ...(form === "trials" && isGeometric && { dtick: "D2", minorloglabels: "complete" }),
      }),
      yaxis: axis(y_title),
      shapes: [...solutions, ...(limit === undefined ? [] : [rule("y", limit, colours.black)])],
    },
  ];
}

function answerChart(results) {
  const { chart, shown } = results.answer;
  // A histogram of a yes or a no would only repeat its chance.
  const candidates = shown.map((name) => results.metric(name));
  const metric =
    candidates.find(
      (each) => results.figure(results.cases[0], each).ci_method !== "clopper-pearson",
    ) ?? candidates[0];
  const [first] = results.detailed;
  // Where the cases differ in how soon they find things, the curves say the most.
  const axisOfCurve = { success: "time", seconds_to_find: "time", distance_to_95: "distance" }[
    shown[0]
  ];
  const curve = results.curves.find(({ name }) => name === `found_by_${axisOfCurve}`);
  if (
    (!chart || chart.form === "ranges") &&
    results.case_count <= 8 &&
    first?.details.curves[curve?.name]
  )
    return foundFigure(curve, results.detailed, height);
  if (!chart) {
    if (shown[0] === "coverage_true_parameters" && first)
      return ownCurveFigure(first, results.curves, height);
    return (
      first && results.figure(first, metric).n > 0 && histogram(results, first, metric, height)
    );
  }
  if (!chart.series.some(({ y }) => y?.some((value) => value !== null))) return false;
  const note = {
    bars: "Whiskers are 95% intervals.",
    ranges: "Whiskers are 95% intervals.",
    lines: "Bands are 95% intervals.",
    trials: "Each point is a value that was tried. An upright line marks a solution.",
  }[chart.form];
  return figure(
    {
      title: chart.title,
      note: `${note}${"limit" in chart ? " The black line is the limit." : ""}`,
      height,
    },
    ...(["bars", "ranges"].includes(chart.form) ? rowsChart : linesChart)(chart),
  );
}

function headlineCards(results) {
  const [each] = results.cases;
  return cards(
    results.headline.slice(0, 5).map((metric) => {
      const figure = results.figure(each, metric);
      return card(
        spaced(metric.name),
        [meanText(figure), " ", h("span", { class: "faint" }, metric.unit)],
        [intervalText(figure), warnings(figure, each.missions), h("small", {}, meaning(metric))],
      );
    }),
  );
}

function answerTable({ heading, alignments, rows }) {
  const verdict = (text) => h("span", { class: `verdict ${text.replace(" ", "-")}` }, text);
  const columns = heading.map((title, i) => ({
    title,
    kind: alignments[i] === ">" && i > 0 ? "number" : title === "name" ? "name" : undefined,
    cell: (row) => (title === "verdict" ? verdict(row[i]) : row[i]),
  }));
  return table(columns, rows);
}

export function answerSection(results) {
  const { sentences, table: cases } = results.answer;
  const lists = cases.heading[0] !== "metric";
  return h(
    "section",
    { id: "answer" },
    caveats(results),
    h(
      "div",
      { class: "figures" },
      h(
        "div",
        { class: "sentences" },
        sentences.map((text) => h("p", {}, text)),
      ),
      answerChart(results),
    ),
    lists ? answerTable(cases) : headlineCards(results),
    aside(
      cases.notes.filter((note) => lists || !note.startsWith("?")).map((note) => `${note} `),
      "Ranges in brackets are 95% intervals. They cover the simulation's error, and not the model's.",
    ),
  );
}

export function limitsSection({ leaves_out }) {
  return section(
    "What this does not model",
    leaves_out.length > 0 &&
      h(
        "ul",
        {},
        leaves_out.map((text) => h("li", {}, text.replaceAll("`", ""))),
      ),
  );
}
