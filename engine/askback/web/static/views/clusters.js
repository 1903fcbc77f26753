import { fill, h } from "../lib/dom.js";
import { counted, number, percent } from "../lib/format.js";
import { address, go, hold, subsetIn } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { clusterMap, clusterTitle, hue } from "../parts/cluster_map.js";
import { blank, button, heading, link, notes, queryText, viewFrame } from "../parts/controls.js";
import { saveButton } from "../parts/copying.js";
import { documentLink, documentList } from "../parts/hits.js";
import { lostList, SubsetPicker } from "../parts/subset_picker.js";

const POINTS = 900;

export function clustersView() {
  const picker = new SubsetPicker("Documents to cluster", "All documents, or a query", { optional: true });
  const k = h("input", { type: "number", min: 2, placeholder: "auto" });
  const result = h("div.stack");
  const [work, summarising] = [new Work(result), new Work()];
  const submit = () =>
    work.run("Reading the list", async ({ upload }) => {
      const chosen = await picker.parameters(upload);
      go("clusters", { ...chosen, all: chosen.subset === "" ? "true" : "", k: k.value });
    });

  function draw(clustering) {
    const [details, members] = [h("div"), h("section.card")];
    const choose = (cluster) => {
      const place = clustering.clusters.indexOf(cluster);
      for (const group of [map, list])
        [...group.children].forEach((each, other) =>
          (each.matches("li") ? each.firstChild : each).setAttribute("aria-current", String(other === place)),
        );
      const { offsetTop, offsetHeight } = list.children[place];
      if (offsetTop < list.scrollTop || offsetTop + offsetHeight > list.scrollTop + list.clientHeight)
        list.scrollTop = offsetTop;
      fill(details, clusterDetails(cluster, summarising));
      fill(
        members,
        h("h2", "Its documents", h("span.count", number(cluster.size))),
        documentList(cluster.ids, cluster.query),
      );
    };
    const item = (cluster, place) =>
      h(
        "li",
        h(
          "button",
          { type: "button", style: hue(place), onclick: () => choose(cluster) },
          h("span.swatch.cluster"),
          queryText(clusterTitle(cluster)),
          h("span.quiet", number(cluster.size)),
        ),
      );
    const [map, list] = [clusterMap(clustering, choose), h("ul.cluster-list", clustering.clusters.map(item))];
    const title = `${counted(clustering.clusters.length, "cluster")} of ${counted(clustering.documents, "document")}`;
    const sample =
      clustering.points.length < clustering.documents
        ? `The dots are ${number(clustering.points.length)} of the documents.`
        : "Each dot is a document.";
    fill(
      result,
      h(
        "div.with-side.wide",
        h(
          "section.card",
          h("h2", { role: "status" }, title),
          h("p.quiet", `Clusters with like words lie close. ${sample}`),
          map,
          notes(clustering.notes),
        ),
        h("div.stack", h("section.card", { "aria-label": "Clusters" }, list), details),
      ),
      members,
    );
    choose(clustering.clusters[0]);
  }

  function show(parameters) {
    picker.show(parameters);
    k.value = parameters.k ?? "";
    work.stop();
    const subset = subsetIn(parameters)?.subset;
    if (!subset && !parameters.all)
      return fill(
        result,
        lostList(parameters) ||
          blank(
            "What is in there?",
            h(
              "p",
              "The documents are grouped by their words, and each group gets the query that finds it. Nothing is saved unless you ask.",
            ),
          ),
      );
    const request = { subset, k: parameters.k, points: POINTS };
    work.replace(
      "Clustering",
      async ({ call }) => draw(await call("cluster", request)),
      (failure) => picker.explain(failure),
    );
  }

  const rows = [
    h("div.row.apart", picker.kinds, h("label.tick", "Clusters", k)),
    h("div.row.top", picker.control, h("button.primary", "Cluster")),
  ];
  const element = viewFrame(
    heading("Clusters", "Groups of documents, each labelled by a query."),
    submit,
    rows,
    work,
    result,
  );
  return { element, show };
}

function clusterDetails(cluster, summarising) {
  const held = hold(
    cluster.ids,
    `${counted(cluster.size, "document")} of the cluster ${clusterTitle(cluster)}`,
  );
  const [summary, outlet, saving] = [h("div.stack"), h("div"), new Work()];
  const summarise = async ({ call }) => {
    const sentences = await call("summarize", { subset: cluster.ids });
    fill(
      summary,
      sentences.map((each) =>
        h("blockquote", h("p", each.text), documentLink(each.document, `Document ${each.document}`)),
      ),
    );
  };
  summarising.stop();
  const fit = cluster.query
    ? ` The label has a precision of ${percent(cluster.precision)} and a recall of ${percent(cluster.recall)}.`
    : "";
  return h(
    "section.card",
    { "aria-label": "The chosen cluster" },
    h("div.headline.long", queryText(clusterTitle(cluster))),
    h("p.quiet", `${counted(cluster.size, "document")}.${fit}`),
    h(
      "div.row",
      cluster.words.map((word) => h("span.chip", word)),
    ),
    h(
      "div.row",
      [
        link("Describe", address("describe", held)),
        link("Split", address("clusters", held)),
        link("Graph", address("graph", held)),
      ],
      [
        button("Summarise", () => summarising.run("Summarising", summarise)),
        saveButton(cluster.ids, saving, outlet),
      ],
    ),
    [saving.element, outlet, summarising.element, summary],
  );
}
