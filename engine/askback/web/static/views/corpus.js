import { followCorpus, overview, refreshCorpus } from "../lib/corpus.js";
import { fill, h } from "../lib/dom.js";
import { counted, number, shortened } from "../lib/format.js";
import { address } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { blank, button, heading, link, table, toast } from "../parts/controls.js";
import { contentTables } from "../parts/corpus_contents.js";
import { loadOptions, Loads } from "../parts/loading.js";

export function corpusView() {
  const [state, sets, contents] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const [reading, analysing, deleting] = [
    new Work(contents),
    new Work(null, "The next run goes on from here."),
    new Work(),
  ];
  const loads = new Loads(show);
  const options = loadOptions("set", "id", "title", "text");
  const load = (files, kind = "load") =>
    files.forEach((file) => loads.add(file, kind, kind === "load" ? options.given() : {}));
  const chooser = (label, kind, look) => {
    const onchange = () => {
      load([...input.files], kind);
      input.value = "";
    };
    const input = h("input", { type: "file", multiple: true, hidden: true, name: kind, onchange });
    return [h(look, { type: "button", onclick: () => input.click() }, label), input];
  };

  const analyse = async () => {
    await analysing.run("Analysing", async ({ call }) =>
      toast(`Analysed ${counted((await call("analyze")).analysed, "document")}`),
    );
    refreshCorpus().catch(() => {}); // the work has shown that failure already
  };

  function setRow(set) {
    const remove = () =>
      confirm(`Delete the set ${set.name}? Its documents stay.`) &&
      deleting.run("Deleting", async ({ call }) => {
        await call("delete_set", { name: set.name });
        await refreshCorpus();
      });
    const actions = h(
      "span.row.last",
      link("Describe", address("describe", { subset: set.reference })),
      button("Delete", remove, { "aria-label": `Delete ${set.name}` }),
    );
    return [
      h("a", { href: address("search", { query: set.reference }) }, set.name),
      number(set.size),
      h("code", shortened(set.query ?? "", 60)),
      actions,
    ];
  }

  followCorpus((corpus) => {
    const rest = corpus.documents - corpus.analysed;
    fill(
      state,
      !corpus.documents &&
        blank(
          "Start with your documents",
          h(
            "p",
            "Load the whole collection first. Then name the ones that you care about, and get the query that finds them.",
          ),
        ),
      corpus.documents > 0 &&
        h(
          "section.card",
          h("h2", counted(corpus.documents, "document")),
          h("p.quiet", `In ${corpus.database}${corpus.namespace ? `, namespace ${corpus.namespace}` : ""}.`),
          h(
            "div.row.apart",
            h(
              "span",
              rest
                ? `${number(corpus.analysed)} analysed. Analysis adds sentences, entities, frames and relations to the graph.`
                : "All are analysed.",
            ),
            rest > 0 && button(`Analyse ${number(rest)}`, analyse),
          ),
          analysing.element,
        ),
    );
    fill(
      sets,
      corpus.sets.length > 0 &&
        h(
          "section.card",
          h("h2", "Sets"),
          table(["Name", "Documents", "From", h("span.unseen", "Actions")], corpus.sets.map(setRow), [1]),
          deleting.element,
        ),
    );
  });

  function show() {
    if (overview.documents)
      reading.run("Counting fields and tags", async ({ call }) =>
        fill(contents, contentTables(await call("info"))),
      );
  }

  const element = h(
    "div.stack",
    heading("Corpus", "What is loaded, and the way in for more."),
    h(
      "section.card",
      h(
        "div.drop-zone",
        h("h2", "Drop files here"),
        h("p.quiet", "PubMed, RIS, BibTeX, CSV, Excel, JSON, PDF, text and archives of them."),
        h(
          "div.row.centred",
          chooser("Choose files", "load", "button.primary"),
          chooser("Add a vocabulary", "vocabulary", "button"),
        ),
      ),
      h("details.options", h("summary", "Options"), h("div.row", options.fields)),
      loads.element,
    ),
    [state, sets, reading.element, contents],
  );
  return { element, show, drop: (files) => load([...files]), dropHint: "Drop files to load them" };
}
