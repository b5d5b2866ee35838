// The report of `sortie fit`.

import { colours, figure, figures, literal, mapAxes, outlines, places } from "./chart.js";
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
import { densityTrace, ellipse } from "./minefield.js";
import { counted, number, spaced } from "./words.js";

const pieceColours = [colours.blue, colours.green, colours.sky, colours.grey];

const sentence = ({ text, warning }) => (warning ? banner(text) : paragraph(text));

function fitCards({ pattern, standard_errors: errors, expected_remaining, site }) {
  const parameter = (label, key, unit) =>
    card(label, `${number(pattern[key])}${unit}`, `± ${number(errors.pattern?.[key], 2)}`);
  return cards(
    parameter("between mines", "spacing", " m"),
    pattern.row_spacing !== null && parameter("between rows", "row_spacing", " m"),
    card(
      "compass bearing",
      `${pattern.bearing_deg.toFixed(1).padStart(5, "0")}°`,
      `± ${number(errors.pattern?.heading_deg, 2)}, from ${site.latitude === null ? "grid" : "true"} north${pattern.direction_is_known ? "" : ". Other directions fit as well"}`,
    ),
    card(
      "mines expected",
      number(expected_remaining, 2),
      "undetected in the mapped area, if the field goes on",
    ),
  );
}

const RANKS_SHOWN = 15;

/** Shows each find's id under the pointer. `finds` has a hole wherever the trace has one. */
const named = (trace, finds) => ({
  ...trace,
  text: finds.map((find) => literal(find?.[2] ?? "")),
  hoverinfo: "text+x+y",
});

function ranks(ellipses) {
  const first = ellipses.slice(0, RANKS_SHOWN).map(({ mean }) => mean);
  return {
    ...places("where to look first", first, { symbol: "x-thin", size: 6, line: { width: 1 } }),
    mode: "markers+text",
    text: first.map((_, i) => `<b>${i + 1}</b>`),
    textposition: "top right",
  };
}

function fitAxes({ fit, drawing: { density, aspect } }) {
  const tickformat = fit.site.in_degrees ? ".5~f" : ".2~f";
  const side = (axis, count) => ({
    tickformat,
    hoverformat: fit.site.in_degrees ? ".7f" : ".2f",
    automargin: true,
    ...(density && {
      range: [density.first_centre[axis], density.first_centre[axis] + density.cell * count],
    }),
  });
  const axes = mapAxes(fit.input.crs, side(0, density?.rows[0].length), {
    ...side(1, density?.rows.length),
    scaleratio: aspect,
  });
  if (fit.site.in_degrees) {
    axes.xaxis.title.text = "longitude (degrees east)";
    axes.yaxis.title.text = "latitude (degrees north)";
  }
  return axes;
}

function fitMap({ fit, drawing }) {
  const size = fit.finds > 400 ? 3 : 7;
  const pieces = drawing.pieces.map((rows, piece) => {
    const color = pieceColours[piece % pieceColours.length];
    return {
      ...named(
        outlines(`piece ${piece}`, rows, color),
        rows.flatMap((row) => [...row, null]),
      ),
      mode: "lines+markers",
      marker: { color, size },
      showlegend: piece < pieceColours.length,
    };
  });
  const traces = [
    outlines("searched", drawing.searched, colours.black, { dash: "dash" }),
    outlines("cleared", drawing.cleared, colours.black, { dash: "dot", width: 2 }),
    outlines("95% ellipse", drawing.ellipses.slice(0, 1500).map(ellipse), colours.black, {
      width: 0.5,
    }),
    ...pieces,
    named(
      places("on no row", drawing.strays, {
        symbol: "triangle-up",
        color: colours.pink,
        size: size + 2,
      }),
      drawing.strays,
    ),
    ranks(drawing.ellipses),
  ].filter((trace) => trace.x.length > 0);
  const { density } = drawing;
  return figure(
    {
      title: density ? "Where the undetected mines are expected" : "The points",
      note: density && "Pale ground is not safe ground.",
      wide: true,
      height: 720,
    },
    [...(density ? [densityTrace(density)] : []), ...traces],
    fitAxes({ fit, drawing }),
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
  const patternColumns = ["spacing", "row_spacing", "bearing_deg"].map((key) =>
    numeric(`${spaced(key.replace("_deg", ""))} (${unitOfKey(key)})`, ({ pattern }) =>
      number(pattern[key]),
    ),
  );
  const decimals = fit.site.in_degrees ? 7 : 2;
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
        fit.predictions.slice(0, RANKS_SHOWN).map((place, i) => ({ ...place, rank: i + 1 })),
      ),
      aside(`next.csv and next.geojson have all ${number(fit.predictions.length)}.`),
    ),
    section(
      "Pieces",
      table(
        [
          numeric("piece", ({ piece }) => piece),
          { title: "model", cell: ({ model }) => model },
          numeric("finds", ({ finds }) => finds),
          numeric("rows", ({ pattern }) => pattern.rows),
          numeric("gaps", ({ gaps }) => gaps),
          ...patternColumns,
          numeric("score (nats)", ({ score }) => number(score)),
        ],
        fit.pieces.map((each, piece) => ({ ...each, piece })),
      ),
      aside(
        "The rows of a family share a heading and a step, but start anywhere. A sheet is a gently warped lattice. The paper's model, and the extended one, are of a regular block.",
      ),
    ),
    section(
      "The largest piece",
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
        `Its rows have ${counted(fit.pieces[0].finds, "find")}, with ${counted(fit.pieces[0].gaps, "empty slot")} between them.`,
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
          numeric("pieces", ({ pieces }) => pieces),
          ...patternColumns,
          { title: "model", cell: ({ model }) => model },
        ],
        fit.rivals,
      ),
    ),
  ];
}

export function fitPage(data) {
  const { fit } = data;
  return [
    heading(
      data.source,
      "Where should the search go next?",
      `${counted(fit.finds, "point")}, in ${fit.input.crs}${fit.merged_reports > 0 ? `, after merging ${counted(fit.merged_reports, "repeated report")}` : ""}`,
    ),
    banner(fit.notice),
    withContents(
      section(
        "Verdict",
        fit.findings.map(sentence),
        aside(
          `The verdict is "${fit.verdict}", with a score of ${number(fit.score, 3)}. A pattern needs 10, and under 5 is none.`,
        ),
        fit.pattern && fitCards(fit),
        figures(fitMap(data)),
      ),
      fit.pattern && fitTables(fit),
    ),
  ];
}
