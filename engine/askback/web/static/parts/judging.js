// The documents on which query and subset disagree, and the user's marks on them.

import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { documentList } from "./hits.js";

/**
 * `marks` maps ids to whether they are relevant. A marked document stays in its list until the query changes,
 * so that nothing jumps and a mark can be taken back.
 */
export function disagreements(measured, marks, onmark) {
  function controls(id) {
    const buttons = [true, false].map((isRelevant) => {
      const onclick = () => {
        if (marks.get(id) === isRelevant) marks.delete(id);
        else marks.set(id, isRelevant);
        buttons.forEach((each, place) => each.setAttribute("aria-pressed", String(marks.get(id) === !place)));
        onmark();
      };
      return h(
        "button.small",
        { type: "button", "aria-pressed": marks.get(id) === isRelevant, onclick },
        isRelevant ? "Relevant" : "Not relevant",
      );
    });
    return h("span.joined.last", buttons);
  }

  const column = (title, ids, meaning, none) =>
    h(
      "section.card",
      { "aria-label": title },
      h("h2", title, h("span.count", number(ids.length))),
      h("p.quiet", ids.length ? meaning : none),
      documentList(ids, measured.query, controls),
    );
  return [
    column(
      "Missed",
      measured.missed,
      "Known documents that the query does not find.",
      "The query finds every known document.",
    ),
    column(
      "Extra",
      measured.extra,
      "Hits that are not among the known documents.",
      "The query finds nothing else.",
    ),
  ];
}
