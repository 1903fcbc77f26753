// Text with stretches marked. Offsets count characters, as the server's do.

import { h } from "../lib/dom.js";

/** The pieces of `text` between `from` and `to`, cut at the edges of `spans`, each with the spans that cover it. */
export function pieces(characters, spans, from = 0, to = characters.length) {
  const near = spans.filter((span) => span.start < to && span.end > from);
  const cuts = new Set([
    from,
    to,
    ...near.flatMap((span) => [Math.max(from, span.start), Math.min(to, span.end)]),
  ]);
  const edges = [...cuts].sort((one, other) => one - other);
  return edges.slice(1).map((end, place) => {
    const start = edges[place];
    return {
      start,
      end,
      text: characters.slice(start, end).join(""),
      spans: near.filter((span) => span.start <= start && span.end >= end),
    };
  });
}

export function marked(text, marks = []) {
  const spans = marks.map(([start, end]) => ({ start, end }));
  return pieces([...text], spans).map((piece) => (piece.spans.length ? h("mark", piece.text) : piece.text));
}
