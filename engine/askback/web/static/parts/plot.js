// The alternatives: F1 against length or, for a search, recall against hits.

import { svg } from "../lib/dom.js";
import { counted, number, percent } from "../lib/format.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 210, 38, 16, 14, 40];

export function plot(alternatives, current, aimsAtRecall, pick) {
  const xOf = (each) => (aimsAtRecall ? each.hits : each.terms.length);
  const yOf = (each) => (aimsAtRecall ? each.recall : each.f1);
  const points = alternatives.toSorted((one, other) => xOf(one) - xOf(other) || yOf(one) - yOf(other));
  const stretch = aimsAtRecall ? Math.log1p : (value) => value;
  const [first, last] = [points[0], points.at(-1)].map((each) => stretch(xOf(each)));
  const floor = Math.min(0.8, Math.floor(5 * Math.min(...points.map(yOf)) - 0.01) / 5);
  const lowest = Math.max(0, floor);
  const x = (each) =>
    LEFT +
    12 +
    (WIDTH - LEFT - RIGHT - 24) * (last > first ? (stretch(xOf(each)) - first) / (last - first) : 0.5);
  const y = (value) => TOP + ((HEIGHT - TOP - BOTTOM) * (1 - value)) / (1 - lowest);

  const rules = [lowest, (lowest + 1) / 2, 1].map((value) => [
    svg("line.rule", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(value), y2: y(value) }),
    svg(
      "text",
      { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" },
      aimsAtRecall ? percent(value) : value.toFixed(1),
    ),
  ]);
  let labelled = -Infinity;
  const ticks = points.map((each) => {
    if (x(each) - labelled < (aimsAtRecall ? 44 : 18)) return null;
    labelled = x(each);
    return svg("text", { x: x(each), y: HEIGHT - BOTTOM + 18, "text-anchor": "middle" }, number(xOf(each)));
  });

  const stop = Math.max(
    0,
    points.findIndex((each) => each.query === current),
  );
  const dots = points.map((each, place) => {
    const figures = `${counted(each.terms.length, "term")}, ${counted(each.hits, "hit")}, recall ${percent(each.recall)}, F1 ${each.f1.toFixed(2)}`;
    const onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Enter: 0, " ": 0 }[event.key];
      if (step === undefined) return;
      event.preventDefault();
      dots[place + step]?.focus();
      if (points[place + step]) pick(points[place + step].query);
    };
    const attributes = {
      role: "radio",
      "aria-checked": each.query === current,
      "aria-label": figures,
      "data-key": `point ${place}`,
    };
    return svg(
      "g.point",
      { ...attributes, tabindex: place === stop ? 0 : -1, onclick: () => pick(each.query), onkeydown },
      svg("title", `${each.query}\n${figures}`),
      svg("circle.target", { cx: x(each), cy: y(yOf(each)), r: 12 }),
      svg("circle.dot", { cx: x(each), cy: y(yOf(each)), r: 5 }),
    );
  });

  return svg(
    "svg.plot",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "radiogroup", "aria-label": "Alternative queries" },
    rules,
    ticks,
    svg(
      "text",
      { x: (LEFT + WIDTH - RIGHT) / 2, y: HEIGHT - 4, "text-anchor": "middle" },
      aimsAtRecall ? "hits" : "terms",
    ),
    svg("polyline", { points: points.map((each) => `${x(each)},${y(yOf(each))}`).join(" ") }),
    dots,
  );
}
