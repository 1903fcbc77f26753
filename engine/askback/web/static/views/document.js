// One document, in a panel over the current view. It has an entry in the history, so Back closes it.

import { fill, h } from "../lib/dom.js";
import { shortened } from "../lib/format.js";
import { address } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { annotatedText, frameChips } from "../parts/annotated_text.js";
import { button, link, notes } from "../parts/controls.js";
import { rankedItem } from "../parts/hits.js";

const BARE_AFTER = 150; // milliseconds

export function documentPanel() {
  const [top, article, below, similar] = [h("div.row"), h("article.stack"), h("div.stack"), h("div")];
  const [work, comparing] = [new Work(), new Work()];
  let shown = null; // the id, until the panel is asked to close
  const leave = () => {
    if (shown !== null) history.back();
    shown = null;
  };
  const close = button("Close", leave, { autofocus: true });
  const element = h(
    "dialog.panel",
    {
      "aria-label": "Document",
      oncancel: (event) => (event.preventDefault(), leave()),
      onclick: (event) => {
        const link = event.target.closest("a");
        if (link?.hash === location.hash) event.preventDefault(); // that view lies behind the panel
        if (event.target === element || event.defaultPrevented) leave();
      },
    },
    h("div.stack", h("div.row.apart", top, close), article, work.element, below, comparing.element, similar),
  );

  function draw(marks) {
    const frames = h("div.frames", { role: "status" });
    const choose = (sentence, chosen) => {
      for (const each of article.querySelectorAll(".sentence"))
        each.setAttribute("aria-pressed", String(each === chosen));
      fill(
        frames,
        h("h3.label", "Frames of the chosen sentence"),
        h("div.row", sentence.frames.length ? frameChips(sentence, chosen) : h("span.quiet", "It has none.")),
      );
    };
    const key = (look, label, list) => list.length > 0 && h(look, label);
    fill(
      article,
      h("h2", marks.document.title ? annotatedText(marks, "title", choose) : "Without a title"),
      h("p.prose", annotatedText(marks, "text", choose)),
      h(
        "div.row.legend",
        key("mark.match", "match", marks.matches),
        key("span.mention", "entity", marks.mentions),
        key("span.ellipsis", "ellipsis", marks.ellipses),
        key("span.framed.sample", "word of a frame", marks.sentences),
      ),
      frames,
    );
    (article.querySelector(".prose .sentence") ?? article.querySelector(".sentence"))?.click();
    const entities = [...new Map(marks.mentions.map((mention) => [mention.entity, mention])).values()];
    const chips = (title, list) => list.length > 0 && [h("h3.label", title), h("div.row", list)];
    const chip = (look, label, name, title) =>
      h(look, { href: address("graph", { kind: "entity", name }), title }, label);
    const fields = Object.entries(marks.document.fields).map(([name, value]) => [
      h("dt", name),
      h("dd", shortened([value].flat().join("; "), 600)),
    ]);
    fill(
      below,
      chips(
        "Entities",
        entities.map((each) =>
          marks.stored
            ? chip("a.chip.mention", each.name, each.entity, each.kind)
            : h("span.chip.mention", { title: each.kind }, each.name),
        ),
      ),
      chips(
        "Tags",
        marks.document.tags.map((tag) => chip("a.chip", tag, tag)),
      ),
      fields.length > 0 && h("details", h("summary", "Fields"), h("dl.properties", fields)),
      notes(marks.notes),
    );
  }

  function read({ id, query }) {
    const findSimilar = () =>
      comparing.run("Comparing", async ({ call }) => {
        const { hits } = await call("similar", { subset: [id], limit: 5 });
        fill(
          similar,
          h("h3.label", "Similar documents"),
          hits.length ? h("ol.hits", hits.map(rankedItem)) : h("p.quiet", "No other shares a word with it."),
        );
        similar.querySelector("button")?.focus();
      });
    comparing.stop();
    [article, below, similar].forEach((part) => fill(part));
    fill(
      top,
      h("span.id", id),
      link("Graph", address("graph", { kind: "document", name: id })),
      button("Similar", findSimilar),
    );
    work.run("Analysing", async ({ call }) => {
      // Where the parser takes its time, the bare text comes first.
      let isDone = false;
      const showBare = async () => {
        const marks = await call("views/document", { id, query, analyse: false }).catch(() => null);
        if (marks && !isDone) draw(marks);
      };
      const timer = setTimeout(showBare, BARE_AFTER);
      try {
        draw(await call("views/document", { id, query }));
      } finally {
        isDone = true;
        clearTimeout(timer);
      }
    });
    // Last, for it lays the page out, and the server can work meanwhile.
    if (element.open) close.focus();
    else element.showModal();
  }

  /** Shows the document of the history's present entry, or none. */
  function follow() {
    const wanted = history.state?.document;
    if (!wanted) {
      [work, comparing].forEach((each) => each.stop());
      element.close();
    } else if (wanted.id !== shown) read(wanted);
    shown = wanted?.id ?? null;
  }

  function open(document) {
    history[element.open ? "replaceState" : "pushState"]({ document }, "");
    follow();
  }

  addEventListener("popstate", follow);
  return { element, open, follow };
}
