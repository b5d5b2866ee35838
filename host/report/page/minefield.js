// The figures of Zhang et al., and a field's replay.

import {
  axis,
  colourBar,
  colours,
  dots,
  draw,
  figure,
  figures,
  line,
  mapAxes,
  outlines,
  places,
  unlisted,
  warmScale,
  whiskers,
} from "./chart.js";
import { player } from "./dom.js";
import { counted, number } from "./words.js";

/** The 95% ellipse of a Gaussian. */
export function ellipse({ mean: [x, y], covariance: [xx, xy, yy] }) {
  const radius = Math.sqrt(-2 * Math.log(0.05));
  const [a, b] = [Math.sqrt(xx), xy / Math.sqrt(xx)];
  const c = Math.sqrt(Math.max(yy - b * b, 0));
  return Array.from({ length: 33 }, (_, i) => {
    const [u, v] = [radius * Math.cos((i * Math.PI) / 16), radius * Math.sin((i * Math.PI) / 16)];
    return [x + a * u, y + b * u + c * v];
  });
}

/** On a logarithmic scale of four decades, with no green: pale ground is not safe ground. */
export function densityTrace({ first_centre: [x0, y0], cell, rows }) {
  const peak = Math.ceil(
    Math.log10(rows.flat().reduce((most, value) => Math.max(most, value), 1e-12)),
  );
  const decades = [4, 3, 2, 1, 0].map((below) => peak - below);
  return {
    type: "heatmap",
    z: rows.map((row) =>
      row.map((value) => (value === null ? null : Math.log10(Math.max(value, 1e-30)))),
    ),
    x0,
    y0,
    dx: cell,
    dy: cell,
    zmin: decades[0],
    zmax: peak,
    zsmooth: "fast",
    hoverinfo: "skip",
    colorscale: warmScale,
    colorbar: colourBar("undetected mines (per m²)", {
      tickvals: decades,
      ticktext: decades.map((power) => number(10 ** power, 1)),
    }),
  };
}

function fieldLayers(trace) {
  const [left, bottom, right, top] = trace.window;
  const found = (real) =>
    trace.points.filter((point) => (point.true_slot !== null) === real).map((point) => point.place);
  const inField = ({ slot }) => slot[1] < trace.pattern.columns;
  return {
    window: outlines(
      "surveyed",
      [
        [
          [left, bottom],
          [right, bottom],
          [right, top],
          [left, top],
          [left, bottom],
        ],
      ],
      colours.black,
      { dash: "dash" },
    ),
    intended: places(
      "intended",
      trace.mines.map((mine) => mine.intended),
      { symbol: "circle-open", color: colours.grey, size: 8 },
    ),
    laid: places(
      "laid",
      trace.mines.map((mine) => mine.laid),
      { symbol: "x-thin-open", color: colours.black, size: 5 },
    ),
    missed: places(
      "undetected",
      trace.mines.filter((mine) => !mine.detected).map((mine) => mine.laid),
      { symbol: "x-thin-open", color: colours.black, size: 5 },
    ),
    detected: places("detected", found(true), { color: colours.blue, size: 7 }),
    clutter: places("false detection", found(false), {
      symbol: "triangle-up",
      color: colours.pink,
      size: 8,
    }),
    ellipses: outlines("95% ellipse", trace.ellipses.filter(inField).map(ellipse), colours.black, {
      width: 0.6,
    }),
    density: densityTrace(trace.density),
  };
}

function fieldAxes({ mines, pattern, window }) {
  const range = (i) => {
    const values = [...mines.map((mine) => mine.laid[i]), window[i], window[i + 2]];
    return [
      values.reduce((a, b) => Math.min(a, b)) - pattern.spacing,
      values.reduce((a, b) => Math.max(a, b)) + pattern.spacing,
    ];
  };
  return mapAxes("m", { range: range(0) }, { range: range(1) });
}

function startsFigure({ heading_deg, turn_deg, score }, marks) {
  const map = {
    type: "heatmap",
    x: heading_deg,
    y: turn_deg,
    z: score,
    colorscale: "Cividis",
    colorbar: colourBar("log-likelihood ratio (nats)"),
    hovertemplate: "θ %{x}°, α %{y}°: %{z}<extra></extra>",
  };
  const looks = [
    { symbol: "circle-open", color: colours.red, size: 14, line: { width: 2 } },
    { symbol: "x-thin-open", color: colours.black, size: 8, line: { width: 2 } },
  ];
  const points = marks.map(([name, pattern], i) =>
    dots(name, [((pattern.heading_deg % 360) + 360) % 360], [pattern.turn_deg], looks[i]),
  );
  return figure(
    {
      title: "The likelihood over θ and α",
      note: "What the best start in each cell reaches, against clutter alone. The other peaks are the lattice's other directions.",
      height: 340,
    },
    [map, ...points],
    {
      xaxis: axis("heading θ (degrees)", { dtick: 90, showgrid: false }),
      yaxis: axis("turn α (degrees a step)", { showgrid: false }),
    },
  );
}

