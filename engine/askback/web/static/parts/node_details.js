// What is said of the chosen node, beside the drawing.

import { h } from "../lib/dom.js";
import { number, shortened } from "../lib/format.js";
import { address } from "../lib/routes.js";
import { button, link, swatch } from "./controls.js";
import { openDocument } from "./hits.js";

const MOST_LINKS = 12;
const EDGE_NAMES = {
  SHARES: "shares documents with",
  OCCURS_IN: "occurs in",
  BROADER: "is a",
  SUBSET_OF: "subset of",
};

export function nodeDetails(node) {
  const properties = Object.entries({
    ...node.properties,
    documents: node.documents && number(node.documents),
  }).filter(([name, value]) => value && name !== "signal");
  return [
    h("h2.label", swatch(node.kind), node.kind),
    h(
      node.label.length > 60 ? "h3.long" : "h3",
      { "data-key": "name", tabindex: -1 },
      shortened(node.label, 400),
    ),
    properties.length > 0 &&
      h(
        "dl.properties",
        properties.map(([name, value]) => [h("dt", name), h("dd", { title: value }, shortened(value, 110))]),
      ),
  ];
}

/** The centre's own edges are the whole drawing, so only its relations are spelled out. */
export function links(key, graph) {
  const edges = [...graph.edges.values()].filter((edge) => [edge.source, edge.target].includes(key));
  const telling = edges.filter(
    (edge) => edge.type === "RELATED" || (key !== graph.centre && (edges.length <= 4 || edge.tree)),
  );
  const name = (end) => h("b", shortened(graph.nodes.get(end).label, 40));
  const verb = (edge) =>
    edge.type === "RELATED" ? edge.label : (EDGE_NAMES[edge.type] ?? edge.type.toLowerCase());
  const item = (edge) =>
    h(
      "li",
      name(edge.source),
      ` ${verb(edge)} `,
      name(edge.target),
      edge.evidence && h("blockquote", edge.evidence),
    );
  return (
    telling.length > 0 &&
    h("ul.links", { tabindex: 0, "aria-label": "Its edges" }, telling.slice(0, MOST_LINKS).map(item))
  );
}

export function actions(node) {
  if (node.document !== null)
    return button(node.kind === "document" ? "Read it" : "Read its document", () =>
      openDocument(node.document),
    );
  if (node.kind === "entity")
    return link("Centre on it", address("graph", { kind: "entity", name: node.id }));
  return ["term", "frame"].includes(node.kind) && link("Search", address("search", { query: node.label }));
}
