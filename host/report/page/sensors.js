// A sensor's rates by distance.

import { axis, colours, figure, line, rule } from "./chart.js";

function ratesOf(name, { measured, distance, pd, pfa }, color, dash) {
  if (!measured) return [line(name, distance, pd, color, { dash })];
  return [
    line(`${name}: pd`, distance, pd, color, { dash }),
    line(`${name}: pfa`, distance, pfa, color, { dash, width: 1 }),
  ];
}

export function sensorFigure({ search_sensor, classify_sensor, is_the_papers }, gated = true) {
  const sensors = [
    ["search", search_sensor, colours.red, "solid"],
    ["classification", classify_sensor, colours.green, "dash"],
  ].filter(([, sensor]) => sensor);
  const measured = sensors.some(([, sensor]) => sensor.true.measured || sensor.assumed?.measured);
  return figure(
    {
      title: is_the_papers ? "The sensors (Wang et al., Fig. 1)" : "The sensors",
      note: gated && "Decisions are made only inside the dotted gates.",
    },
    sensors.flatMap(([name, sensor, color, dash]) => [
      ...ratesOf(name, sensor.true, color, dash),
      ...(sensor.assumed
        ? ratesOf(
            `assumed ${name}`,
            sensor.assumed,
            colours.blue,
            `${dash === "solid" ? "" : "long"}dashdot`,
          )
        : []),
    ]),
    {
      xaxis: axis("distance (m)"),
      yaxis: axis(measured ? "chance that a look says yes" : "chance that a look is right"),
      shapes: gated ? sensors.map(([, sensor, color]) => rule("x", sensor.gate, color)) : [],
    },
  );
}
