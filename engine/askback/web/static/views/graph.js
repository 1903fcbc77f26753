import { fill, h } from "../lib/dom.js";
import { go, subsetIn } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { blank, heading, segments, tick, viewFrame } from "../parts/controls.js";
import { QueryBox } from "../parts/query_box.js";
import { lostList, SubsetPicker } from "../parts/subset_picker.js";

const FIRST_LIMITS = { subset: 25, entity: 16, document: 40 };
const LARGEST_LIMITS = { subset: 400, entity: 128, document: 320 };

export function graphView() {
  const picker = new SubsetPicker("Documents to draw", "tag:…, @set or any query");
  const entity = new QueryBox("Entity", "An entity or tag; empty for the best connected", { entity: true });
  const id = h("input.grows", {
    "aria-label": "Document id",
    placeholder: "A document's id; empty for the first",
  });
  const words = h("input", { type: "checkbox" });
  const kinds = segments(
    "Graph of",
    { subset: "A subset", entity: "An entity", document: "A document" },
    arrange,
  );
  const [extras, control, result] = [h("div.row"), h("div.row.grows"), h("div")];
  const work = new Work(result);
  let explorer;

  function arrange() {
    const wanted = { subset: picker.control, entity: entity.element, document: id }[kinds.value];
    if (control.firstChild === wanted) return;
    fill(control, wanted);
    fill(extras, kinds.value === "subset" && [tick("Words, not tags", words), picker.kinds]);
  }

  const submit = () =>
    work.run("Reading the list", async ({ upload }) => {
      const kind = kinds.value;
      const chosen =
        kind === "subset"
          ? { ...(await picker.parameters(upload)), words: words.checked ? "true" : "" }
          : { name: (kind === "entity" ? entity : id).value.trim() };
      go("graph", { kind, ...chosen });
    });

  function show(parameters) {
    kinds.value = parameters.kind;
    const [kind, name, subset] = [kinds.value, parameters.name ?? null, subsetIn(parameters)?.subset];
    words.checked = Boolean(parameters.words);
    if (kind === "subset") picker.show(parameters);
    else (kind === "entity" ? entity : id).value = name ?? "";
    arrange();
    work.stop();
    if (kind === "subset" && !subset) {
      return fill(
        result,
        lostList(parameters) ||
          blank(
            "See how a subset hangs together",
            h(
              "p",
              "An edge joins two tags or words where all documents of one also have the other. Or start from an entity or a document, and click your way outwards.",
            ),
          ),
      );
    }
    const limit = Number(parameters.limit) || FIRST_LIMITS[kind];
    const request = {
      subset: { subset, words: words.checked },
      entity: { entity: name },
      document: { id: name },
    }[kind];
    const draw = async ({ call }) => {
      // Cytoscape is large, and loads when it is first needed.
      const [graph, { GraphExplorer }] = await Promise.all([
        call(`views/${kind}_graph`, { ...request, limit }),
        import("../parts/graph_explorer.js"),
      ]);
      await onScreen(result);
      explorer ??= new GraphExplorer();
      if (!explorer.element.isConnected) fill(result, explorer.element);
      explorer.show(
        graph,
        limit < LARGEST_LIMITS[kind] && (() => go("graph", { ...parameters, limit: 2 * limit })),
      );
      if (kind === "entity" && !entity.input.matches(":focus") && name === graph.nodes[0].id)
        entity.value = graph.nodes[0].label;
    };
    work.replace("Drawing", draw, (failure) => picker.explain(failure));
  }

  const rows = [h("div.row.apart", kinds, extras), h("div.row.top", control, h("button.primary", "Draw"))];
  const element = viewFrame(
    heading("Graph", "Click a node to see what lies behind it."),
    submit,
    rows,
    work,
    result,
  );
  return { element, show };
}

/** A drawing needs its size, which it lacks while another view is shown. */
async function onScreen(element) {
  while (element.closest("[hidden]")) await new Promise((resolve) => setTimeout(resolve, 100));
}
