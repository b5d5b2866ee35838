// The figures of Wang et al., and a search's replay.

import { riskFigure } from "./cell.js";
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
  ring,
  rule,
  unlisted,
  warmScale,
} from "./chart.js";
import { aside, controlled, player } from "./dom.js";
import { sensorFigure } from "./sensors.js";
import { number } from "./words.js";

const entropyAt = (nats) =>
  Math.log1p(Math.exp(-Math.abs(nats))) + Math.abs(nats) / (1 + Math.exp(Math.abs(nats)));

const mapLayers = {
  entropy: {
    title: "entropy (nats)",
    value: entropyAt,
    look: {
      zmin: 0,
      colorscale: [
        [0, "#f7fbff"],
        [0.15, "#c6dbef"],
        [0.6, "#4292c6"],
        [1, "#08306b"],
      ],
    },
  },
  posterior: {
    title: "belief in an object (probability)",
    value: (nats) => 1 / (1 + Math.exp(-nats)),
    look: {
      zmin: 0,
      zmax: 1,
      colorscale: [
        [0, "#f7f7f7"],
        [0.5, "#fdd49e"],
        [1, "#b35806"],
      ],
    },
  },
  "belief, on a log scale": {
    title: "log₁₀ of the chance of an object",
    value: (nats) => -Math.log10(1 + Math.exp(-nats)),
    look: { colorscale: warmScale },
  },
  "entropy, on a log scale": {
    title: "log₁₀ of entropy (nats)",
    value: (nats) => Math.log10(entropyAt(nats)),
    look: {
      zmin: -7,
      zmax: 0,
      colorscale: [
        [0, "#f7fbff"],
        [1, "#08306b"],
      ],
    },
  },
  objects: {
    title: "true object (1 yes, 0 no)",
    look: {
      zmin: 0,
      zmax: 1,
      colorscale: [
        [0, "#ffffff"],
        [1, colours.black],
      ],
    },
  },
};

const bytesOf = (text) => Int8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** The most entropy at the start, so that a map with a small prior is not blank. */
const firstEntropy = (maps) =>
  entropyAt(
    maps.nats_per_unit *
      bytesOf(maps.frames.log_odds[0]).reduce(
        (least, byte) => Math.min(least, Math.abs(byte)),
        127,
      ),
  );

function mapTrace({ maps, cell_size, first_centre }, layer, frame) {
  const bytes = bytesOf(layer.value ? maps.frames.log_odds[frame] : maps.objects);
  const values = Array.from({ length: 256 }, (_, i) =>
    layer.value ? layer.value((i - 128) * maps.nats_per_unit) : i - 128,
  );
  values[0] = Number.NaN; // Outside the domain.
  const z = Array.from({ length: maps.height }, (_, y) =>
    Float32Array.from(
      bytes.subarray(y * maps.width, (y + 1) * maps.width),
      (byte) => values[byte + 128],
    ),
  );
  return {
    type: "heatmap",
    z,
    x0: first_centre[0],
    y0: first_centre[1],
    dx: maps.stride * cell_size,
    dy: maps.stride * cell_size,
    hovertemplate: "%{x}, %{y}: %{z:.2g}<extra></extra>",
    colorbar: colourBar(layer.title),
    ...layer.look,
    ...(layer === mapLayers.entropy && { zmax: firstEntropy(maps) }),
  };
}

export const isThePapers = ({ illustration }) => illustration?.is_the_papers;

function objectDots({ objects, width, height }, classifies = true) {
  if (!objects || objects.x.length > 2500) return [];
  const size = Math.min(Math.max(130 / Math.max(width, height), 2.5), 7);
  if (!classifies) return [dots("object", objects.x, objects.y, { size, color: colours.black })];
  return [
    ["F", "circle"],
    ["G", "circle-open"],
  ].map(([kind, symbol]) => {
    const own = (values) => values.filter((_, i) => objects.class[i] === kind);
    return dots(`object ${kind}`, own(objects.x), own(objects.y), {
      symbol,
      size,
      color: colours.black,
    });
  });
}

