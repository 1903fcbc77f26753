// The head of a description: its query and figures, and the ways to take it along.

import { h } from "../lib/dom.js";
import { counted, number, percent } from "../lib/format.js";
import { address } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { button, link, notes, queryText } from "./controls.js";
import { copyButtons, saveButton } from "./copying.js";

export function summary(description) {
  const { found, measured } = description;
  const [isEdited, isMarked] = [
    measured.query !== found.query,
    JSON.stringify(description.subset) !== description.searchedFor,
  ];
  const expected = !isEdited && !isMarked && found.expected;
  const figure = (label, name, written) =>
    h(
      "div.figure",
      h("dt", label),
      h("dd.value", written(measured[name])),
      expected &&
        h(
          "dd.quiet",
          { title: `95% interval: ${expected[`${name}_interval`].map(written).join(" to ")}` },
          `${written(expected[name])} on new documents`,
        ),
    );
  const others = measured.extra.length ? counted(measured.extra.length, "other") : "no others";
  const [work, outlet] = [new Work(), h("div.stack")];
  return h(
    "section.card.answer",
    { "aria-label": "The query", "data-key": "answer", tabindex: -1 },
    h(
      measured.query.length > 110 ? "div.headline.long" : "div.headline",
      { role: "status" },
      queryText(measured.query),
    ),
    h(
      "p.quiet",
      `Finds ${number(measured.found)} of the ${counted(measured.size, "known document")}, and ${others}, among ${number(found.documents)}.`,
    ),
    h(
      "dl.figures",
      figure("Precision", "precision", percent),
      figure("Recall", "recall", percent),
      figure("F1", "f1", (f1) => f1.toFixed(2)),
    ),
    notes([...description.chosen.notes, ...(isEdited ? measured.notes : found.notes)]),
    h(
      "div.row",
      isMarked &&
        h(
          "button.small.primary",
          { type: "button", onclick: () => description.searchAgain() },
          "Describe again with your marks",
        ),
      isEdited && button("Back to the proposed query", () => description.change(found.query)),
      copyButtons(measured.query, work, outlet),
      link("See the hits", address("search", { query: measured.query })),
      saveButton(description.subset, work, outlet, "Save the known as set"),
      button("Report", () => work.run("Writing the report", ({ call }) => saveReport(description, call))),
    ),
    work.element,
    outlet,
  );
}

async function saveReport(description, call) {
  const href = URL.createObjectURL(
    await call("views/report", { ...description.request, query: description.measured.query }),
  );
  h("a", { href, download: "askback-report.html" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
