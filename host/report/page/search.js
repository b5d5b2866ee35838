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
  ring,
  rule,
  unlisted,
} from "./chart.js";
import { aside, controlled, player } from "./dom.js";
import { number } from "./words.js";

const entropyAt = (nats) =>
  Math.log1p(Math.exp(-Math.abs(nats))) + Math.abs(nats) / (1 + Math.exp(Math.abs(nats)));

const mapLayers = {
  entropy: {
    title: "entropy (nats)",
    value: entropyAt,
    look: {
      zmin: 0,
      zmax: Math.LN2,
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

function mapTrace({ maps }, layer, frame) {
  const bytes = Int8Array.from(
    atob(layer.value ? maps.frames.log_odds[frame] : maps.objects),
    (letter) => letter.charCodeAt(0),
  );
  const values = Array.from({ length: 256 }, (_, i) =>
    layer.value ? layer.value((i - 128) * maps.nats_per_unit) : i - 128,
  );
  const z = Array.from({ length: maps.height }, (_, y) =>
    Float32Array.from(
      bytes.subarray(y * maps.width, (y + 1) * maps.width),
      (byte) => values[byte + 128],
    ),
  );
  return {
    type: "heatmap",
    z,
    x0: 0,
    y0: 0,
    dx: maps.stride,
    dy: maps.stride,
    hovertemplate: "%{x}, %{y}: %{z:.2g}<extra></extra>",
    colorbar: colourBar(layer.title),
    ...layer.look,
  };
}

function objectDots({ objects, width, height }) {
  if (!objects || objects.x.length > 2500) return [];
  const size = Math.min(Math.max(130 / Math.max(width, height), 2.5), 7);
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

/** The map at one of the trace's frames, with the vehicle. Returns [traces, layout, the row of its steps]. */
function scene({ trace, scenario }, layer, frame) {
  const { steps } = trace;
  const now = steps.step.indexOf(trace.maps.frames.step[frame]);
  const [x, y, cell] = [steps.x[now], steps.y[now], steps.classified[now]];
  const recent = (values) => values.slice(Math.max(now - 30, 0), now + 1);
  const traces = [
    mapTrace(trace, layer, frame),
    ...objectDots(trace),
    unlisted(line("path", recent(steps.x), recent(steps.y), colours.grey, { width: 1 })),
    dots("vehicle", [x], [y], {
      symbol: "triangle-up",
      size: 13,
      color: colours.red,
      line: { color: "white", width: 1 },
    }),
    unlisted(
      dots("classified", cell ? [cell[0]] : [], cell ? [cell[1]] : [], {
        symbol: "square-open",
        size: 18,
        color: colours.green,
        line: { width: 3 },
      }),
    ),
  ];
  const shapes = [
    ring(x, y, scenario.search_sensor.range, colours.red),
    ring(x, y, scenario.classify_sensor.range, colours.green, "dash"),
  ];
  return [
    traces,
    {
      ...mapAxes(
        "cells",
        { range: [-0.5, trace.width - 0.5] },
        { range: [-0.5, trace.height - 0.5] },
      ),
      shapes,
    },
    now,
  ];
}

const rangesNote = ({ maps }) =>
  `The solid ring is the search sensor's range, and the dashed one the classifier's.${maps.stride > 1 ? ` One cell in ${maps.stride} is drawn, each way.` : ""}`;

function sensorFigure({ search_sensor, classify_sensor }) {
  const curve = (name, sensor, color, dash) =>
    line(name, sensor.distance, sensor.accuracy, color, { dash });
  return figure(
    {
      title: "The sensors (Wang et al., Fig. 1)",
      note: "Decisions are made only inside the dotted gates.",
    },
    [
      curve("search", search_sensor, colours.red, "solid"),
      curve("classification", classify_sensor, colours.green, "dash"),
    ],
    {
      xaxis: axis("distance (cells)"),
      yaxis: axis("chance that a look is right"),
      shapes: [
        rule("x", search_sensor.gate, colours.red),
        rule("x", classify_sensor.gate, colours.green),
      ],
    },
  );
}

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
      { xaxis: axis(results.curve_axis), yaxis: axis("wrong standing decisions (count)") },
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

export function searchFigures(results) {
  const { example } = results;
  const { trace, illustration } = example;
  const scenario = figures(sensorFigure(illustration), riskFigure(illustration.risk));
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
  const errors = figure({ title: "Standing errors", height: 230 });
  const doubt = figure({ title: "Uncertainty, J", height: 230 });
  const overTime = (chart, traces, title, now) =>
    draw(chart.firstChild, traces, {
      xaxis: axis("time (steps)"),
      yaxis: axis(title, { rangemode: "tozero" }),
      shapes: [rule("x", steps.step[now], colours.black)],
    });
  const errorLines = [
    line("misses", steps.step, steps.standing_misses, colours.blue),
    line("false alarms", steps.step, steps.standing_false_alarms, colours.red, { dash: "dash" }),
  ];
  const doubtLines = [line("J", steps.step, steps.uncertainty, colours.blue)];

  let layer = mapLayers.entropy;
  const { controls, update } = player(trace.maps.frames.step.length, 90, (frame) => {
    const [traces, layout, now] = scene(replay, layer, frame);
    draw(map.firstChild, traces, layout);
    overTime(errors, errorLines, "wrong decisions (count)", now);
    overTime(doubt, doubtLines, "J (fraction)", now);
    const task = steps.classified[now]
      ? `classifying (${steps.classified[now].join(", ")})`
      : "searching";
    return `Step ${number(steps.step[now])} of ${number(steps.step.at(-1))}: ${task}. Standing misses: ${steps.standing_misses[now]}. Standing false alarms: ${steps.standing_false_alarms[now]}.`;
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