/** The map at one of the trace's frames, with the vehicles. Returns [traces, layout, the row of its steps]. */
function scene({ trace, scenario }, layer, frame) {
  const { steps, vehicles, ranges, cell_size, first_centre } = trace;
  const now = steps.step.indexOf(trace.maps.frames.step[frame]);
  const recent = ({ x, y }) => {
    const first = Math.max(now - 30, 0);
    return x.slice(first, now + 1).map((each, i) => [each, y[first + i]]);
  };
  const here = vehicles.map(({ x, y }) => [x[now], y[now]]);
  const classified = vehicles.map((vehicle) => vehicle.classified[now]).filter(Boolean);
  const traces = [
    mapTrace(trace, layer, frame),
    ...objectDots(trace, scenario.decision.classify),
    unlisted(outlines("path", vehicles.map(recent), colours.grey)),
    places("vehicle", here, {
      symbol: "triangle-up",
      size: 13,
      color: colours.red,
      line: { color: "white", width: 1 },
    }),
    unlisted(
      places("classified", classified, {
        symbol: "square-open",
        size: 18,
        color: colours.green,
        line: { width: 3 },
      }),
    ),
  ];
  const shapes = here.flatMap(([x, y]) => [
    ring(x, y, ranges.search, colours.red),
    ...(scenario.decision.classify ? [ring(x, y, ranges.classify, colours.green, "dash")] : []),
  ]);
  const span = (i, cells) => ({
    range: [first_centre[i] - cell_size / 2, first_centre[i] + (cells - 0.5) * cell_size],
    minexponent: 9,
  });
  return [traces, { ...mapAxes("m", span(0, trace.width), span(1, trace.height)), shapes }, now];
}

const rangesNote = ({ maps }) =>
  `The solid ring is the search sensor's range, and any dashed one the classifier's.${maps.stride > 1 ? ` One cell in ${maps.stride} is drawn, each way.` : ""}`;

function errorCurves(results) {
  const curves = results.cases[0].details?.curves;
  const mean = (name, curve, color, dash) =>
    line(name, curves[curve].x, curves[curve].mean, color, { dash });
  return (
    curves &&
    figure(
      {
        title: "Standing errors (Wang et al., Fig. 4b and 4c)",
        note: "Means over all the missions.",
        height: 380,
      },
      [
        mean("misses", "standing_misses", colours.blue, "solid"),
        mean("false alarms", "standing_false_alarms", colours.red, "dash"),
        mean("F given G", "f_given_g", colours.green, "dot"),
        mean("G given F", "g_given_f", colours.pink, "dashdot"),
      ],
      { xaxis: axis("time (steps)"), yaxis: axis("wrong standing decisions (count)") },
    )
  );
}

function classFigure([kind, { cell, looks }]) {
  const steps = (name, y, color, dash) => ({
    ...line(name, looks.step, y, color, { dash, shape: "hv" }),
    mode: "lines+markers",
  });
  return figure(
    {
      title: `An object of class ${kind} (Wang et al., Fig. 5)`,
      note: `At (${cell.join(", ")}), with a point for each look at its class.`,
    },
    [
      steps("belief in F (probability)", looks.p_f, colours.blue, "solid"),
      steps("entropy (nats)", looks.entropy, colours.red, "dash"),
    ],
    { xaxis: axis("time (steps)"), yaxis: axis("probability, or nats", { range: [-0.03, 1.03] }) },
  );
}

/** The routes that were flown, and where objects were missed. */
function outcomeFigure({ trace, scenario }) {
  const { objects, vehicles, cell_size, first_centre } = trace;
  const { miss_cost, false_alarm_cost } = scenario.decision;
  const threshold = false_alarm_cost / (false_alarm_cost + miss_cost);
  const those = (name, isFound, marker) => {
    const own = (values) => values.filter((_, i) => objects.p_present[i] > threshold === isFound);
    return objects ? [dots(name, own(objects.x), own(objects.y), marker)] : [];
  };
  const paths = vehicles.map(({ x, y }) => x.map((each, i) => [each, y[i]]));
  const span = (i, cells) => ({
    range: [first_centre[i] - cell_size, first_centre[i] + cells * cell_size],
    minexponent: 9,
  });
  return figure(
    { title: "The routes, and where objects were missed", height: 380 },
    [
      outlines("route", paths, colours.sky),
      ...those("found", true, { color: colours.green, size: 6 }),
      ...those("missed", false, { symbol: "x", color: colours.red, size: 9 }),
    ],
    { ...mapAxes("m", span(0, trace.width), span(1, trace.height)), showlegend: true },
  );
}