function driftFigure(trace) {
  const row = trace.mines.filter((mine) => mine.slot[0] === 0);

  const moved = trace.mines.map(({ slot, intended, laid }) =>
    [0, 1].map((i) => laid[i] - intended[i] + row[slot[1]].intended[i]),
  );
  return figure(
    {
      title: "The layer's drift (Zhang et al., Fig. 4)",
      note: "Every row, moved onto the first.",
      height: 440,
    },
    [
      outlines("95% ellipse", trace.drift.map(ellipse), colours.blue),
      outlines("intended row", [row.map((mine) => mine.intended)], colours.grey, { dash: "dot" }),
      places("laid", moved, { color: colours.black, size: 3.5 }),
    ],
    mapAxes("m"),
  );
}

function coverageFigure(results) {
  const points = (name, claims, marker) => {
    const found = claims.map(([, metric]) =>
      results.figure(results.cases[0], results.metric(metric)),
    );
    const actual = found.map(({ mean }) => (mean === null ? null : 100 * mean));
    return {
      ...dots(
        name,
        claims.map(([claim]) => claim),
        actual,
        marker,
      ),
      error_y: whiskers(
        actual,
        found.map(({ ci95 }) => ci95?.map((end) => 100 * end)),
        marker.color,
      ),
    };
  };
  return (
    !results.lean &&
    figure(
      {
        title: "Claimed and actual coverage",
        note: "Over all recovered fields. Honest ellipses lie on the dotted line.",
        height: 340,
      },
      [
        unlisted(line("", [45, 100], [45, 100], colours.grey, { dash: "dot", width: 1 })),
        points(
          "the map",
          [
            [50, "coverage_50"],
            [80, "coverage_80"],
            [95, "coverage"],
            [99, "coverage_99"],
          ],
          { color: colours.blue, size: 8 },
        ),
        points("taking the fit as exact", [[95, "coverage_plug_in"]], {
          color: colours.red,
          symbol: "square",
          size: 7,
        }),
      ],
      {
        xaxis: axis("claimed by an ellipse (%)"),
        yaxis: axis("undetected mines inside (%)"),
      },
    )
  );
}

const fitMarks = (trace) => [
  ["true", trace.pattern],
  ...(trace.fit ? [["fitted", trace.fit]] : []),
];
const drawn = (...traces) => traces.filter((trace) => trace.z || trace.x.length > 0);

export function minefieldFigures(results) {
  const { trace } = results.example;
  if (!trace) return figures(coverageFigure(results));
  const layers = fieldLayers(trace);
  return figures(
    figure(
      { title: "Intended, laid and detected mines (Zhang et al., Fig. 1)", height: 440 },
      drawn(layers.window, layers.intended, layers.detected, layers.clutter, layers.laid),
      fieldAxes(trace),
    ),
    driftFigure(trace),
    figure(
      {
        title: "The map of the undetected mines (Zhang et al., Fig. 5)",
        note: trace.fit
          ? "It is an order of priority, and never evidence that ground is clear."
          : "This field had no fit, so its map is blank.",
        wide: true,
        height: 620,
      },
      drawn(
        layers.density,
        layers.window,
        layers.ellipses,
        layers.detected,
        layers.clutter,
        layers.missed,
      ),
      fieldAxes(trace),
    ),
    startsFigure(trace.starts, fitMarks(trace)),
    coverageFigure(results),
  );
}

export function minefieldReplay({ trace }) {
  const { window, intended, laid, detected, clutter, ellipses, density, missed } =
    fieldLayers(trace);
  const described = (pattern) =>
    `${pattern.rows} rows ${number(pattern.row_spacing, 3)} m apart, with a mine every ${number(pattern.spacing, 3)} m`;
  const stages = [
    [`The intended pattern: ${described(trace.pattern)}.`, [intended]],
    ["The layer drifts as it lays them.", [intended, laid]],
    [`The survey makes ${counted(trace.points.length, "detection")}.`, [window, detected, clutter]],
    [
      trace.fit ? `The fit: ${described(trace.fit)}.` : "No pattern fits.",
      [window, ellipses, detected, clutter],
    ],
    ["The map of the undetected mines.", [density, window, ellipses, detected, clutter]],
    ["Where they really are.", [density, window, ellipses, detected, clutter, missed]],
  ];
  const map = figure({ title: "The field", wide: true, height: 600 });
  const { controls } = player(stages.length, 1500, (stage) => {
    draw(map.firstChild, drawn(...stages[stage][1]), {
      ...fieldAxes(trace),
      showlegend: true,
      margin: { l: 56, r: 110, t: 30, b: 44 },
    });
    return `${stage + 1} of ${stages.length}. ${stages[stage][0]}`;
  });
  return [controls, figures(map, driftFigure(trace), startsFigure(trace.starts, fitMarks(trace)))];
}
