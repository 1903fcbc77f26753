// A graph that grows as its nodes are chosen, in the drawing or in the list beside it.

import { fill, h, refill } from "../lib/dom.js";
import { counted, number } from "../lib/format.js";
import { Work } from "../lib/work.js";
import { button, notes, swatch } from "./controls.js";
import { cypherPanel } from "./copying.js";
import { GraphCanvas } from "./graph_canvas.js";
import { actions, links, nodeDetails } from "./node_details.js";

const MOST_NODES = 500;
const FIRST_NEIGHBOURS = 8;
const EXPANDS = ["entity", "term", "document", "sentence", "frame"];

export class GraphExplorer {
  constructor() {
    this.work = new Work();
    this.added = h("span.quiet");
    [this.stage, this.status, this.legend] = [
      h("div.stage-area", { role: "img" }),
      h("div.row"),
      h("div.row.legend"),
    ];
    [this.details, this.list, this.cypher] = [
      h("div.stack.node-details"),
      h("ul.node-list", { "aria-label": "Nodes", onkeydown: moveInList }),
      h("div.stack"),
    ];
    const zoom = h(
      "span.joined",
      button("−", () => this.canvas.zoom(1 / 1.3), { "aria-label": "Zoom out" }),
      button("+", () => this.canvas.zoom(1.3), { "aria-label": "Zoom in" }),
      button("Fit", () => this.canvas.fit()),
    );
    this.element = h(
      "div.with-side",
      h("section.card", h("div.row.apart", this.status, zoom), this.stage, this.legend, this.cypher),
      h("aside.card", { "aria-label": "The chosen node" }, this.details, this.work.element, this.list),
    );
  }

  /** The element must be on the page. `more()` asks for a larger drawing. */
  show(graph, more) {
    this.canvas ??= new GraphCanvas(this.stage, (key) => this.choose(key));
    this.work.stop();
    Object.assign(this, {
      centre: graph.centre,
      nodes: new Map(),
      edges: new Map(),
      expansions: new Map([[graph.centre, graph]]),
    });
    const isCut = graph.shown < graph.total;
    fill(
      this.status,
      h(
        "h2",
        { role: "status" },
        `Showing ${isCut ? `${number(graph.shown)} of` : "all"} ${counted(graph.total, "node")}`,
        h("span.quiet.aside", " besides the centre"),
      ),
      this.added,
      isCut && more && button("Show more", more),
    );
    this.first = graph.nodes.length;
    this.add(graph, null);
    this.inspect(graph.centre);
  }

  add(graph, anchor) {
    for (const node of graph.nodes) {
      const known = this.nodes.get(node.key);
      if (known) known.properties = { ...node.properties, ...known.properties };
      else if (this.nodes.size <= MOST_NODES) this.nodes.set(node.key, node);
    }
    for (const edge of graph.edges.filter(
      ({ source, target }) => this.nodes.has(source) && this.nodes.has(target),
    )) {
      const ends = edge.type === "SHARES" ? [edge.source, edge.target].sort() : [edge.source, edge.target];
      this.edges.set(JSON.stringify([...ends, edge.type, edge.label]), edge);
    }
    const [nodes, edges] = [[...this.nodes.values()], [...this.edges.values()]];
    this.added.textContent =
      nodes.length > this.first ? `and ${number(nodes.length - this.first)} that you opened` : "";
    this.canvas.draw(this.centre, nodes, edges, anchor);
    this.stage.setAttribute(
      "aria-label",
      `A graph of ${counted(nodes.length, "node")}. The list of nodes follows it.`,
    );
    const key = (look, label) => h("span.key", h(`span.swatch.${look}`), label);
    fill(
      this.legend,
      [...new Set(nodes.map((node) => node.kind))].map((kind) => h("span.key", swatch(kind), kind)),
      edges.some((edge) => edge.tree) && key("line", "spanning tree"),
      edges.some((edge) => edge.tree === false) && key("dashes", "other subset edge"),
      edges.some((edge) => edge.type === "RELATED") && key("line", "relation"),
      edges.some((edge) => edge.type === "SHARES") && h("span.key", "a number counts shared documents"),
    );
  }

  choose(key) {
    this.inspect(key);
    this.work.stop();
    if (!this.expansions.has(key) && EXPANDS.includes(this.nodes.get(key).kind))
      this.expand(key, FIRST_NEIGHBOURS);
  }

  expand(key, limit) {
    this.work.run("Expanding", async ({ call }) => {
      const graph = await call("views/expand", { node: key, limit });
      this.expansions.set(key, { ...graph, limit });
      this.add(graph, key);
      this.inspect(key);
    });
  }

  inspect(key) {
    const [node, graph] = [this.nodes.get(key), this.expansions.get(key)];
    const isFull = this.nodes.size > MOST_NODES;
    this.canvas.choose(key);
    refill(
      this.details,
      nodeDetails(node),
      links(key, this),
      graph?.limit &&
        h(
          "p.quiet",
          { role: "status" },
          `Showing ${number(graph.shown)} of its ${counted(graph.total, "neighbour")}.`,
        ),
      isFull && h("p.quiet", `The drawing is full at ${MOST_NODES} nodes, and takes no more.`),
      h(
        "div.row",
        graph?.limit &&
          graph.shown < graph.total &&
          !isFull &&
          button("More neighbours", () => this.expand(key, Math.min(2 * graph.limit, 128)), {
            "data-key": "more",
          }),
        actions(node),
      ),
    );
    const item = (each) =>
      h(
        "button",
        {
          type: "button",
          "data-key": each.key,
          "aria-current": each === node,
          tabindex: each === node ? 0 : -1,
          onclick: () => this.choose(each.key),
        },
        swatch(each.kind),
        h("span", each.label),
      );
    refill(
      this.list,
      [...this.nodes.values()].map((each) => h("li", item(each))),
    );
    if (graph) {
      const wasOpen = this.cypher.querySelector("details")?.open;
      fill(this.cypher, notes(graph.notes), Object.assign(cypherPanel(graph.cypher), { open: wasOpen }));
    }
  }
}

function moveInList(event) {
  const item = event.target.closest("li");
  const next = {
    ArrowDown: item?.nextSibling,
    ArrowUp: item?.previousSibling,
    Home: this.firstChild,
    End: this.lastChild,
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.firstChild.focus();
}
