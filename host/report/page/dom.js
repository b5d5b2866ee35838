// Builds elements. Strings always become text nodes, so nothing that a user wrote is read as markup.

export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

/** A condition that fails leaves nothing. */
const present = (children) =>
  [children].flat(Number.POSITIVE_INFINITY).filter((child) => child || child === 0);

export const paragraph = (...children) => h("p", {}, children);
export const aside = (...children) => h("p", { class: "faint" }, children);
export const banner = (...children) => h("p", { class: "banner" }, children);
export const code = (text) => h("code", {}, text);
export const subheading = (text) => h("h3", {}, text);
export const stacked = (top, bottom) => [top, h("small", {}, bottom)];
export const card = (label, value, note) =>
  h("div", { class: "card" }, label, h("strong", {}, value), h("small", {}, note));
export const cards = (...children) => h("div", { class: "cards" }, children);

export function section(title, ...children) {
  const id = title.toLowerCase().replace(/\W+/g, "-");
  return present(children).length > 0 && h("section", { id }, h("h2", {}, title), children);
}

export function heading(kicker, title, line) {
  document.title = `${title} | Sortie`;
  return h(
    "header",
    {},
    h("div", { class: "faint" }, kicker),
    h("h1", {}, title),
    line && aside(line),
  );
}

export function withContents(...sections) {
  const links = present(sections).map((each) =>
    h("a", { href: `#${each.id}` }, each.firstChild.textContent),
  );
  return [h("nav", {}, links), sections];
}

/** Menus, over whatever `render(...their values)` makes. Each is {label, options: [[text, value]]}. */
export function controlled(menus, render) {
  const body = h("div", {});
  const selects = menus.map(({ options }) =>
    h(
      "select",
      {},
      options.map(([text]) => h("option", {}, text)),
    ),
  );
  const update = () => {
    for (const chart of body.querySelectorAll(".js-plotly-plot")) Plotly.purge(chart);
    body.replaceChildren(
      ...present(render(...menus.map(({ options }, i) => options[selects[i].selectedIndex][1]))),
    );
  };
  for (const select of selects) select.addEventListener("change", update);
  update();
  const labels = menus.flatMap(({ label, options }, i) =>
    options.length > 1 ? h("label", {}, `${label} `, selects[i]) : [],
  );
  return h("div", {}, labels.length > 0 && h("div", { class: "controls" }, labels), body);
}

/** A menu of `size` items at a time. */
export function pagesMenu(items, size) {
  const options = [];
  for (let first = 0; first < items.length; first += size) {
    const page = items.slice(first, first + size);
    options.push([`${first + 1} to ${first + page.length} of ${items.length}`, page]);
  }
  return { label: "Rows", options };
}

/** Each column is {title, cell(item), kind, help}, where the kind is a class of style.css. */
export function table(columns, items) {
  const head = h(
    "tr",
    {},
    columns.map(({ title, kind, help }) => h("th", { class: kind, title: help }, title)),
  );
  const row = (item) =>
    h(
      "tr",
      {},
      columns.map(({ cell, kind }) => h("td", { class: kind }, cell(item))),
    );
  const page = (shown) =>
    h(
      "div",
      { class: "scrolls" },
      h("table", {}, h("thead", {}, head.cloneNode(true)), h("tbody", {}, shown.map(row))),
    );
  return items.length > 0 && controlled([pagesMenu(items, 32)], page);
}

/** A slider and a play button over `count` moments. `show(moment)` draws one, and returns its caption. */
export function player(count, milliseconds, show) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: count - 1,
    value: 0,
    "aria-label": "Time",
  });
  const button = h("button", { type: "button" }, "Play");
  const caption = paragraph();
  const update = () => caption.replaceChildren(...present(show(slider.valueAsNumber)));
  let timer = null;
  const pause = () => {
    clearInterval(timer);
    timer = null;
    button.textContent = "Play";
  };
  const tick = () => {
    slider.stepUp();
    update();
    if (slider.valueAsNumber === count - 1) pause();
  };
  button.addEventListener("click", () => {
    if (timer !== null) return pause();
    if (slider.valueAsNumber === count - 1) slider.value = 0;
    button.textContent = "Pause";
    timer = setInterval(tick, milliseconds);
  });
  slider.addEventListener("input", update);
  queueMicrotask(update);
  return { controls: [h("div", { class: "controls" }, button, slider), caption], update };
}
