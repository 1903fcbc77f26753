// Small pieces that all views share.

import { h, newId } from "../lib/dom.js";
import { message } from "../lib/messages.js";

export const button = (label, onclick, attributes = {}) =>
  h("button.small", { type: "button", onclick, ...attributes }, label);
export const link = (label, href) => h("a.button.small", { href }, label);
export const field = (label, control) => h("label.field", h("span", label), control);
export const tick = (label, input) => h("label.tick", input, label);
export const notes = (texts) =>
  texts?.length > 0 &&
  h(
    "ul.notes",
    [...new Set(texts)].map((text) => h("li", message(text))),
  );
export const heading = (title, text) => h("header.heading", h("h1", title), h("p", text));
export const blank = (title, ...rest) => h("div.blank", h("h2", title), rest);

export const swatch = (kind) => h("span.swatch", { style: { "--tone": `var(--${kind})` } });

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return h("form", { onsubmit: submit }, children);
}

export const select = (choices, attributes = {}) =>
  h(
    "select",
    attributes,
    Object.entries(choices).map(([value, label]) => h("option", { value }, label)),
  );

/** A view that is asked through a form of `rows`, and answers below it. */
export const viewFrame = (head, onsubmit, rows, work, result) =>
  h("div.stack", head, form(onsubmit, h("div.card", rows)), work.element, result);

/** Radio buttons in a row. Like an input, it has a `value`. */
export function segments(label, choices, onchange = () => {}) {
  const name = newId();
  const inputs = Object.keys(choices).map((value, place) =>
    h("input", { type: "radio", name, value, checked: !place, onchange }),
  );
  const labels = inputs.map((input) => h("label", input, h("span", choices[input.value])));
  return Object.defineProperty(
    h("div.segments", { role: "radiogroup", "aria-label": label }, labels),
    "value",
    {
      get: () => inputs.find((input) => input.checked).value,
      set: (value) => ((inputs.find((input) => input.value === value) ?? inputs[0]).checked = true),
    },
  );
}

export function table(headers, rows, numeric = []) {
  const cell = (tag) => (content, column) => h(numeric.includes(column) ? `${tag}.numeric` : tag, content);
  return h(
    "div.scrolls",
    h(
      "table",
      h("thead", h("tr", headers.map(cell("th")))),
      h(
        "tbody",
        rows.map((row) => h("tr", row.map(cell("td")))),
      ),
    ),
  );
}

/** A query, with its operators set back. */
export function queryText(query) {
  const pieces = query.split(/("(?:[^"\\]|\\.)*"|\b(?:AND|OR|NOT)\b|[()])/);
  return h(
    "code.query",
    pieces.map((piece) => (/^(AND|OR|NOT|[()])$/.test(piece) ? h("span.operator", piece) : piece)),
  );
}

let toastTimer;
export function toast(text) {
  const element = document.querySelector(".toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 2500);
}
