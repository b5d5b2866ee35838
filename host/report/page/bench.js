// The report of `sortie bench`, for one machine or several.

import { axis, band, dots, figure, figures, seriesMarker, whiskers } from "./chart.js";
import {
  aside,
  banner,
  card,
  cards,
  heading,
  section,
  stacked,
  subheading,
  table,
  withContents,
} from "./dom.js";
import { factsTable } from "./method.js";
import { counted, number } from "./words.js";

const unitsOf = ({ name, units }) => counted(units, name === "cuda" ? "GPU" : "thread");
const compact = (value) =>
  value.toLocaleString("en-US", {
    notation: value < 1e6 ? "standard" : "compact",
    maximumSignificantDigits: 3,
  });
const rateCell = (rate) =>
  rate ? stacked(compact(rate.median), `${compact(rate.least)} to ${compact(rate.most)}`) : "–";
const memorySize = (bytes) =>
  bytes < 1e6 ? `${number(bytes / 1e3, 3)} kB` : `${number(bytes / 1e6, 3)} MB`;
const resultOf = (backend, workload) => backend.results.find((each) => each.workload === workload);

/** A machine's fastest back end for a workload. */
const fastestAt = (machine, workload) =>
  machine.backends
    .filter((backend) => resultOf(backend, workload))
    .map((backend) => ({ backend, rate: resultOf(backend, workload).missions_per_second }))
    .sort((a, b) => b.rate.median - a.rate.median)[0];

function benchAnswer(machines, workloads) {
  const [first, ...others] = machines;
  if (others.length === 0) {
    return cards(
      workloads
        .filter((workload) => workload.endsWith("small"))
        .map((workload) => {
          const { backend, rate } = fastestAt(first, workload);
          return card(workload, compact(rate.median), `missions a second, on ${backend.name}`);
        }),
    );
  }
  const ratio = (machine, workload) =>
    fastestAt(machine, workload).rate.median / fastestAt(first, workload).rate.median;
  const overall = (machine) =>
    Math.exp(
      workloads.reduce((sum, workload) => sum + Math.log(ratio(machine, workload)), 0) /
        workloads.length,
    );
  const columnsOf = (machine) => [
    {
      title: `${machine.folder} (missions a second)`,
      kind: "number",
      cell: (workload) => rateCell(fastestAt(machine, workload).rate),
    },
    ...(machine === first
      ? []
      : [
          {
            title: "ratio",
            kind: "number",
            cell: (workload) => number(ratio(machine, workload), 3),
          },
        ]),
  ];
  const unlike = others.some(
    ({ suite, version }) => suite !== first.suite || version !== first.version,
  );
  return [
    unlike &&
      banner(
        "These were measured with different versions of Sortie, so the ratios are not of the machines alone.",
      ),
    cards(
      others.map((machine) =>
        card(
          machine.folder,
          `${number(overall(machine), 3)} ×`,
          `the speed of ${first.folder}, as a geometric mean`,
        ),
      ),
    ),
    table(
      [
        { title: "workload", kind: "word", cell: (workload) => workload },
        ...machines.flatMap(columnsOf),
      ],
      workloads,
    ),
    aside("Each machine is on its fastest back end for that workload."),
  ];
}

function benchFigures(machines, workloads) {
  const series = machines.flatMap((machine) =>
    machine.backends.map((backend) => [
      machines.length > 1 ? `${machine.folder}: ${backend.name}` : backend.name,
      backend,
    ]),
  );
  const rates = series.map(([name, backend], i) => {
    const found = workloads.map((workload) => resultOf(backend, workload).missions_per_second);
    const medians = found.map(({ median }) => median);
    return {
      ...dots(name, medians, workloads, seriesMarker(i)),
      error_x: whiskers(
        medians,
        found.map(({ least, most }) => [least, most]),
        seriesMarker(i).color,
      ),
    };
  });
  const scaling = series.flatMap(([name, { scaling: points }], i) => {
    const of = (field) => points.map((point) => point.missions_per_second[field]);
    return points.length > 0
      ? band(
          name,
          {
            x: points.map(({ units }) => units),
            mean: of("median"),
            low: of("least"),
            high: of("most"),
          },
          i,
        )
      : [];
  });
  return figures(
    figure({ title: "Every workload", note: "Bars span the rounds.", height: 420 }, rates, {
      xaxis: axis("missions a second", { type: "log", minexponent: 3 }),
      yaxis: axis("workload", { autorange: "reversed" }),
    }),
    figure({ title: "Scaling", note: "Of the small search.", height: 420 }, scaling, {
      xaxis: axis("threads or GPUs (count)", {
        rangemode: "tozero",
        tickvals: scaling.flatMap((line) => line.x),
      }),
      yaxis: axis("missions a second", { rangemode: "tozero" }),
    }),
  );
}

function machineDetails(machine) {
  const numeric = (title, cell) => ({ title, kind: "number", cell });
  const columns = [
    { title: "workload", kind: "word", cell: (each) => each.workload },
    numeric("missions a second", (each) => rateCell(each.missions_per_second)),
    numeric("cell updates a second", (each) => rateCell(each.cell_updates_per_second)),
    numeric("share of the draws' ceiling", ({ share_of_draw_ceiling: share }) =>
      share === null ? "–" : `${number(100 * share, 2)}%`,
    ),
    numeric("likelihoods a second", (each) => rateCell(each.likelihood_evaluations_per_second)),
    numeric("start-up (ms)", (each) => number(1e3 * each.start_up_seconds, 3)),
    numeric("workspace", (each) => memorySize(each.workspace_bytes)),
    { title: "checked", cell: (each) => (each.checked ? "yes" : "no") },
  ];
  const { processor, cores, memory_bytes } = machine.hardware;
  return [
    factsTable([
      [
        "Hardware",
        `${processor}, ${counted(cores, "core")}, ${number(memory_bytes / 2 ** 30, 3)} GiB`,
      ],
      [
        "Run",
        `${number(machine.seconds)} s, with a peak of ${memorySize(machine.peak_memory_bytes)}, by Sortie ${machine.version}`,
      ],
    ]),
    machine.backends.map((backend) => [
      subheading(`${backend.name}: ${unitsOf(backend)} of ${backend.hardware}`),
      aside(
        `Making random draws alone, it reaches ${compact(backend.draws_per_second.median)} a second. A cell update needs one.`,
      ),
      table(columns, backend.results),
    ]),
  ];
}

export function benchPage(machines) {
  const workloads = machines[0].backends[0].results
    .map(({ workload }) => workload)
    .filter((workload) =>
      machines.every(({ backends }) => backends.every((backend) => resultOf(backend, workload))),
    );
  return [
    heading(
      "bench",
      machines.length > 1 ? "Which machine is faster?" : "How fast is this machine?",
      "Medians of the steady state, over the least and the most of the rounds. Start-up is timed apart.",
    ),
    withContents(
      section("Answer", benchAnswer(machines, workloads)),
      section("Rates", benchFigures(machines, workloads)),
      machines.map((machine) => section(`Details of ${machine.folder}`, machineDetails(machine))),
    ),
  ];
}
