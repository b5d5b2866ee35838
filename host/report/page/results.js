// A study's results, from the rows that host/report/report_data.cpp writes.

import { plain, spaced } from "./words.js";

const named = (fields, row) => Object.fromEntries(fields.map((field, i) => [field, row[i]]));

export class Results {
  constructor(data) {
    Object.assign(this, data);
    this.metrics = data.metrics.map((metric, index) => ({ ...metric, index }));
    this.cases = data.cases.map((each, index) => ({ ...each, index }));
    this.compared = this.cases.filter((each) => each.differences && this.cases[each.baseline]);
    this.detailed = this.cases.filter((each) => each.details);
    this.headline = data.headline.map((name) => this.metric(name));

    // A case's index has a digit for each of these.
    const swept = Object.entries(this.study.sweep).map(([name, values]) => ({
      ...this.keys.find((key) => key.name === name),
      values,
    }));
    this.dimensions = [
      ...(this.variants.length > 0 ? [{ name: "variant", values: this.variants }] : []),
      ...swept,
    ];
  }

  metric(name) {
    return this.metrics.find((metric) => metric.name === name);
  }

  figure(each, metric) {
    const figure = named(this.fields.figures, each.figures[metric.index]);
    // Where a budget ended every mission, the effort that they spent is no mere lower bound.
    return { ...figure, isBudgeted: figure.censored === figure.n && !metric.awaits_event };
  }

  difference(each, metric) {
    return named(this.fields.differences, each.differences[metric.index]);
  }

  /** At 5, 50, 95 and 99%. */
  quantiles(each, metric) {
    return (each.quantiles?.[metric.index] ?? []).map((row) => named(this.fields.quantiles, row));
  }

  /** `places` has an index into each dimension's values. */
  caseAt(places) {
    return this.cases[
      this.dimensions.reduce((index, { values }, i) => index * values.length + places[i], 0)
    ];
  }

  /** Its variant and its swept values, as text. */
  settingsOf(each) {
    let rest = each.index;
    return this.dimensions
      .toReversed()
      .map(({ values }) => {
        const value = values[rest % values.length];
        rest = Math.floor(rest / values.length);
        return plain(value);
      })
      .reverse();
  }

  /** The columns of a table that say which case a row is. */
  caseColumns() {
    const settings = this.dimensions.map(({ name, unit }, i) => ({
      title: name.replaceAll(".", ".\u200b") + (unit ? ` (${unit})` : ""),
      cell: (each) => this.settingsOf(each)[i],
    }));
    return [{ title: "case", kind: "word", cell: (each) => each.index }, ...settings];
  }

  varies(metric) {
    const first = this.figure(this.cases[0], metric).min;
    return this.cases.some((each) => {
      const { min, max } = this.figure(each, metric);
      return min !== first || max !== first;
    });
  }

  /** A menu of the metrics that there is anything to draw of. */
  metricsMenu() {
    const drawable = this.metrics.filter((metric) => this.varies(metric));
    const headline = this.headline.filter((metric) => drawable.includes(metric)).slice(0, 3);
    return {
      label: "Metrics",
      options: [
        ["the headline ones", headline.length > 0 ? headline : drawable.slice(0, 2)],
        ["all that vary", drawable],
        ...drawable.map((metric) => [spaced(metric.name), [metric]]),
      ],
    };
  }
}

export const casesMenu = (cases) => ({
  label: "Case",
  options: cases.map((each) => [`${each.index}: ${each.name}`, each]),
});

/** A copy of a report's data, with long times and distances in the units of its answer. */
export function inShownUnits(data) {
  const copy = structuredClone({ ...data, example: null });
  copy.is_the_papers = data.example?.illustration?.is_the_papers;
  const over = (value, size) =>
    Array.isArray(value)
      ? value.map((end) => over(end, size))
      : value === null
        ? null
        : value / size;
  const scale = (row, fields, names, size) => {
    for (const i of names.map((name) => fields.indexOf(name))) row[i] = over(row[i], size);
  };
  copy.metrics.forEach((metric, i) => {
    [metric.unit, metric.size] = data.answer.units?.[metric.name] ?? [metric.unit, 1];
    const { name, size } = metric;
    for (const each of size === 1 ? [] : copy.cases) {
      scale(each.figures[i], data.fields.figures, ["mean", "ci95", "min", "max"], size);
      if (each.differences)
        scale(each.differences[i], data.fields.differences, ["difference", "ci95"], size);
      const points = each.details?.convergence[name] ?? {};
      for (const field of Object.keys(points).filter((key) => key !== "x"))
        points[field] = over(points[field], size);
    }
  });
  for (const curve of copy.curves) {
    const [, quantity, unit] = curve.axis.match(/^(time|distance) \((s|m)\)$/) ?? [];
    const metric = copy.metrics.find(
      ({ name }) => name === (unit === "s" ? "seconds" : "distance"),
    );
    if (!quantity || !metric) continue;
    curve.axis = `${quantity} (${metric.unit})`;
    for (const points of copy.cases.flatMap((each) => each.details?.curves[curve.name] ?? []))
      points.x = over(points.x, metric.size);
  }
  return copy;
}
