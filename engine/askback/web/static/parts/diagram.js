// A query as blocks: those in a row are joined by AND, and those stacked in a frame by OR.

import { h } from "../lib/dom.js";
import { counted, number } from "../lib/format.js";

const LONG_STACK = 6;

/** `known` is the subset's size, `kept` the terms to pin, and `choose(block, element)` opens a term's menu. */
export function diagram(tree, known, kept, choose) {
  const figures = (block) =>
    h("span.block-figures", `${counted(block.hits, "hit")} · ${number(block.known)} known`);

  function term(block) {
    const attributes = {
      type: "button",
      "data-key": `term ${block.place}`,
      "aria-haspopup": "dialog",
      style: { "--share": block.known / Math.max(known, 1) },
      onclick: (event) => choose(block, event.currentTarget),
    };
    return h(
      "button.term",
      attributes,
      h("span.term-text", block.text, kept.includes(block.keep) && h("span.badge", "kept")),
      figures(block),
    );
  }

  function group(block) {
    if (!block.operator) return term(block);
    const kind = block.operator.toLowerCase();
    const isLong =
      kind === "or" && block.parts.length > LONG_STACK && block.parts.every((part) => !part.operator);
    const joint = (place) => (kind === "not" || (place > 0 && !isLong)) && h("span.joint", block.operator);
    const parts = block.parts.map((part, place) => h("div.part", joint(place), group(part)));
    return h(
      `div.block.${kind}${isLong ? ".long" : ""}`,
      { role: "group", "aria-label": { and: "All of", or: "Any of", not: "None of" }[kind] },
      isLong && h("span.joint", "ANY OF THESE"),
      h("div.parts", parts),
      block !== tree && kind !== "not" && figures(block),
    );
  }

  return h("div.diagram", group(tree));
}
