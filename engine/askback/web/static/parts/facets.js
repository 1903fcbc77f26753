// How the hits are spread over tags and fields. Where the page is narrow, they wait behind a button.

import { fill, h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { address } from "../lib/routes.js";
import { button, notes } from "./controls.js";

const FIRST_VALUES = 6;

/** Starts to count at once, in `counting`. */
export function facets(request, counting) {
  const lists = h("div.facets");
  counting.run("Counting", async ({ call }) => {
    const found = await call("views/facets", request);
    fill(
      lists,
      found.facets.map((facet) => facetList(facet, found.documents)),
      found.facets.length === 0 && h("p.quiet", "These documents have no tags or fields to narrow by."),
      notes(found.notes),
    );
  });
  const toggle = () =>
    opener.setAttribute("aria-expanded", String(opener.getAttribute("aria-expanded") !== "true"));
  const opener = button("Narrow down", toggle, { "aria-expanded": false });
  return h("aside.narrowing", { "aria-label": "Facets" }, opener, counting.element, lists);
}

function facetList(facet, documents) {
  const items = facet.values.map(({ value, count, query }) =>
    h(
      "li",
      h(
        "a",
        { href: address("search", { query }), style: { "--share": count / documents } },
        h("span", String(value)),
        h("span.quiet", number(count)),
      ),
    ),
  );
  const rest =
    items.length > FIRST_VALUES && h("details", h("summary", "More"), h("ul", items.slice(FIRST_VALUES)));
  return h(
    "section.facet",
    h("h2.label", facet.name.replaceAll("_", " "), h("span.count", number(facet.total))),
    h("ul", items.slice(0, FIRST_VALUES)),
    rest,
  );
}
