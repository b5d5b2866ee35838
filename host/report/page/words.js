// Numbers and names as a reader should see them.

import { h, stacked } from "./dom.js";

const minus = (text) => text.replace(/^-/, "−");

export function number(value, digits = 4) {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e13))
    return minus(value.toExponential(Math.min(digits, 4) - 1));
  const precision =
    size >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
  return minus(value.toLocaleString("en-US", precision));
}

/** With as many digits as tell the ends of its interval apart. */
export function precise(value, ends) {
  if (!ends || !value || ends[0] === ends[1]) return number(value);
  const digits =
    2 + Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(ends[1] - ends[0]));
  return number(value, Math.min(Math.max(digits, 2), 8));
}

export const interval = (ends) =>
  ends ? `${precise(ends[0], ends)} to ${precise(ends[1], ends)}` : "–";
export const signed = (value, ends) => (value > 0 ? "+" : "") + precise(value, ends);
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${number(100 * share, 6)}%`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const plain = (value) => (typeof value === "string" ? value : JSON.stringify(value));
export const spaced = (name) => name.replaceAll("_", " ");
export const meaning = ({ help }) =>
  help.replaceAll("`", "").replace(" †", ", in recovered fields");

export function unitOf({ unit, scale }) {
  return unit || { "yes-no": "share of missions", fraction: "fraction" }[scale] || "no unit";
}

export function titleOf(metric) {
  return metric.name.endsWith(unitOf(metric))
    ? spaced(metric.name)
    : `${spaced(metric.name)} (${unitOf(metric)})`;
}

const widthOf = ({ ci95, mean }) => (ci95 ? (ci95[1] - ci95[0]) / Math.abs(mean) : 0);

// Each holds only where it would change what a reader makes of a figure.
export const isDoubtful = (figure) => figure.n > 0 && !figure.reliable && widthOf(figure) > 1e-3;
export const isLowerBound = (figure) =>
  !figure.isBudgeted && figure.censored / figure.n > widthOf(figure) / 2;

/** What a reader must know before trusting a figure. */
export function warnings(figure, missions) {
  const mark = (text, title) => [" ", h("mark", { title }, text)];
  return [
    isDoubtful(figure) &&
      mark(
        "unreliable",
        "A few missions carry it, so its interval may be too narrow. Ten times the missions would tell",
      ),
    isLowerBound(figure) &&
      mark(
        `${number(figure.censored)} cut short`,
        "They ran out of their budget, and would have had more",
      ),
    figure.n < missions && mark(`n = ${number(figure.n)}`, "Only these missions have this metric"),
  ];
}

export const meanText = (figure) =>
  (isLowerBound(figure) ? "≥ " : "") + precise(figure.mean, figure.ci95);

export function intervalText(figure) {
  return figure.ci_method === "chance-of-any"
    ? `chance of any ≤ ${number(figure.ci95[1], 2)}`
    : interval(figure.ci95);
}

export function estimateCell(figure, missions) {
  return [stacked(meanText(figure), intervalText(figure)), warnings(figure, missions)];
}
