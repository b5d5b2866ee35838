// How a study was made, and how to make it again.

import { aside, code, h, paragraph, section, subheading, table } from "./dom.js";
import { counted, meaning, number, percent, plain, spaced } from "./words.js";

export function hardwareOf({ run }) {
  if (!run) return "not recorded here: the results were merged from shards";
  const workers = run.isa ? `${run.isa}, ${counted(run.threads, "thread")}` : run.backend;
  return `${run.hardware} (${workers}${run.ranks > 1 ? `, ${run.ranks} ranks` : ""})`;
}

function lengthOf({ missions, stop, solve, uncertain }, [first]) {
  if (solve) return `as many as each value needs, and at least ${number(missions)} to confirm it`;
  if (uncertain && !stop) return `${number(first.missions)} a case, shared among the sample points`;
  if (!stop) return `${number(missions)} a case`;
  const target =
    "relative_half_width" in stop
      ? `${percent(stop.relative_half_width)} of its value`
      : number(stop.absolute_half_width);
  return `until half the interval of ${spaced(stop.metric)} is within ${target}, tested at ${number(stop.min_missions)} and each doubling, up to ${number(missions)}`;
}

function designFacts(results) {
  const { study, run } = results;
  const some = (values) =>
    values.slice(0, 12).map(plain).join(", ") +
    (values.length > 12 ? `, and ${values.length - 12} more` : "");
  const changes = (name) =>
    Object.entries(study.variants[name])
      .map(([key, value]) => `${key} = ${plain(value)}`)
      .join(", ") || "no change";
  const file = h(
    "a",
    {
      download: "study.json",
      href: `data:application/json,${encodeURIComponent(results.study_text)}`,
    },
    "study.json",
  );
  return [
    ["Mission", study.mission],
    ...results.variants.slice(0, 12).map((name) => [`Variant ${name}`, changes(name)]),
    ...Object.entries(study.sweep).map(([key, values]) => [`Sweep of ${key}`, some(values)]),
    ...Object.entries(study.uncertain ?? {}).map(([key, law]) => [
      `Uncertain ${key}`,
      Object.entries(law)[0].map(plain).join(" "),
    ]),
    study.solve && [
      `Solved for ${study.solve.key}`,
      `between ${study.solve.between.join(" and ")}`,
    ],
    ...Object.entries(study.planners ?? {}).map(([name, own]) => [
      `Planner ${name}`,
      `${own.name}, version ${own.version}`,
    ]),
    results.compared.length > 0 && ["Baseline", study.compare.baseline ?? "case 0"],
    ["Missions", lengthOf(study, results.cases)],
    ["Seed", results.seed],
    ["Hardware", hardwareOf(results)],
    run && [
      "Last run",
      `${counted(run.missions, "mission")} in ${number(run.seconds, 3)} s, or ${number(run.missions_per_second, 3)} a second, by Sortie ${run.version}`,
    ],
    [
      "To repeat it",
      [
        code(results.command),
        h(
          "small",
          {},
          `Model version ${results.model_version} gives the same numbers on any machine. The whole study is in `,
          file,
          ".",
        ),
      ],
    ],
  ].filter(Boolean);
}

export const factsTable = (facts) =>
  h(
    "table",
    {},
    facts.map(([label, value]) =>
      h("tr", {}, h("td", { class: "faint" }, label), h("td", {}, value)),
    ),
  );

export function methodSection(results) {
  const keyColumns = [
    { title: "key", kind: "word", cell: (key) => key.name },
    { title: "value", kind: "roomy", cell: (key) => `${plain(key.value)} ${key.unit}` },
    { title: "meaning", cell: meaning },
  ];
  const set = results.keys.filter((key) => !key.is_default && !key.varied);
  const defaults = results.keys.filter((key) => key.is_default);
  return section(
    "Design",
    factsTable(designFacts(results)),
    set.length > 0 && [subheading("Set by the study"), table(keyColumns, set)],
    defaults.length > 0 && [
      subheading("Defaults used"),
      paragraph(
        defaults.map((key) => [
          h(
            "span",
            { title: meaning(key), class: "whole" },
            code(`${key.name} = ${plain(key.value)}`),
          ),
          " ",
        ]),
      ),
    ],
    results.lean &&
      aside(
        "With so many cases this page holds only the headline metrics. The rest are in summary.json.",
      ),
  );
}
