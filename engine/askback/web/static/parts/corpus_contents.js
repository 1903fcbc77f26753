// The fields, tags and vocabularies of the corpus, as tables.

import { h } from "../lib/dom.js";
import { number, shortened } from "../lib/format.js";
import { table } from "./controls.js";

export function contentTables({ fields, tags, vocabularies }) {
  const sample = (each) =>
    each.low == null ? shortened(each.commonest.join("; "), 90) : `${each.low} to ${each.high}`;
  const row = (name, count) => (each) => [
    h("code", each[name]),
    number(each.documents),
    number(each[count]),
    sample(each),
  ];
  const card = (title, headers, rows) =>
    rows.length > 0 && h("section.card", h("h2", title), table(headers, rows, [1, 2]));
  return [
    card("Fields", ["Name", "Documents", "Values", "Range, or commonest"], fields.map(row("name", "values"))),
    card("Tags", ["From", "Documents", "Tags", "Commonest"], tags.map(row("source", "tags"))),
    card(
      "Vocabularies",
      ["Name", "Concepts"],
      vocabularies.map((each) => [each.name, number(each.concepts)]),
    ),
  ];
}
