// A title or text with its matches, entities, ellipses and the words of its frames marked.

import { h } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { address } from "../lib/routes.js";
import { pieces } from "./marked_text.js";

/** `choose(sentence, element)` is called for the sentence that is clicked, or entered from the keyboard. */
export function annotatedText(marks, field, choose) {
  const characters = [...marks.document[field]];
  const own = (list, role) => list.filter((span) => span.field === field).map((span) => ({ ...span, role }));
  const spans = [
    ...own(marks.matches, "match"),
    ...own(marks.mentions, "mention"),
    ...own(marks.ellipses, "ellipsis"),
  ];

  function piece({ start, end, text, spans: covering }) {
    const first = (role) => covering.find((span) => span.role === role);
    const mention = first("mention");
    const classes = [...new Set(covering.map((span) => `.${span.role}`))].join("");
    const title = mention && `${mention.name} (${mention.kind}), ${percent(mention.confidence)} sure`;
    const ended = covering.filter((span) => span.role === "ellipsis" && span.end === end);
    return [
      covering.length
        ? h(`${first("match") ? "mark" : "span"}${classes}`, { title, "data-start": start }, text)
        : text,
      ended.map((ellipsis) =>
        h("span.resolved", { title: ellipsis.expression }, ellipsis.expansions.join(" · ")),
      ),
    ];
  }

  const parts = [];
  let done = 0;
  for (const sentence of marks.sentences.filter((each) => each.field === field)) {
    const words = sentence.frames.flatMap((frame) =>
      frame.words.map(([start, end]) => ({ start, end, role: "framed" })),
    );
    const open = (event) => choose(sentence, event.currentTarget);
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open(event));
    parts.push(
      pieces(characters, spans, done, sentence.start).map(piece),
      h(
        "span.sentence",
        { role: "button", tabindex: 0, onclick: open, onkeydown },
        pieces(characters, [...spans, ...words], sentence.start, sentence.end).map(piece),
      ),
    );
    done = sentence.end;
  }
  return [parts, pieces(characters, spans, done).map(piece)];
}

/** A sentence's frames. Pointing at one lights up its two words in the sentence's `element`. */
export function frameChips(sentence, element) {
  const light = (words) => () => {
    for (const word of element.querySelectorAll(".framed")) {
      word.classList.toggle(
        "lit",
        words.some(([start, end]) => start <= word.dataset.start && word.dataset.start < end),
      );
    }
  };
  return sentence.frames.map(({ query, words }) =>
    h(
      "a.chip.frame",
      {
        href: address("search", { query }),
        onmouseenter: light(words),
        onfocus: light(words),
        onmouseleave: light([]),
        onblur: light([]),
      },
      query,
    ),
  );
}
