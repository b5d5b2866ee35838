// Metrics against the keys that a study varies, and the paired differences.

import {
  axis,
  band,
  colourBar,
  colours,
  dots,
  figure,
  figures,
  literal,
  mostSeries,
  rule,
  seriesMarker,
  whiskers,
} from "./chart.js";
import { aside, controlled, pagesMenu, section } from "./dom.js";
import { counted, isDoubtful, isLowerBound, plain, spaced, titleOf } from "./words.js";

const isNumeric = ({ values }) => values.every((value) => typeof value === "number");
const isMarked = (estimate) => isDoubtful(estimate) || isLowerBound(estimate);

/** The places of a dimension's values, in the order of its axis. */
function ordered(dimension) {
  const places = [...dimension.values.keys()];
  return isNumeric(dimension)
    ? places.sort((a, b) => dimension.values[a] - dimension.values[b])
    : places;
}

const ticksOf = (dimension) =>
  ordered(dimension)
    .map((place) => dimension.values[place])
    .map((value) => (isNumeric(dimension) ? value : literal(plain(value))));

/** Logarithmic where the values grow more by factors than by steps. */
function axisOf(dimension) {
  if (!isNumeric(dimension)) return axis(dimension.name, { type: "category" });
  const ticks = ticksOf(dimension);
  const geometric =
    ticks[0] > 0 && ticks.at(-1) > 30 * ticks[0] && ticks[ticks.length >> 1] < ticks.at(-1) / 4;
  return axis(`${dimension.name} (${dimension.unit || "no unit"})`, {
    type: geometric ? "log" : "linear",
    ...(ticks.length <= 10 && { tickvals: ticks }),
  });
}

class Slice {
  /** `held` has a place in each dimension, for the charts that do not vary it. */
  constructor(results, held) {
    Object.assign(this, { results, held });
  }

  estimate(metric, changes) {
    const each = this.results.caseAt(
      this.results.dimensions.map((dimension, i) => changes.get(dimension) ?? this.held[i]),
    );
    return each ? this.results.figure(each, metric) : { mean: null, reliable: true };
  }

  note(...varied) {
    const fixed = this.results.dimensions.flatMap((dimension, i) =>
      varied.includes(dimension)
        ? []
        : `${dimension.name} = ${plain(dimension.values[this.held[i]])}`,
    );
    return fixed.length > 0 ? `At ${fixed.join(", ")}.` : "";
  }

  against(metric, along) {
    const across = seriesFor(this.results, along);
    const traces = (across ? ordered(across) : [0]).flatMap((place, series) => {
      const points = ordered(along).map((x) =>
        this.estimate(
          metric,
          new Map([
            [along, x],
            [across, place],
          ]),
        ),
      );
      const name = across ? plain(across.values[place]) : spaced(metric.name);
      const mean = points.map((point) => point.mean);
      const intervals = points.map((point) => point.ci95);
      const doubtful = points.map(isMarked);
      if (isNumeric(along)) {
        const end = (i) => intervals.map((ends) => ends?.[i] ?? null);
        return band(name, { x: ticksOf(along), mean, low: end(0), high: end(1), doubtful }, series);
      }
      const marker = seriesMarker(series);
      return {
        ...dots(name, ticksOf(along), mean, {
          ...marker,
          symbol: doubtful.map((is) => marker.symbol + (is ? "-open" : "")),
        }),
        error_y: whiskers(mean, intervals, marker.color),
      };
    });
    const legend = {
      orientation: "h",
      x: 0,
      y: 1.02,
      yanchor: "bottom",
      traceorder: "normal",
      title: { text: across && across.name !== "variant" ? across.name : "", side: "top" },
    };
    return figure(
      {
        title: `Mean ${spaced(metric.name)} against ${along.name}`,
        note: this.note(along, across),
      },
      traces,
      { xaxis: axisOf(along), yaxis: axis(titleOf(metric)), legend },
    );
  }

