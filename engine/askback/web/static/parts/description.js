// A description that can be worked on: its query, figures, diagram, alternatives and disagreements.

import { fill, h, refill } from "../lib/dom.js";
import { counted, number, percent } from "../lib/format.js";
import { address } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { button, link, notes, queryText } from "./controls.js";
import { copyButtons, saveButton } from "./copying.js";
import { diagram } from "./diagram.js";
import { disagreements } from "./judging.js";
import { plot } from "./plot.js";
import { openTermMenu } from "./term_menu.js";

export class Description {
  /** `chosen` has the subset, its label and notes. `work` is where searching and measuring show. */
  constructor(chosen, options, work) {
    Object.assign(this, { chosen, options, work, keep: [], ban: [], marks: new Map() });
    this.top = h("div.stack");
    this.lists = h("div.halves");
    this.element = h("div.stack", this.top, this.lists);
  }

  get subset() {
    const marked = (wanted) =>
      [...this.marks].filter(([, isRelevant]) => isRelevant === wanted).map(([id]) => id);
    return this.marks.size
      ? { of: this.chosen.subset, relevant: marked(true), irrelevant: marked(false) }
      : this.chosen.subset;
  }

  get request() {
    return { ...this.options, subset: this.subset, keep: this.keep, ban: this.ban };
  }

  /** Terms count as kept or banned only once the search with them has worked. */
  async search(call, terms = {}) {
    const found = await call("describe", { ...this.request, ...terms });
    const measured = await this.measure(call, found.query);
    Object.assign(this, terms, { found, measured, searchedFor: JSON.stringify(this.subset) });
    this.render(true);
  }

  measure(call, query) {
    return call("views/diagram", { query, subset: this.subset, within: this.options.within });
  }

  searchAgain(terms) {
    this.work.run("Searching for the query", ({ call }) => this.search(call, terms));
  }

  change(query) {
    this.work.run("Measuring", async ({ call }) => {
      const isAnother = query !== this.measured.query;
      this.measured = await this.measure(call, query);
      this.render(isAnother);
    });
  }

  chooseTerm(block, anchor) {
    const others = (terms) => terms.filter((term) => term !== block.text && term !== block.keep);
    openTermMenu(
      block,
      anchor,
      { ...this.request, query: this.measured.query },
      {
        keep: () =>
          this.searchAgain({
            keep: this.keep.includes(block.keep) ? others(this.keep) : [...this.keep, block.keep],
          }),
        ban: () => this.searchAgain({ keep: others(this.keep), ban: [...others(this.ban), block.text] }),
        change: (query) => this.change(query),
      },
    );
  }

  render(withLists) {
    const { found, measured } = this;
    const aimsAtRecall = found.goal === "search" || found.examples;
    const blocks = diagram(measured.tree, measured.size, this.keep, (block, anchor) =>
      this.chooseTerm(block, anchor),
    );
    refill(
      this.top,
      this.summary(),
      h(
        "div.workbench",
        h(
          "section.card",
          { "aria-label": "Blocks" },
          h("h2", "Blocks"),
          h("p.quiet", "Choose a term to keep, ban or swap it."),
          blocks,
          this.constraints(),
        ),
        found.alternatives.length > 0 &&
          h(
            "section.card",
            h("h2", aimsAtRecall ? "Recall against hits" : "F1 against length"),
            h(
              "p.quiet",
              found.alternatives.length > 1
                ? "Choose a point to try that query."
                : "No other length does better.",
            ),
            plot(found.alternatives, measured.query, aimsAtRecall, (query) => this.change(query)),
          ),
      ),
    );
    if (withLists)
      fill(
        this.lists,
        disagreements(measured, this.marks, () => this.change(this.measured.query)),
      );
  }

  summary() {
    const { found, measured } = this;
    const [isEdited, isMarked] = [
      measured.query !== found.query,
      JSON.stringify(this.subset) !== this.searchedFor,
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
      notes([...this.chosen.notes, ...(isEdited ? measured.notes : found.notes)]),
      h(
        "div.row",
        isMarked &&
          h(
            "button.small.primary",
            { type: "button", onclick: () => this.searchAgain() },
            "Describe again with your marks",
          ),
        isEdited && button("Back to the proposed query", () => this.change(found.query)),
        copyButtons(measured.query, work, outlet),
        link("See the hits", address("search", { query: measured.query })),
        saveButton(this.subset, work, outlet, "Save the known as set"),
        button("Report", () => work.run("Writing the report", ({ call }) => this.saveReport(call))),
      ),
      work.element,
      outlet,
    );
  }

  constraints() {
    const chips = (name, label) =>
      this[name].map((term) => {
        const onclick = () => this.searchAgain({ [name]: this[name].filter((other) => other !== term) });
        return h(
          `button.chip.${name}`,
          { type: "button", onclick, "aria-label": `${label}: ${term}. Undo` },
          `${label}: `,
          h("code", term),
          " ×",
        );
      });
    const forget = () => {
      this.marks.clear();
      this.searchAgain();
    };
    const marked = `Marked: ${counted(this.marks.size, "document")}`;
    return h(
      "div.row",
      chips("keep", "Kept"),
      chips("ban", "Banned"),
      this.marks.size > 0 &&
        h("button.chip", { type: "button", onclick: forget, "aria-label": `${marked}. Undo` }, `${marked} ×`),
    );
  }

  async saveReport(call) {
    const href = URL.createObjectURL(
      await call("views/report", { ...this.request, query: this.measured.query }),
    );
    h("a", { href, download: "askback-report.html" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
