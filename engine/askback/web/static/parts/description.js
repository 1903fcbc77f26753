// A description that can be worked on: its query, figures, diagram, alternatives and disagreements.

import { fill, h, refill } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { recall, remember } from "../lib/session.js";
import { summary } from "./description_summary.js";
import { diagram } from "./diagram.js";
import { disagreements } from "./judging.js";
import { plot } from "./plot.js";
import { openTermMenu } from "./term_menu.js";

export class Description {
  /**
   * `chosen` has the subset, its label and notes. `work` is where searching and measuring show.
   * The user's changes are remembered under `key`.
   */
  constructor(chosen, options, work, key) {
    Object.assign(this, { chosen, options, work, key, keep: [], ban: [], marks: new Map() });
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

  /** Goes on from where the user left this description, if there were changes. */
  start(call) {
    const { keep = [], ban = [], marks, query } = recall(this.key) ?? {};
    this.marks = new Map(marks);
    return this.search(call, { keep, ban }, query);
  }

  rememberChanges() {
    const { keep, ban, marks, found, measured } = this;
    const isChanged = keep.length || ban.length || marks.size || measured.query !== found.query;
    remember(this.key, isChanged && { keep, ban, marks: [...marks], query: measured.query });
  }

  /** Terms count as kept or banned only once the search with them has worked. */
  async search(call, terms = {}, query = null) {
    const found = await call("describe", { ...this.request, ...terms });
    const measured = await this.measure(call, query ?? found.query);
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
    this.rememberChanges();
    const { found, measured } = this;
    const aimsAtRecall = found.goal === "search" || found.examples;
    const blocks = diagram(measured.tree, measured.size, this.keep, (block, anchor) =>
      this.chooseTerm(block, anchor),
    );
    refill(
      this.top,
      summary(this),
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
}
