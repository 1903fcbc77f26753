import { fill, h } from "../lib/dom.js";
import { counted, number } from "../lib/format.js";
import { address, go } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { blank, button, heading, link, notes, segments, table, viewFrame } from "../parts/controls.js";
import { copyButtons, saveButton } from "../parts/copying.js";
import { facets } from "../parts/facets.js";
import { appendHits, hitItem, rankedItem } from "../parts/hits.js";
import { QueryBox } from "../parts/query_box.js";

const PAGE = 20;
const MODES = { "": "Query", words: "Plain words", pubmed: "PubMed", ovid: "Ovid" };
const SYNTAX = [
  ["insulin AND (mice OR rats) AND NOT review", "words, in any inflection"],
  ['"heart attack"   diabet*   =AIDS', "a phrase, a wildcard, one exact form"],
  ["insulin NEAR/3 resistance", "at most three words between"],
  ["title:insulin   year:2015..2020", "a field"],
  ['tag:"Diabetes Mellitus"   @included', "a tag with its narrower ones; a saved set"],
  ["[pollution, air]   {B cells}", "a frame; a phrase, also where it is elided"],
];

export function searchView() {
  const box = new QueryBox("Search", "Words, fields, tags and sets");
  const mode = segments("Read the text as", MODES, () => (box.completes = mode.value === ""));
  const result = h("div");
  const [work, counting] = [new Work(result), new Work()];
  const submit = () => go("search", { query: box.value.trim(), mode: mode.value });

  async function search(call, request) {
    const page = await call("views/page", { ...request, limit: PAGE });
    if (!page.count)
      return fill(result, blank("No document matches", notes(page.notes), await slips(call, request)));
    const narrowing = facets(request, counting); // first, so that the server counts while the hits are drawn
    const [list, outlet, side] = [h("ol.hits"), h("div.stack"), new Work()];
    const add = (hits) =>
      appendHits(
        list,
        hits.map((hit) => hitItem(hit, page.query)),
        more,
        page.count,
      );
    const next = async ({ call }) =>
      add((await call("views/page", { ...request, start: list.children.length, limit: PAGE })).hits);
    const reading = new Work();
    const more = button("Show more", () => reading.run("Reading", next));
    add(page.hits);
    const actions = [
      link("Describe", address("describe", { subset: page.query })),
      link("Graph", address("graph", { subset: page.query })),
      link("Cluster", address("clusters", { subset: page.query })),
    ];
    fill(
      result,
      h(
        "div.with-side",
        h(
          "section.card",
          h(
            "div.row.apart",
            h("h2", { role: "status" }, counted(page.count, "document")),
            h(
              "div.row",
              copyButtons(page.query, side, outlet),
              saveButton(page.query, side, outlet),
              actions,
            ),
          ),
          [side.element, outlet, notes(page.notes), list, reading.element, more],
        ),
        narrowing,
      ),
    );
  }

  async function rank(call, text) {
    const ranking = await call("rank", { text, limit: PAGE });
    const best = h(
      "section.card",
      h("h2", { role: "status" }, `The best ${counted(ranking.hits.length, "document")}`),
      notes(ranking.notes),
      h("ol.hits", ranking.hits.map(rankedItem)),
    );
    fill(result, ranking.hits.length ? best : blank("No document has these words", notes(ranking.notes)));
  }

  function show({ query = "", mode: chosen = "" }) {
    [box.value, mode.value, box.completes] = [query, chosen, chosen === ""];
    work.stop();
    counting.stop();
    if (!query)
      return fill(
        result,
        h(
          "section.card",
          table(
            ["Write", "To find"],
            SYNTAX.map(([example, meaning]) => [h("code.example", example), meaning]),
          ),
        ),
      );
    const explain = (failure) => {
      const dialect = failure.fix.match(/--dialect (\w+)/)?.[1];
      const reread = () => go("search", { query, mode: dialect });
      return box.explain(failure, dialect in MODES && button(`Read it as ${MODES[dialect]}`, reread));
    };
    work.replace(
      "Searching",
      ({ call }) =>
        chosen === "words" ? rank(call, query) : search(call, { query, dialect: chosen || null }),
      explain,
    );
  }

  const rows = [
    h("div.row", mode),
    h("div.row.top", h("div.grows", box.element), h("button.primary", "Search")),
  ];
  const element = viewFrame(
    heading("Search", "A Boolean query, or plain words to rank by."),
    submit,
    rows,
    work,
    result,
  );
  return { element, show };
}

async function slips(call, request) {
  const { typos, tree } = await call("explain", request);
  const parts = tree.operator === "AND" ? tree.parts : [];
  return [
    typos.map((typo) =>
      h("p", `For “${typo.word}”, try ${typo.suggestions.map((word) => `“${word}”`).join(" or ")}.`),
    ),
    parts.length > 0 &&
      table(
        ["Part", "Hits alone"],
        parts.map((part) => [h("code", part.text), number(part.hits)]),
        [1],
      ),
  ];
}