  heatMap(metric, columns, rows) {
    const points = ordered(rows).map((y) =>
      ordered(columns).map((x) =>
        this.estimate(
          metric,
          new Map([
            [columns, x],
            [rows, y],
          ]),
        ),
      ),
    );
    const labelled = points.flat().length <= 64;
    const evenly = (dimension) =>
      dimension.values.length <= 12
        ? { ...axisOf(dimension), type: "category", tickvals: undefined }
        : axisOf(dimension);
    const map = {
      type: "heatmap",
      x: ticksOf(columns),
      y: ticksOf(rows),
      z: points.map((row) => row.map((point) => point.mean)),
      text: points.map((row) => row.map((point) => (isMarked(point) ? "?" : ""))),
      texttemplate: labelled ? "%{z:.3~r}%{text}" : "%{text}",
      hovertemplate: "%{x}, %{y}: %{z}<extra></extra>",
      colorscale: "Cividis",
      colorbar: colourBar(titleOf(metric)),
    };
    const doubtful = points.flat().filter(isMarked).length;
    const crowded = points.flat().length > 400;
    if (crowded) map.texttemplate = "";
    const note = [
      this.note(columns, rows),
      crowded && doubtful > 0 && `${counted(doubtful, "cell")} unreliable or cut short.`,
    ];
    return figure({ title: `Mean ${spaced(metric.name)} over both keys`, note }, [map], {
      xaxis: evenly(columns),
      yaxis: evenly(rows),
    });
  }
}

/** The dimension that gets a line for each of its values. */
const seriesFor = (results, along) =>
  results.dimensions.find((other) => other !== along && other.values.length <= mostSeries);

export function sweepsSection(results) {
  const { dimensions } = results;
  const keys = dimensions.filter(
    (dimension) => dimension.name !== "variant" && dimension.values.length > 1,
  );
  const plotted = keys.length > 0 ? keys : dimensions;
  const pairs = keys.flatMap((first, i) =>
    keys.slice(i + 1).map((second) => [`${first.name} and ${second.name}`, [first, second]]),
  );
  const isEverHeld = (dimension) =>
    plotted.some((along) => along !== dimension && seriesFor(results, along) !== dimension) ||
    pairs.some(([, pair]) => !pair.includes(dimension));
  const holdMenu = (dimension) => ({
    label: `Hold ${dimension.name} at`,
    options: (isEverHeld(dimension) ? ordered(dimension) : [0]).map((place) => [
      plain(dimension.values[place]),
      place,
    ]),
  });
  const render = (metrics, pair, ...held) => {
    const slice = new Slice(results, held);
    return [
      figures(metrics.map((metric) => plotted.map((along) => slice.against(metric, along)))),
      pair && figures(metrics.map((metric) => slice.heatMap(metric, ...pair))),
      aside(
        "Bands and bars are 95% intervals. A hollow point, or a question mark, is unreliable or cut short.",
      ),
    ];
  };
  const pairsMenu = { label: "Map", options: pairs.length > 0 ? pairs : [["", null]] };
  return section(
    "Across the cases",
    results.cases.length > 1 &&
      controlled([results.metricsMenu(), pairsMenu, ...dimensions.map(holdMenu)], render),
  );
}

/** A row for each of `points`, which have {label, value, ci95, solid}. */
export function forest({ title, note, unit, rowsTitle, zero }, points) {
  const values = points.map((point) => point.value);
  const rows = [...points.keys()];
  const marker = {
    color: colours.blue,
    size: 8,
    symbol: points.map((point) => (point.solid ? "circle" : "circle-open")),
  };
  const ticktext = points.map(({ label }) =>
    literal(label.length > 36 ? `…${label.slice(-35)}` : label),
  );
  return figure(
    { title, note, height: 90 + 20 * points.length },
    [
      {
        ...dots("", values, rows, marker),
        hoverinfo: "x",
        error_x: whiskers(
          values,
          points.map((point) => point.ci95),
          colours.blue,
        ),
      },
    ],
    {
      xaxis: axis(unit),
      yaxis: axis(rowsTitle, { tickvals: rows, ticktext, range: [points.length - 0.5, -0.5] }),
      shapes: zero ? [rule("x", 0, colours.black)] : [],
    },
  );
}

export function differencesSection(results) {
  const render = (metrics, cases) => [
    figures(
      metrics.map((metric) => {
        const points = cases.map((each) => {
          const { difference, ci95, significant, p_holm } = results.difference(each, metric);
          return {
            label: `${each.index}: ${results.settingsOf(each).join(", ")}`,
            value: difference,
            ci95: p_holm === null ? null : ci95,
            solid: significant,
          };
        });
        return forest(
          {
            title: `Difference in ${spaced(metric.name)}`,
            unit: `${titleOf(metric)}, less the baseline's`,
            rowsTitle:
              cases.length > 8
                ? `case: ${results.dimensions.map(({ name }) => name.split(".").at(-1)).join(", ")}`
                : "case",
            zero: true,
          },
          points,
        );
      }),
    ),
    aside(
      "Each case less its baseline, mission for mission, with 95% intervals. A filled point is a clear difference.",
    ),
  ];
  return section(
    "Paired differences",
    results.compared.length > 0 &&
      controlled([results.metricsMenu(), pagesMenu(results.compared, 24)], render),
  );
}