function ownSearchFigures({ trace, scenario, illustration }) {
  if (!trace) return figures(illustration && sensorFigure(illustration));
  const beliefs = (title, frame) =>
    figure(
      { title, height: 380 },
      [mapTrace(trace, mapLayers["belief, on a log scale"], frame)],
      mapAxes("m", { minexponent: 9 }, { minexponent: 9 }),
    );
  return figures(
    outcomeFigure({ trace, scenario }),
    beliefs("Where objects may be, at the end", trace.maps.frames.step.length - 1),
    sensorFigure(illustration),
  );
}

export function searchFigures(results) {
  const { example } = results;
  if (!isThePapers(example)) return ownSearchFigures(example);
  const { trace, illustration } = example;
  const scenario = figures(
    sensorFigure(illustration),
    illustration.risk && riskFigure(illustration.risk),
  );
  if (!trace) return [scenario, figures(errorCurves(results))];
  const frames = trace.maps.frames.step;
  const last = frames.length - 1;
  const map = (title, note, layer, frame) =>
    figure({ title, note, height: 380 }, ...scene(example, layer, frame).slice(0, 2));
  const moments = [...new Set([0, Math.round(last / 12), Math.round(last / 4), last])];
  return [
    scenario,
    figures(
      moments.map((frame) =>
        map(
          `Uncertainty at step ${number(frames[frame])} (Wang et al., Fig. 3)`,
          frame === 0 && rangesNote(trace),
          mapLayers.entropy,
          frame,
        ),
      ),
    ),
    figures(
      map("The final posterior (Wang et al., Fig. 4a)", "", mapLayers.posterior, last),
      errorCurves(results),
      Object.entries(trace.class_beliefs).map(classFigure),
    ),
  ];
}

export function searchReplay(replay) {
  const { trace } = replay;
  const { steps } = trace;
  const map = figure({
    title: "The map",
    note: `${rangesNote(trace)} A square marks the cell being classified.`,
    wide: true,
    height: 540,
  });
  const errors = figure({
    title: "Errors",
    note: "A standing error is a wrong decision. An object that was never decided on is missed too.",
    height: 260,
  });
  const doubt = figure({ title: "Uncertainty, J", height: 230 });
  const overTime = (chart, traces, title, now) =>
    draw(chart.firstChild, traces, {
      xaxis: axis("time (steps)"),
      yaxis: axis(title, { rangemode: "tozero" }),
      shapes: [rule("x", steps.step[now], colours.black)],
    });
  const errorLines = [
    line("misses, if it ended here", steps.step, steps.misses, colours.black),
    line("standing misses", steps.step, steps.standing_misses, colours.blue, { dash: "dot" }),
    line("standing false alarms", steps.step, steps.standing_false_alarms, colours.red, {
      dash: "dash",
    }),
  ];
  const doubtLines = [line("J", steps.step, steps.uncertainty, colours.blue)];

  let layer = mapLayers.entropy;
  const { controls, update } = player(trace.maps.frames.step.length, 90, (frame) => {
    const [traces, layout, now] = scene(replay, layer, frame);
    draw(map.firstChild, traces, layout);
    overTime(errors, errorLines, "errors (count)", now);
    overTime(doubt, doubtLines, "J (fraction)", now);
    const cells = trace.vehicles.map(({ classified }) => classified[now]).filter(Boolean);
    const task =
      cells.length > 0
        ? `classifying ${cells.map((cell) => `(${cell.join(", ")})`).join(" and ")}`
        : "searching";
    return `Step ${number(steps.step[now])} of ${number(steps.step.at(-1))}: ${task}. Misses, if it ended here: ${steps.misses[now]}. Standing misses: ${steps.standing_misses[now]}. Standing false alarms: ${steps.standing_false_alarms[now]}.`;
  });
  const choose = (chosen) => {
    if (chosen === layer) return;
    layer = chosen;
    update();
  };
  const unmarked =
    replay.metrics.objects > 0 &&
    objectDots(trace).length === 0 &&
    aside("There are too many objects to mark. Choose the map of objects to see them.");
  return [
    controlled([{ label: "Map of", options: Object.entries(mapLayers) }], choose),
    controls,
    figures(map, errors, doubt),
    unmarked,
  ];
}
