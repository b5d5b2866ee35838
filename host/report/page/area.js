// An area search: its routes over the prior, where an unfound object would be, and its replay.

import {
  axis,
  colourBar,
  colours,
  draw,
  figure,
  figures,
  line,
  mapAxes,
  outlines,
  places,
  unlisted,
  warmScale,
} from "./chart.js";
import { player } from "./dom.js";
import { counted, number } from "./words.js";

const closed = (ring) => [...ring, ring[0]];

const heat = ({ first: [x0, y0], side, rows }) => ({
  type: "heatmap",
  z: rows,
  x0,
  y0,
  dx: side,
  dy: side,
  zmin: 0,
  colorscale: warmScale,
  colorbar: colourBar("chance on a km²"),
  hovertemplate: "%{z} on a km²<extra></extra>",
});

const ground = ({ area, keep_outs }) => [
  outlines("area", area.map(closed), colours.grey, { dash: "dash" }),
  outlines("keep-out", keep_outs.map(closed), colours.black, { width: 2 }),
];

/** Returns [traces, layout]. The view holds the area, the routes and `more`. */
function scene(trace, traces, more = []) {
  const points = [...trace.area, ...trace.routes.map((route) => route.points), ...more].flat();
  const span = (i) => {
    const low = points.reduce((least, point) => Math.min(least, point[i]), Infinity);
    const high = points.reduce((most, point) => Math.max(most, point[i]), -Infinity);
    return { range: [low - (high - low) / 20, high + (high - low) / 20] };
  };
  return [
    [...traces, ...ground(trace)].filter(({ x }) => x?.length !== 0),
    { ...mapAxes("m", span(0), span(1)), showlegend: true },
  ];
}

function curveFigure({ ranges, pds, sweep_width }) {
  return figure(
    { title: "The lateral range curve", note: `Its sweep width is ${number(sweep_width)} m.` },
    [line("pd", ranges, pds, colours.blue)],
    { xaxis: axis("lateral range (m)"), yaxis: axis("pd in one pass", { range: [0, 1.02] }) },
  );
}

export function areaFigures({ example: { trace, illustration } }) {
  if (!trace) return figures(curveFigure(illustration));
  const routes = trace.routes.map(({ points }) => points);
  const starts = routes.map(([start]) => start);
  const origin = trace.origin
    ? ` Places are metres east and north of longitude ${number(trace.origin[0], 8)}, latitude ${number(trace.origin[1], 8)}.`
    : "";
  return figures(
    figure(
      {
        title: "The routes",
        note: `The colours show where an object may be as the vehicles set out.${origin}`,
        height: 480,
      },
      ...scene(trace, [
        heat(trace.before),
        outlines("route", routes, colours.blue, { width: 1 }),
        places("start", starts, { color: colours.blue, size: 9 }),
      ]),
    ),
    figure(
      {
        title: "If nothing is found",
        note: "Where an object would then be, at the end. A replay writes this map, as a prior for the next search.",
        height: 480,
      },
      ...scene(trace, [heat(trace.after)]),
    ),
    curveFigure(illustration),
  );
}

/** The part of a route that has been flown by a time. */
function flownBy({ points, seconds }, time) {
  const next = seconds.findIndex((each) => each > time);
  if (next < 0) return points;
  const share = (time - seconds[next - 1]) / (seconds[next] - seconds[next - 1]);
  const here = points[next - 1].map((from, i) => from + share * (points[next][i] - from));
  return [...points.slice(0, next), here];
}

export function areaReplay({ trace }) {
  const { objects, cloud, frames } = trace;
  const map = figure({
    title: "The search",
    note: "The small dots are other objects that might have been there. Each goes once it would have been found.",
    wide: true,
    height: 620,
  });
  const { controls } = player(frames, 120, (frame) => {
    const time = (trace.seconds * frame) / (frames - 1);
    const isFound = (at) => at !== null && at <= time * (1 + 1e-6);
    const those = ({ found_at, places: all }, found) =>
      (all[frame] ?? all[0] ?? []).filter((place, i) => place && isFound(found_at[i]) === found);
    const flown = trace.routes.map((route) => flownBy(route, time));
    const vehicles = flown.map((points) => points.at(-1));
    const traces = [
      unlisted(places("cloud", those(cloud, false), { color: colours.grey, size: 3 })),
      outlines("route", flown, colours.blue, { width: 1 }),
      places("not found", those(objects, false), { symbol: "x", color: colours.red, size: 9 }),
      places("found", those(objects, true), { color: colours.green, size: 9 }),
      places("vehicle", vehicles, { symbol: "triangle-up", size: 12, color: colours.blue }),
    ];
    const drifted = [cloud.places[0], cloud.places.at(-1)].map((all) => all.filter(Boolean));
    draw(map.firstChild, ...scene(trace, traces, drifted));
    return `After ${number(time)} s, ${number(those(objects, true).length)} of ${counted(objects.found_at.length, "object")} found.`;
  });
  return [controls, figures(map)];
}
