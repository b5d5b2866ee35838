// The report of `sortie fit`.

import { colours, figure, figures, mapAxes, outlines, places } from "./chart.js";
import {
  aside,
  banner,
  card,
  cards,
  heading,
  paragraph,
  section,
  table,
  withContents,
} from "./dom.js";
import { densityTrace, ellipse, startsFigure } from "./minefield.js";
import { counted, number, spaced } from "./words.js";

const verdictSentences = {
  pattern: "These mines lie in rows.",
  ambiguous:
    "These mines may lie in rows, but the points do not settle which. The map averages over the rival fits.",
  none: "These points show no row pattern, so there is no map. Mines may lie anywhere.",
};

function checkSentence({ self_check: check }) {
  if (!check)
    return banner(
      "The self-check was skipped, so the map beyond the searched ground is unconfirmed.",
    );
  const result = `With the outer third hidden from each side in turn, ${check.hit} of ${counted(check.hidden, "hidden mine")} lay in the 95% ellipses of a fit to the rest.`;
  return check.passed
    ? paragraph(result)
    : banner(result, " The map beyond the searched ground is unconfirmed.");
}

function fitCards({ pattern, standard_errors: errors, expected_remaining }) {
  const parameter = (label, key, unit, more = "") =>
    card(label, `${number(pattern[key])}${unit}`, `± ${number(errors.pattern?.[key], 2)}${more}`);
  return cards(
    parameter("between mines", "spacing", " m"),
    parameter("between rows", "row_spacing", " m"),
    parameter(
      "heading",
      "heading_deg",
      "°",
      `, counter-clockwise from east${pattern.direction_is_known ? "" : ". Other directions fit as well"}`,
    ),
    card(
      "mines expected",
      number(expected_remaining, 2),
      "undetected in the mapped area, if the field goes on",
    ),
  );
}

function fitMap({ drawing }) {
  const onRows = drawing.points.filter(({ slot }) => slot).sort((a, b) => a.slot[1] - b.slot[1]);
  const rows = [...Map.groupBy(onRows, ({ slot }) => slot[0]).values()].map((row) =>
    row.map(({ place }) => place),
  );
  const size = drawing.points.length > 400 ? 3 : 7;
  const traces = [
    outlines("searched", drawing.searched, colours.black, { dash: "dash" }),
    outlines("95% ellipse", drawing.ellipses.slice(0, 1500).map(ellipse), colours.black, {
      width: 0.5,
    }),
    outlines("row", rows, colours.blue),
    places(
      "on a row",
      onRows.map(({ place }) => place),
      { color: colours.blue, size },
    ),
    places(
      "on no row",
      drawing.points.filter(({ slot }) => !slot).map(({ place }) => place),
      { symbol: "triangle-up", color: colours.pink, size: size + 2 },
    ),
  ].filter((trace) => trace.x.length > 0);
  const { density } = drawing;
  const span = (axis, count) => ({
    range: [density.first_centre[axis], density.first_centre[axis] + density.cell * count],
  });
  const axes = density
    ? mapAxes("m east of the middle", span(0, density.rows[0].length), span(1, density.rows.length))
    : mapAxes("m east of the middle");
  axes.yaxis.title.text = "y (m north of the middle)";
  return figure(
    {
      title: density ? "Where the undetected mines are expected" : "The points",
      note: density && "Pale ground is not safe ground.",
      wide: true,
      height: 720,
    },
    [...(density ? [densityTrace(density)] : []), ...traces],
    axes,
  );
}

function fitTables(fit) {
  const numeric = (title, cell) => ({ title, kind: "number", cell });
  const unitOfKey = (key) => (key.endsWith("_deg") ? "degrees" : "m");
  const estimates = ["pattern", "noise"].flatMap((part) =>
    Object.entries(fit.standard_errors[part] ?? {})
      .filter(([key]) => key !== "origin" && fit[part][key] !== 0)
      .map(([key, error]) => ({ part, key, error })),
  );
  const decimals = fit.input.crs === "EPSG:4326" ? 7 : 2;
  const coordinate = (title, axis) => numeric(title, ({ mean }) => mean[axis].toFixed(decimals));
  return [
    section(
      "Where to look next",
      table(
        [
          numeric("rank", ({ rank }) => rank),
          coordinate(decimals === 7 ? "longitude" : "x", 0),
          coordinate(decimals === 7 ? "latitude" : "y", 1),
          numeric("probability", ({ probability }) => number(probability, 2)),
          numeric("ellipse (m²)", ({ covariance: [[xx, xy], [, yy]] }) =>
            number(-2 * Math.log(0.05) * Math.PI * Math.sqrt(xx * yy - xy * xy), 2),
          ),
        ],
        fit.predictions.slice(0, 15).map((place, i) => ({ ...place, rank: i + 1 })),
      ),
      aside(`next.csv and next.geojson have all ${number(fit.predictions.length)}.`),
    ),
    section(
      "The fit",
      table(
        [
          { title: "key", cell: ({ part, key }) => `${part}.${key}` },
          numeric("estimate", ({ part, key }) => number(fit[part][key])),
          numeric("standard error", ({ error }) => number(error, 2)),
          { title: "unit", cell: ({ key }) => unitOfKey(key) },
        ],
        estimates,
      ),
      paragraph(
        `The search found ${number(100 * fit.survey.detection_probability, 2)}% of the rows' mines in its ground.`,
        fit.pattern.alternating && " The rows were laid in alternating directions.",
      ),
    ),
    section(
      "Rival fits",
      table(
        [
          numeric("score (nats)", ({ score }) => number(score)),
          numeric("weight in the map", ({ weight }) => number(weight, 2)),
          numeric("points on rows", ({ on_pattern }) => on_pattern),
          ...["spacing", "row_spacing", "heading_deg"].map((key) =>
            numeric(`${spaced(key.replace("_deg", ""))} (${unitOfKey(key)})`, ({ pattern }) =>
              number(pattern[key]),
            ),
          ),
          { title: "model", cell: ({ model }) => model },
        ],
        fit.rivals,
      ),
    ),
  ];
}

export function fitPage(data) {
  const { fit, drawing } = data;
  return [
    heading(
      data.source,
      "Where should the search go next?",
      `${counted(drawing.points.length, "point")}, in ${fit.input.crs}${fit.merged_reports > 0 ? `, after merging ${counted(fit.merged_reports, "repeated report")}` : ""}`,
    ),
    banner(fit.notice),
    withContents(
      section(
        "Verdict",
        paragraph(
          verdictSentences[fit.verdict],
          ` The verdict is "${fit.verdict}", with a score of ${number(fit.score, 3)}; under 5 is no pattern.`,
        ),
        fit.pattern && [fitCards(fit), checkSentence(fit)],
        figures(fitMap(data)),
      ),
      fit.pattern && fitTables(fit),
      section(
        "The search",
        drawing.starts &&
          figures(startsFigure(drawing.starts, fit.pattern ? [["fitted", fit.pattern]] : [])),
      ),
    ),
  ];
}
