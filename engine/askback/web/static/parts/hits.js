// Documents in a list.

import { h } from "../lib/dom.js";
import { Work } from "../lib/work.js";
import { button, notes } from "./controls.js";
import { marked } from "./marked_text.js";

const AT_ONCE = 8;

/** Opens a document over the current view. */
export const openDocument = (id, query) =>
  dispatchEvent(new CustomEvent("opendocument", { detail: { id, query } }));

export const documentLink = (id, label, query) =>
  h("button.link", { type: "button", onclick: () => openDocument(id, query) }, label);

export function hitItem(hit, query, ...controls) {
  const title = hit.title.text ? marked(hit.title.text, hit.title.marks) : `Document ${hit.id}`;
  return h(
    "li.hit",
    h("h3", documentLink(hit.id, title, query)),
    hit.snippet.text && h("p", marked(hit.snippet.text, hit.snippet.marks)),
    notes(hit.reasons),
    h("div.row", h("span.id", hit.id), controls),
  );
}

/** A hit of `rank` or `similar`. */
export function rankedItem(hit) {
  const excerpts = {
    id: hit.id,
    title: { text: hit.title, marks: hit.title_marks },
    snippet: { text: hit.snippet, marks: hit.marks },
  };
  return hitItem(excerpts, null, h("span.id", `score ${hit.score.toFixed(2)}`));
}

/** Reads the documents a few at a time. `controls(id)` gives what stands under each. */
export function documentList(ids, query, controls = () => null) {
  const [list, work] = [h("ol.hits"), new Work()];
  const load = () =>
    work.run("Reading", async ({ call }) => {
      const start = list.children.length;
      const hits = await call("views/excerpts", {
        ids: ids.slice(start, start + (start ? 3 * AT_ONCE : AT_ONCE)),
        query,
      });
      appendHits(
        list,
        hits.map((hit) => hitItem(hit, query, controls(hit.id))),
        more,
        ids.length,
      );
    });
  const more = button("Show more", load, { hidden: true });
  if (ids.length) load();
  return h("div", list, work.element, more);
}

/** The keyboard goes on from the first new one. */
export function appendHits(list, items, more, total) {
  const isAsked = document.activeElement === more;
  list.append(...items);
  if (isAsked) items[0]?.querySelector("button").focus();
  more.hidden = !items.length || list.children.length >= total;
}
