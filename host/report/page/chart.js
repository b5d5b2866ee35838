// plotly.js, with our look.

import { h } from "./dom.js";

// Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes and symbols carry them into print.
export const colours = {
  blue: "#0072b2",
  red: "#d55e00",
  green: "#009e73",
  pink: "#cc79a7",
  orange: "#e69f00",
  sky: "#56b4e9",
  black: "#1b2430",
  grey: "#8a94a1",
};
const seriesColours = Object.values(colours);
const dashes = ["solid", "dash", "dot", "dashdot", "longdash"];
const symbols = [
  "circle",
  "square",
  "diamond",
  "triangle-up",
  "triangle-down",
  "cross",
  "x",
  "star",
];
export const mostSeries = seriesColours.length;

export const warmScale = [
  [0, "#fffdf5"],
  [0.35, "#fee391"],
  [0.65, "#ec7014"],
  [1, "#662506"],
];

/** plotly reads tags in its labels. */
export const literal = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const axis = (title, more = {}) => ({
  title: { text: literal(title), standoff: 8 },
  automargin: true,
  gridcolor: "#e9edf1",
  linecolor: colours.grey,
  ticks: "outside",
  tickcolor: colours.grey,
  zeroline: false,
  exponentformat: "power",
  minexponent: 6,
  separatethousands: true,
  ...more,
});

export const colourBar = (title, more = {}) => ({
  title: { text: literal(title), side: "right" },
  thickness: 12,
  outlinewidth: 0,
  exponentformat: "power",
  ...more,
});

/** Axes of one scale. */
export const mapAxes = (unit, x = {}, y = {}) => ({
  xaxis: axis(`x (${unit})`, { constrain: "domain", showgrid: false, ...x }),
  yaxis: axis(`y (${unit})`, { constrain: "domain", showgrid: false, scaleanchor: "x", ...y }),
});

export const line = (name, x, y, color, style = {}) => ({
  name: literal(name),
  x,
  y,
  mode: "lines",
  line: { color, width: 2, ...style },
});
export const dots = (name, x, y, marker) => ({
  name: literal(name),
  x,
  y,
  mode: "markers",
  marker,
});
export const places = (name, points, marker) =>
  dots(
    name,
    points.map(([x]) => x),
    points.map(([, y]) => y),
    marker,
  );
export const unlisted = (trace) => ({ ...trace, showlegend: false, hoverinfo: "skip" });
export const seriesMarker = (series) => ({
  color: seriesColours[series % mostSeries],
  symbol: symbols[series % mostSeries],
  size: 7,
});

export const rule = (direction, place, color = colours.grey) => ({
  type: "line",
  line: { color, width: 1, dash: "dot" },
  ...(direction === "x"
    ? { x0: place, x1: place, yref: "paper", y0: 0, y1: 1 }
    : { y0: place, y1: place, xref: "paper", x0: 0, x1: 1 }),
});

/** A mean with its interval shaded. Points that are `doubtful` are hollow. */
export function band(name, { x, mean, low, high, doubtful }, series = 0) {
  const marker = seriesMarker(series);
  const edge = (y, more) => ({
    ...unlisted(line(name, x, y, marker.color, { width: 0 })),
    legendgroup: name,
    ...more,
  });
  if (x.length > 32) marker.size = 4;
  if (doubtful) marker.symbol = doubtful.map((is) => marker.symbol + (is ? "-open" : ""));
  return [
    edge(low),
    edge(high, { fill: "tonexty", fillcolor: `${marker.color}30` }),
    {
      ...line(name, x, mean, marker.color, { dash: dashes[series % dashes.length] }),
      legendgroup: name,
      marker,
      mode: x.length <= 32 || doubtful ? "lines+markers" : "lines",
    },
  ];
}

/** Error bars for intervals around `values`. */
export function whiskers(values, intervals, color) {
  const reach = (end) =>
    values.map((value, i) => (intervals[i] ? Math.abs(intervals[i][end] - value) : null));
  return { type: "data", arrayminus: reach(0), array: reach(1), color, thickness: 1.5, width: 3 };
}

export const ring = (x, y, radius, color, dash = "solid") => ({
  type: "circle",
  x0: x - radius,
  x1: x + radius,
  y0: y - radius,
  y1: y + radius,
  line: { color, width: 2, dash },
});

/** Many shapes as one trace: each is a list of [x, y]. */
export function outlines(name, shapes, color, style = {}) {
  const points = shapes.flatMap((shape) => [...shape, [null, null]]);
  return {
    ...line(
      name,
      points.map(([x]) => x),
      points.map(([, y]) => y),
      color,
      { width: 1, ...style },
    ),
    hoverinfo: "skip",
  };
}

export function draw(chart, traces, layout) {
  const look = {
    height: chart.clientHeight,
    font: { family: "system-ui, sans-serif", size: 12, color: colours.black },
    margin: { l: 56, r: 12, t: 24, b: 44 },
    showlegend: traces.filter((trace) => trace.name && trace.showlegend !== false).length > 1,
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
    modebar: { orientation: "v" }, // Clear of the legend.
    hoverlabel: { namelength: -1 },
    uirevision: true,
  };
  const config = {
    responsive: true,
    displaylogo: false,
    showSendToCloud: false,
    modeBarButtons: [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
    toImageButtonOptions: { format: "svg", filename: chart.ariaLabel.replace(/\W+/g, "-") },
  };
  Plotly.react(chart, traces, { ...look, ...layout }, config);
}

/** A captioned chart. Without traces, it waits for `draw(figure.firstChild, ...)`. */
export function figure({ title, note = "", height = 300, wide = false }, traces, layout) {
  const chart = h("div", {
    class: "chart",
    role: "img",
    "aria-label": title,
    style: `height: ${height}px`,
  });
  if (traces) queueMicrotask(() => draw(chart, traces, layout)); // Once it is on the page, and has a width.
  return h(
    "figure",
    { class: wide ? "wide" : undefined },
    chart,
    h("figcaption", {}, h("b", {}, `${title}. `), note),
  );
}

export const figures = (...children) => h("div", { class: "figures" }, children);
