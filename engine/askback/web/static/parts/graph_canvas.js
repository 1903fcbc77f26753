// The drawing of a graph, on Cytoscape.js. It paints on a canvas, so a label can only be text.

import cytoscape from "../vendor/cytoscape.min.js";
import { number, shortened } from "../lib/format.js";
import { leadingEdges, treeLayout } from "./tree_layout.js";

const KINDS = ["subset", "term", "entity", "document", "sentence", "mention", "frame"];
const [FONT_SIZE, PADDING, SMALLEST_ZOOM, NARROW] = [13, 16, 0.62, 560];
const ruler = document.createElement("canvas").getContext("2d");

export class GraphCanvas {
  constructor(container, choose) {
    this.container = container;
    this.cy = cytoscape({
      container,
      minZoom: 0.1,
      maxZoom: 2.5,
      boxSelectionEnabled: false,
      autounselectify: true,
      style: this.style(),
    });
    this.cy.on("tap", "node", (event) => choose(event.target.id()));
    this.cy.on(
      "mouseover mouseout",
      "node",
      (event) => (container.style.cursor = event.type === "mouseover" ? "pointer" : ""),
    );
    // The wheel scrolls the page, and zooms only with Ctrl, which a pinch sets too.
    container.parentElement.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), {
      capture: true,
      passive: true,
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.cy.style(this.style()));
    // A hidden view has no width, and comes back as it was.
    new ResizeObserver(() => {
      if (![0, this.width].includes(container.clientWidth)) this.redraw?.();
    }).observe(container);
  }

  style() {
    const computed = getComputedStyle(document.documentElement);
    const colour = (name) => computed.getPropertyValue(`--${name}`).trim();
    const font = { "font-family": computed.fontFamily.replaceAll('"', ""), "font-size": FONT_SIZE };
    const rule = (selector, style) => ({ selector, style });
    const stroke = (name) => ({ "line-color": colour(name), "target-arrow-color": colour(name) });
    return [
      rule("node", {
        ...font,
        label: "data(label)",
        width: "data(width)",
        height: 24,
        shape: "round-rectangle",
        color: colour("ink"),
        "text-valign": "center",
        "border-width": 1,
        "overlay-opacity": 0,
      }),
      ...KINDS.map((kind) =>
        rule(`node.${kind}`, { "background-color": colour(`${kind}-fill`), "border-color": colour(kind) }),
      ),
      rule("node.chosen", { "border-width": 2.5 }),
      rule("edge", {
        ...stroke("edge"),
        width: 1.2,
        "curve-style": "straight",
        "source-endpoint": "data(from)",
        "target-endpoint": "data(to)",
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.7,
        events: "no",
      }),
      rule("edge.SHARES, edge.OCCURS_IN", { "target-arrow-shape": "none", opacity: 0.6 }),
      rule("edge.RELATED, edge.tree", { ...stroke("accent"), width: 1.8 }),
      rule("edge.beside-tree", { "line-style": "dashed", opacity: 0.6, width: 1 }),
      rule("edge.beside-tree.near", { opacity: 1 }),
    ];
  }

  /** Draws these nodes and edges. `anchor` is the key of a node that stays where it is on the screen. */
  draw(centre, nodes, edges, anchor = null) {
    const { cy, container } = this;
    this.width = container.clientWidth;
    this.redraw = () => {
      const chosen = cy.nodes(".chosen").id();
      this.draw(centre, nodes, edges);
      if (chosen) this.choose(chosen);
    };
    const isNarrow = this.width < NARROW;
    const before = anchor && { ...cy.getElementById(anchor).renderedPosition() };
    const known = new Set(cy.nodes().map((node) => node.id()));
    const leading = leadingEdges(nodes, edges);
    ruler.font = `${FONT_SIZE}px ${getComputedStyle(container).fontFamily}`;
    const boxes = nodes.map((node) => {
      const most = isNarrow ? (node.key === centre ? 12 : 22) : node.key === centre ? 24 : 30;
      const edge = leading.find(
        (each) => each.label && each.type !== "SUBSET_OF" && [each.source, each.target].includes(node.key),
      );
      const note = node.documents === null ? node.key !== centre && edge?.label : number(node.documents);
      const label =
        shortened(node.label.replace(/\s+/g, " "), most) + (note ? ` · ${shortened(note, 18)}` : "");
      return { key: node.key, kind: node.kind, label, width: ruler.measureText(label).width + 18 };
    });
    const [oneSided, twoSided] = [false, true].map((bothSides) =>
      treeLayout(centre, boxes, leading, bothSides),
    );
    const scale = ({ width, height }) =>
      Math.min(1, container.clientWidth / width, container.clientHeight / height);
    // The edges of a subset graph would cross the centre. And a graph keeps its shape while it grows.
    if (!anchor)
      this.hasTwoSides =
        !isNarrow &&
        edges.every((edge) => edge.tree === null) &&
        nodes.length > 8 &&
        scale(twoSided) >= 0.95 * scale(oneSided);
    const { places } = this.hasTwoSides ? twoSided : oneSided;
    const side = (one, other) => (places.get(one).x < places.get(other).x ? "50% 0%" : "-50% 0%");
    if (cy.width() !== container.clientWidth || cy.height() !== container.clientHeight) cy.resize();
    cy.batch(() => {
      cy.elements().remove();
      cy.add(
        boxes.map(({ key, kind, label }) => {
          const { x, y, width } = places.get(key);
          return { data: { id: key, label, width }, classes: kind, position: { x, y } };
        }),
      );
      cy.add(
        edges.map(({ source, target, type, tree }) => ({
          data: { source, target, from: side(source, target), to: side(target, source) },
          classes: [type, ...(tree === null ? [] : [tree ? "tree" : "beside-tree"])],
        })),
      );
    });
    if (!anchor) return this.fit(SMALLEST_ZOOM);
    const after = cy.getElementById(anchor).renderedPosition();
    cy.panBy({ x: before.x - after.x, y: before.y - after.y });
    const opened = cy.nodes().filter((node) => node.id() === anchor || !known.has(node.id()));
    const { w, h } = opened.renderedBoundingBox();
    const room = Math.min(1, (cy.width() - 2 * PADDING) / w, (cy.height() - 2 * PADDING) / h);
    this.zoom(Math.max(room, Math.min(1, SMALLEST_ZOOM / cy.zoom())));
    this.bringIntoSight(opened);
  }

  choose(key) {
    const node = this.cy.getElementById(key);
    this.cy.elements().removeClass("chosen near");
    node.addClass("chosen").connectedEdges().addClass("near");
    this.bringIntoSight(node);
  }

  bringIntoSight(nodes) {
    const { x1, x2, y1, y2 } = nodes.renderedBoundingBox();
    this.cy.panBy({ x: overhang(x1, x2, this.cy.width()), y: overhang(y1, y2, this.cy.height()) });
  }

  fit(smallest = 0) {
    this.cy.fit(undefined, PADDING);
    const zoom = this.cy.zoom();
    this.zoom(Math.min(1.1, Math.max(smallest, zoom)) / zoom);
  }

  zoom(factor) {
    this.cy.zoom({
      level: this.cy.zoom() * factor,
      renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 },
    });
  }
}

function overhang(start, end, room) {
  const margin = PADDING / 2;
  if (end - start > room - 2 * margin) return 0;
  return start < margin ? margin - start : Math.min(0, room - margin - end);
}
