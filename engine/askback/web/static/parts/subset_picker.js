// Which documents: a query, a saved set, pasted ids or a file.

import { Failure } from "../lib/api.js";
import { followCorpus } from "../lib/corpus.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { failureNote } from "../lib/messages.js";
import { hold, subsetIn } from "../lib/routes.js";
import { button, segments } from "./controls.js";
import { QueryBox } from "./query_box.js";

/** For an address that names a list of ids which this tab does not have. */
export const lostList = (parameters) =>
  parameters.given &&
  failureNote({ message: "this list of documents was given in another tab", fix: "give it again here" });

export class SubsetPicker {
  /** `label` names the query's box. If it is `optional`, an empty box stands for all documents. */
  constructor(label, placeholder, { optional = false } = {}) {
    this.optional = optional;
    this.box = new QueryBox(label, placeholder);
    this.sets = h("select", { "aria-label": "Saved set" });
    this.ids = h("textarea.ids", {
      rows: 3,
      "aria-label": "Ids",
      placeholder: "Ids, PMIDs or DOIs, on lines or between commas",
      spellcheck: "false",
    });
    this.file = h("input", { type: "file", "aria-label": "File of ids or documents" });
    this.kinds = segments(
      "Give the documents as",
      { query: "Query", set: "Set", ids: "Ids", file: "File" },
      () => this.give(null),
    );
    this.control = h("div.grows");
    this.give(null);
    followCorpus(({ sets }) => {
      const chosen = this.sets.value;
      const option = (set) =>
        h(
          "option",
          { value: set.reference, selected: set.reference === chosen },
          `${set.name} (${counted(set.size, "document")})`,
        );
      fill(this.sets, sets.length ? sets.map(option) : h("option", { value: "" }, "No sets are saved yet"));
    });
  }

  /** `held` are the parameters of a subset that another view has handed over. */
  give(held) {
    this.held = held;
    const own = { query: this.box.element, set: this.sets, ids: this.ids, file: this.file }[this.kinds.value];
    const shown = held
      ? h(
          "div.given",
          h("span", subsetIn(held).label),
          button("Change", () => (this.give(null), this.box.input.focus())),
        )
      : own;
    if (this.control.firstChild !== shown) fill(this.control, shown);
  }

  show(parameters) {
    if (parameters.given && parameters.given === this.read?.given) return;
    const isChosenSet = this.kinds.value === "set" && this.sets.value === parameters.subset;
    if (!isChosenSet) this.kinds.value = "query";
    if (!isChosenSet) this.box.value = parameters.subset ?? "";
    this.read = null;
    this.give(parameters.given && subsetIn(parameters) ? { given: parameters.given } : null);
  }

  drop(files) {
    this.kinds.value = "file";
    this.file.files = files;
    this.give(null);
  }

  /** The route's parameters for what is chosen. The server reads lists of ids, as it does for the command line. */
  async parameters(upload) {
    if (this.held) return this.held;
    const kind = this.kinds.value;
    const chosen = {
      query: this.box.value.trim(),
      set: this.sets.value,
      ids: this.ids.value.trim(),
      file: this.file.files[0],
    }[kind];
    if (!chosen && !(this.optional && kind === "query")) {
      throw new Failure({
        cause: "no documents are chosen",
        fix: "type a query, pick a set, paste ids or choose a file",
      });
    }
    if (kind === "query" || kind === "set") return { subset: chosen };
    const file = kind === "ids" ? new File([chosen], "pasted.txt") : chosen;
    const { weights, notes } = await upload("views/members", file);
    const label = `${counted(Object.keys(weights).length, "document")} of ${kind === "ids" ? "the pasted list" : file.name}`;
    return (this.read = hold(weights, label, notes));
  }

  explain(failure) {
    return this.box.element.isConnected && this.box.explain(failure);
  }
}
