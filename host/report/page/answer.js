// What a study found: verdicts, headline estimates, and differences in words.

import {
  aside,
  banner,
  card,
  cards,
  h,
  paragraph,
  section,
  stacked,
  subheading,
  table,
} from "./dom.js";
import {
  counted,
  estimateCell,
  interval,
  intervalText,
  listed,
  meaning,
  meanText,
  number,
  percent,
  precise,
  spaced,
  titleOf,
  warnings,
  warningsNote,
} from "./words.js";

export function caveats(results) {
  const unfinished = results.cases.filter((each) => each.stop_reason === "interrupted").length;
  return [
    unfinished > 0 &&
      banner(
        `${results.folder} was interrupted, with ${counted(unfinished, "case")} unfinished. Run the same command to carry on.`,
      ),
    results.shard &&
      banner(
        `${results.folder} is only shard ${results.shard} of its campaign. Merge all the shards for the answer.`,
      ),
    results.cases.length < results.case_count &&
      banner(
        `This page has room for the first ${number(results.cases.length)} of ${counted(results.case_count, "case")}. All are in summary.csv.`,
      ),
  ];
}

const verdictChip = (verdict, text = verdict) =>
  h("span", { class: `verdict ${verdict.replace(" ", "-")}` }, text);

function demand(requirement) {
  const side = "at_most" in requirement ? "at_most" : "at_least";
  return `${spaced(requirement.metric)} ${spaced(side)} ${number(requirement[side], 8)}`;
}

function verdictSentence(results, requirement, index) {
  const lead = h(
    "b",
    {},
    `Mean ${demand(requirement)}, with ${percent(requirement.confidence)} confidence: `,
  );
  if (results.cases.length === 1) {
    const [verdict, bound, reason] = results.cases[0].verdicts[index];
    const detail = reason ? ` Why: ${reason}.` : ` Its one-sided bound is ${number(bound)}.`;
    return paragraph(lead, verdictChip(verdict), detail);
  }
  const judged = (verdict) => results.cases.filter((each) => each.verdicts[index][0] === verdict);
  const chips = ["met", "not met", "undecided"].map(
    (verdict) =>
      judged(verdict).length > 0 && [
        verdictChip(verdict, `${verdict} in ${counted(judged(verdict).length, "case")}`),
        " ",
      ],
  );
  const passing = judged("met").map((each) => String(each.index));
  return paragraph(
    lead,
    chips,
    passing.length > 0 &&
      passing.length <= 8 &&
      `It is met by case${passing.length > 1 ? "s" : ""} ${listed(passing)}.`,
  );
}

function headlineCards(results) {
  const [each] = results.cases;
  return cards(
    results.headline.map((metric) => {
      const figure = results.figure(each, metric);
      return card(
        spaced(metric.name),
        [meanText(figure), " ", h("span", { class: "faint" }, metric.unit)],
        [intervalText(figure), warnings(figure, each.missions), h("small", {}, meaning(metric))],
      );
    }),
  );
}

export const isAlwaysZero = (results, metric) =>
  results.cases.every((each) => results.figure(each, metric).ci_method === "chance-of-any");

function headlineTable(results) {
  const zeros = results.headline.filter((metric) => isAlwaysZero(results, metric));
  const estimates = results.headline
    .filter((metric) => !zeros.includes(metric))
    .slice(0, 3)
    .map((metric) => ({
      title: titleOf(metric),
      help: meaning(metric),
      kind: "number",
      cell: (each) => estimateCell(results.figure(each, metric), each.missions),
    }));
  const verdicts = results.study.require.map((requirement, i) => ({
    title: demand(requirement),
    cell: ({ verdicts }) => stacked(verdictChip(verdicts[i][0]), verdicts[i][2]),
  }));
  const ended = (each) =>
    (results.study.stop ? { precision: "enough", missions: "the most" }[each.stop_reason] : "") ??
    each.stop_reason;
  const missions = {
    title: "missions",
    kind: "number",
    cell: (each) => stacked(number(each.missions), ended(each)),
  };
  const loosest = () =>
    Math.max(...results.cases.map((each) => results.figure(each, zeros[0]).ci95[1]));
  return [
    table([...results.caseColumns(), ...verdicts, ...estimates, missions], results.cases),
    zeros.length > 0 &&
      paragraph(
        `No mission had any ${listed(zeros.map(({ name }) => spaced(name)))}. In every case, the chance of each is at most ${number(loosest(), 2)}.`,
      ),
  ];
}

