// Draws the view that host/report/page.cpp names.

import { answerSection, limitsSection } from "./answer.js";
import { areaFigures, areaReplay } from "./area.js";
import { benchPage } from "./bench.js";
import { cellFigures, cellReplay, riskPage } from "./cell.js";
import { claimsSection } from "./claims.js";
import { comparisonPage } from "./comparison.js";
import { aside, h, heading, section, stacked, table, withContents } from "./dom.js";
import { fitPage } from "./fit.js";
import { guidedFigures, guidedReplay } from "./guided.js";
import { inputsSection } from "./inputs.js";
import { methodSection } from "./method.js";
import { minefieldFigures, minefieldReplay } from "./minefield.js";
import { withPlotly } from "./plotly.js";
import { inShownUnits, Results } from "./results.js";
import { isThePapers, searchFigures, searchReplay } from "./search.js";
import { curvesSection, spreadSection } from "./spread.js";
import { differencesSection, sweepsSection } from "./sweeps.js";
import { tablesSection, worstSection } from "./tables.js";
import { counted, meaning, number, spaced } from "./words.js";

// A kind of mission that is not here gets every section but its own figures.
const kinds = {
  search: { figures: searchFigures, replay: searchReplay },
  cell: { figures: cellFigures, replay: cellReplay },
  minefield: { figures: minefieldFigures, replay: minefieldReplay },
  "guided-search": { figures: guidedFigures, replay: guidedReplay, title: "One field" },
  "area-search": { figures: areaFigures, replay: areaReplay, title: "The search" },
};

function papersSection(results) {
  const kind = kinds[results.study.mission];
  if (!kind) return false;
  const which =
    results.case_count > 1 ? `Of case ${results.example.case}, ${results.example.name}. ` : "";
  const example = results.example.why_no_trace ?? "Figures of one mission are of mission 0.";
  const inputs = results.study.uncertain && " The uncertain inputs are at their medians.";
  const isOwnSearch = results.study.mission === "search" && !isThePapers(results.example);
  const title = isOwnSearch ? "The search" : (kind.title ?? "The paper's figures");
  return section(title, aside(which, example, inputs), kind.figures(results));
}

function studyPage(data) {
  const results = new Results(data);
  const { name, question } = results.study;
  const missions = results.cases.reduce((sum, each) => sum + each.missions, 0);
  const extent = `${counted(missions, `${results.study.mission} mission`)}${results.case_count > 1 ? ` in ${counted(results.cases.length, "case")}` : ""}`;
  // The table of every metric keeps the units of the files beside the page.
  const shown = new Results(inShownUnits(data));
  return [
    heading(`${name}: ${extent}, with seed ${results.seed}`, question || name),
    answerSection(shown),
    withContents(
      limitsSection(shown),
      claimsSection(shown),
      inputsSection(shown),
      papersSection(results),
      curvesSection(shown),
      sweepsSection(shown),
      differencesSection(shown),
      tablesSection(results),
      spreadSection(shown),
      worstSection(results),
      methodSection(results),
    ),
  ];
}

function replayPage(replay) {
  const columns = [
    { title: "metric", cell: (metric) => stacked(spaced(metric.name), meaning(metric)) },
    { title: "value", kind: "number", cell: ({ name }) => number(replay.metrics[name], 6) },
    { title: "unit", cell: ({ unit }) => unit },
  ];
  return [
    heading(
      replay.study,
      `Mission ${replay.mission} of case ${replay.case}`,
      `${replay.name}, with seed ${replay.seed}`,
    ),
    kinds[replay.kind]?.replay(replay),
    section("How it ended", table(columns, replay.about)),
  ];
}

const { view, version, data } = JSON.parse(document.getElementById("data").textContent);
const views = {
  study: studyPage,
  comparison: comparisonPage,
  replay: replayPage,
  risk: riskPage,
  fit: fitPage,
  bench: benchPage,
};
const footer = h(
  "footer",
  {},
  `Written by Sortie ${version}, and drawn with plotly.js. The camera above a chart saves it as SVG.`,
);
withPlotly(() => document.body.append(h("main", {}, views[view](data), footer)));
