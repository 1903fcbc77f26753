// The options of `describe`, between the form, the address and the call.

import { h } from "../lib/dom.js";
import { field, segments, select, tick } from "./controls.js";
import { QueryBox } from "./query_box.js";

const SOURCES = ["words", "phrases", "entities", "tags", "fields", "frames"];

export class DescribeOptions {
  constructor() {
    this.within = new QueryBox("Within", "All documents");
    this.plain = {
      goal: segments("Goal", { "": "A short label", search: "A search that finds all" }),
      terms: h("input", { type: "number", min: 1, max: 100, placeholder: "auto" }),
      recall: h("input", { type: "number", min: 0.01, max: 1, step: "any", placeholder: "0.95" }),
      method: select({ "": "Best", cover: "Cover", tree: "Tree" }),
      within: this.within,
    };
    this.flags = { no_not: h("input", { type: "checkbox" }), examples: h("input", { type: "checkbox" }) };
    this.sources = SOURCES.map((value) => h("input", { type: "checkbox", value }));
    this.goal = this.plain.goal;
    this.element = h(
      "details.options",
      h("summary", "Options"),
      h(
        "div.row.top",
        field("Most terms", this.plain.terms),
        field("Recall to reach", this.plain.recall),
        field("Method", this.plain.method),
        h("div.field.grows", h("span", "Within"), this.within.element),
      ),
      h(
        "fieldset.row",
        h("legend", "Use only"),
        this.sources.map((input) => tick(input.value, input)),
      ),
      h(
        "div.row",
        tick("No NOT", this.flags.no_not),
        tick("These are only examples: other hits may be right too", this.flags.examples),
      ),
    );
  }

  get parameters() {
    const using = this.sources.filter((input) => input.checked).map((input) => input.value);
    return Object.fromEntries([
      ...Object.entries(this.plain).map(([name, control]) => [name, control.value.trim()]),
      ...Object.entries(this.flags).map(([name, input]) => [name, input.checked ? "true" : ""]),
      ["using", using.join()],
    ]);
  }

  /** Shows the parameters of an address, and returns them as the arguments of a call. */
  show(parameters) {
    for (const [name, control] of Object.entries(this.plain)) control.value = parameters[name] ?? "";
    for (const [name, input] of Object.entries(this.flags)) input.checked = Boolean(parameters[name]);
    for (const input of this.sources)
      input.checked = Boolean(parameters.using?.split(",").includes(input.value));
    const given = Object.entries(this.parameters).filter(([, value]) => value);
    if (given.some(([name]) => name !== "goal")) this.element.open = true;
    return Object.fromEntries(
      given.map(([name, value]) => [name, name === "using" ? value.split(",") : value]),
    );
  }
}