function differenceSentence(results, each, metric) {
  const found = results.difference(each, metric);
  const { difference, n, se, ci95, reliable } = found;
  const base = results.figure(results.cases[each.baseline], metric);
  const ours = h("b", {}, each.name);
  const theirs = results.study.compare.baseline ?? "case 0";
  const direction = difference > 0 ? "higher" : "lower";
  const censored = found.censored && h("mark", {}, "censored");
  if (censored && !found.direction_holds)
    return [ours, ` cannot be ranked against ${theirs}, since missions were cut short. `, censored];
  if (se === 0 && difference !== 0) {
    const gap = `${number(Math.abs(difference))} ${metric.unit}`;
    return [ours, ` was ${direction} than ${theirs} by ${gap} in each of its missions.`];
  }
  if (!found.direction_holds) {
    return [
      ours,
      ` shows no clear difference from ${theirs} (${interval(ci95)}). `,
      !reliable && h("mark", {}, "unreliable"),
    ];
  }
  const size = ci95.map((end) => end * Math.sign(difference)).sort((a, b) => a - b);
  const share =
    metric.scale === "amount" && n === base.n && base.mean > Math.abs(difference) / 10
      ? `, or ${number((100 * Math.abs(difference)) / base.mean, 2)}%`
      : "";
  return [
    ours,
    ` is ${direction} than `,
    theirs,
    ` by ${censored ? "at least " : ""}${precise(Math.abs(difference), ci95)} ${metric.unit} (${interval(size)})${share}. `,
    censored,
  ];
}

/** Every difference if there are few, and else the largest each way. */
function differencesOf(results, metric) {
  const gap = (each) => results.difference(each, metric).difference;
  const clear = results.compared
    .filter((each) => results.difference(each, metric).direction_holds)
    .sort((a, b) => gap(a) - gap(b));
  const item = (lead, each) => h("li", {}, lead, differenceSentence(results, each, metric));
  const title = h("b", {}, `${spaced(metric.name)}: `);
  if (results.compared.length <= 3)
    return [
      paragraph(title),
      h(
        "ul",
        {},
        results.compared.map((each) => item("", each)),
      ),
    ];
  const [falls, rises] = [
    clear.filter((each) => gap(each) < 0),
    clear.filter((each) => gap(each) > 0),
  ];
  return [
    paragraph(
      title,
      `of ${counted(results.compared.length, "case")}, ${number(falls.length)} clearly lower than the baseline and ${number(rises.length)} clearly higher.`,
    ),
    h(
      "ul",
      {},
      falls.length > 0 && item("Largest fall: ", falls[0]),
      rises.length > 0 && item("Largest rise: ", rises.at(-1)),
    ),
  ];
}

export function answerSection(results) {
  const differing = results.headline
    .filter((metric) =>
      results.compared.some((each) => results.difference(each, metric).p_holm !== null),
    )
    .slice(0, 3);
  return section(
    "Answer",
    caveats(results),
    results.study.require.map((requirement, index) => verdictSentence(results, requirement, index)),
    results.case_count === 1 ? headlineCards(results) : headlineTable(results),
    results.compared.length > 0 && [
      subheading("Against the baseline, in the same missions"),
      differing.length > 0
        ? differing.map((metric) => differencesOf(results, metric))
        : paragraph("No headline metric differed in any mission."),
    ],
    aside(
      warningsNote,
      results.compared.length > 0 &&
        " A difference is clear if it is reliable, and significant at 5% after Holm's adjustment over the whole study. It is not if censoring could have caused it.",
    ),
  );
}
