// A guided search: its path over the field, and its replay.

import { colours, draw, figure, figures, mapAxes, outlines, places } from "./chart.js";
import { player } from "./dom.js";
import { ellipse } from "./minefield.js";
import { sensorFigure } from "./sensors.js";
import { counted, number } from "./words.js";

const rectangle = ([[left, bottom], [right, top]]) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
  [left, bottom],
];

/** Returns [traces, layout]. */
function guidedScene(trace, index) {
  const frame = trace.frames[index];
  const [low, high] = trace.area;
  const pathBy = (isGuided) =>
    trace.frames.slice(0, index).flatMap((from, i) => {
      const to = trace.frames[i + 1];
      return (from.task === "guided") === isGuided
        ? [[from.place, ...trace.path.slice(from.corners, to.corners), to.place]]
        : [];
    });
  const traces = [
    outlines("sweep", pathBy(false), "#c9d0d8"),
    outlines("survey window", [rectangle(trace.window)], colours.black, { dash: "dash" }),
    outlines("guided path", pathBy(true), colours.red, { width: 1.2 }),
    outlines("95% ellipse", frame.ellipses.map(ellipse), colours.green),
    places("found", trace.finds.slice(0, frame.finds), { color: colours.blue, size: 7 }),
    places("mine", trace.mines, { symbol: "x-thin-open", color: colours.black, size: 5 }),
    places("vehicle", [frame.place], { symbol: "triangle-up", size: 12, color: colours.red }),
  ];
  const span = (i) => ({ range: [low[i] - 1, high[i] + 1] });
  return [
    traces.filter(({ x }) => x.length > 0),
    { ...mapAxes("m", span(0), span(1)), showlegend: true },
  ];
}

function describeFrame({ task, distance, finds, mines_found }) {
  if (task === "survey")
    return `Surveying, for ${number(distance)} m so far, with ${counted(finds, "find")}.`;
  return `${task === "guided" ? "Following the map" : "Sweeping"}, ${number(distance)} m after the survey, with ${counted(mines_found, "mine")} found outside its window.`;
}

export function guidedFigures({ example: { trace, illustration } }) {
  const sensor = sensorFigure(illustration, false);
  if (!trace) return figures(sensor);
  const { frames } = trace;
  const surveyed = Math.max(
    frames.findIndex(({ task }) => task !== "survey"),
    0,
  );
  const nearlyAll = frames.findIndex(
    ({ mines_found }) => mines_found > 0 && mines_found >= 0.95 * frames.at(-1).mines_found,
  );
  const map = (title, index) =>
    figure(
      { title, note: describeFrame(frames[index]), height: 480 },
      ...guidedScene(trace, index),
    );
  return figures(
    map("After the survey", surveyed),
    nearlyAll > surveyed && map("With 95% of its finds made", nearlyAll),
    sensor,
  );
}

export function guidedReplay({ trace }) {
  const map = figure({
    title: "The field",
    note: "The vehicle knows only its finds, and the ellipses that follow from them.",
    wide: true,
    height: 620,
  });
  const { controls } = player(trace.frames.length, 120, (index) => {
    draw(map.firstChild, ...guidedScene(trace, index));
    return describeFrame(trace.frames[index]);
  });
  return [controls, figures(map)];
}
