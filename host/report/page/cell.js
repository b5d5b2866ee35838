// One cell: its risk lines (Figure 2 of Wang et al.), and one mission's belief.

import { axis, colours, dots, draw, figure, figures, line, rule, unlisted } from "./chart.js";
import { card, cards, heading, player, section, table } from "./dom.js";
import { counted, number } from "./words.js";

export function riskFigure(risk, options = {}) {
  const styles = [
    { color: colours.black, dash: "dot" },
    { color: colours.blue, dash: "dash" },
    { color: colours.green, dash: "dashdot" },
  ];
  const plans = risk.short_plans.map(({ looks, plan, risk_if_absent, risk_if_present }, i) => ({
    ...line(
      counted(looks, "look"),
      [0, 1],
      [risk_if_absent, risk_if_present],
      styles[looks].color,
      { width: 1.2, dash: styles[looks].dash },
    ),
    text: plan,
    legendgroup: looks,
    showlegend: risk.short_plans[i - 1]?.looks !== looks,
  }));
  const envelope = line(
    "least risk",
    risk.envelope.map(([p]) => p),
    risk.envelope.map(([, least]) => least),
    colours.red,
    { width: 3 },
  );
  const pays =
    risk.lower < 0.5
      ? `Another look pays in the shaded range, from ${number(risk.lower)} to ${number(risk.upper, 6)}.`
      : "No look pays.";
  const shade = {
    type: "rect",
    x0: risk.lower,
    x1: risk.upper,
    yref: "paper",
    y0: 0,
    y1: 1,
    fillcolor: "#d55e0012",
    line: { width: 0 },
    layer: "below",
  };
  return figure(
    {
      title: "Bayes risk (Wang et al., Fig. 2)",
      note: `For looks of accuracy ${risk.accuracy} that cost ${risk.cost}. ${pays}`,
      ...options,
    },
    [...plans, envelope],
    {
      xaxis: axis("belief that there is an object (probability)", { range: [0, 1] }),
      yaxis: axis("risk (expected errors)", {
        range: [0, Math.min(0.6, 4 * risk.risk_at_half + 0.05)],
      }),
      shapes: [shade],
    },
  );
}

const beliefLine = (trace) => ({
  ...line("belief", trace.look, trace.p_present, colours.blue, { shape: "hv" }),
  mode: trace.look.length < 50 ? "lines+markers" : "lines",
});
const beliefLayout = (trace) => ({
  xaxis: axis("time (looks)", { ...(trace.look.length < 12 && { dtick: 1 }) }),
  yaxis: axis("belief in an object (probability)", { range: [-0.03, 1.03] }),
  shapes: [rule("y", trace.lower), rule("y", trace.upper)],
});
const beliefCaption = (trace) => ({
  title: "One mission's belief",
  note: `It stops looking outside the dotted lines. The cell ${trace.object ? "holds an object" : "is empty"}.`,
});

export function cellFigures({ example: { illustration, trace } }) {
  return figures(
    illustration.risk && riskFigure(illustration.risk),
    trace && figure(beliefCaption(trace), [beliefLine(trace)], beliefLayout(trace)),
  );
}

export function cellReplay({ trace }) {
  const belief = figure({ ...beliefCaption(trace), wide: true, height: 380 });
  const { controls } = player(trace.look.length, 400, (moment) => {
    const now = dots("now", [trace.look[moment]], [trace.p_present[moment]], {
      color: colours.red,
      size: 13,
    });
    draw(belief.firstChild, [beliefLine(trace), unlisted(now)], beliefLayout(trace));
    return `After ${counted(trace.look[moment], "look")}, the belief is ${number(trace.p_present[moment])}.`;
  });
  return [controls, figures(belief)];
}

export function riskPage(risk) {
  const numeric = (title, field) => ({
    title,
    kind: "number",
    cell: (each) => number(each[field]),
  });
  return [
    heading(
      "risk",
      "When does another look pay?",
      `${risk.rule === "risk" ? "The paper's rule" : "The optimal sequential test"}. A wrong answer costs 1.`,
    ),
    cards(
      card("lower threshold", number(risk.lower), "Below it, say absent"),
      card("upper threshold", number(risk.upper), "Above it, say present"),
      card("risk at one half", number(risk.risk_at_half), "Expected errors, and the cost of looks"),
    ),
    figures(riskFigure(risk, { wide: true, height: 460 })),
    section(
      "The plans of least risk",
      table(
        [
          { title: "plan", cell: (each) => each.plan },
          numeric("from belief", "from"),
          numeric("to belief", "to"),
          numeric("risk if absent", "risk_if_absent"),
          numeric("risk if present", "risk_if_present"),
        ],
        risk.lines,
      ),
    ),
  ];
}
