// Makes elements. A string only ever becomes a text node, so no title can become markup.

function build(element, classes, rest) {
  const isAttributes = rest[0]?.constructor === Object;
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(isAttributes ? rest[0] : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, isAttributes ? rest.slice(1) : rest);
}

/** h("p.note", {title: "…"}, child, [children]). Children that are null, false or "" are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Fills an element anew, and keeps the keyboard on the control with the same data-key, or near it. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (focused) {
    const keyed = [...element.querySelectorAll("[data-key]")];
    (keyed.find((each) => each.dataset.key === focused.dataset.key) ?? keyed[0])?.focus({
      preventScroll: true,
    });
  }
}

let ids = 0;
export const newId = () => `id${ids++}`;
