// Puts the views on the page, and shows the one that the address names.

import { takeToken } from "./lib/api.js";
import { followCorpus, overview, refreshCorpus } from "./lib/corpus.js";
import { fill, h } from "./lib/dom.js";
import { acceptDrops } from "./lib/dropping.js";
import { counted, sentence } from "./lib/format.js";
import { message } from "./lib/messages.js";
import { address, currentRoute, go } from "./lib/routes.js";
import { blank } from "./parts/controls.js";
import { askView } from "./views/ask.js";
import { clustersView } from "./views/clusters.js";
import { corpusView } from "./views/corpus.js";
import { describeView } from "./views/describe.js";
import { documentPanel } from "./views/document.js";
import { graphView } from "./views/graph.js";
import { searchView } from "./views/search.js";

const VIEWS = {
  describe: describeView,
  search: searchView,
  ask: askView,
  graph: graphView,
  clusters: clustersView,
  corpus: corpusView,
};
const main = document.querySelector("main");

function start() {
  const views = Object.entries(VIEWS).map(([name, make]) => ({
    name,
    tab: h("a", { href: address(name) }, sentence(`${name} `).trim()),
    ...make(),
  }));
  const named = (name) => views.find((view) => view.name === name);
  const panel = documentPanel();
  const empty = blank(
    "No documents yet",
    h("p", "Drop files anywhere on this page, or ", h("a", { href: address("corpus") }, "choose some"), "."),
  );
  let current;

  /** A view keeps its result while others are shown, and runs again only if it is asked something new. */
  function show(isAsked) {
    const { view, parameters } = currentRoute();
    const before = current;
    current = named(view) ?? named(overview.documents ? "describe" : "corpus");
    const here = address(current.name, parameters);
    if (!named(view)) history.replaceState(null, "", here);
    const isUsable = overview.documents > 0 || current.name === "corpus";
    for (const each of views) {
      each.element.hidden = each !== current || !isUsable;
      each.tab.setAttribute("aria-current", each === current ? "page" : "false");
    }
    empty.hidden = isUsable;
    document.querySelector("dialog.menu")?.close();
    panel.follow();
    current.tab.href = here;
    document.title = `${current.tab.textContent} · askback`;
    if (isUsable && (isAsked || current.shown !== here)) current.show(parameters);
    current.shown = isUsable ? here : null;
    if (before && before !== current && !document.activeElement.matches("nav a"))
      main.focus({ preventScroll: true });
    if (before !== current) scrollTo(0, 0);
  }

  function pressed(event) {
    const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    if (event.key === "/")
      current.element.querySelector(".grows :is(textarea, select, input), input.grows, button")?.focus();
    else if (/^[1-9]$/.test(event.key)) views[event.key - 1]?.tab.click();
    else return;
    event.preventDefault();
  }

  fill(
    document.querySelector("nav"),
    views.map((view) => view.tab),
  );
  fill(
    main,
    views.map((view) => view.element),
    empty,
    panel.element,
  );
  followCorpus(({ documents, namespace }) =>
    fill(
      document.querySelector(".corpus-name"),
      namespace && `${namespace} · `,
      counted(documents, "document"),
    ),
  );
  let size;
  followCorpus(({ documents, analysed }) => {
    // Results from before a load or an analysis are worked out anew when their view is next shown.
    const now = `${documents} ${analysed}`;
    if (now !== size) for (const view of views) view.shown = null;
    size = now;
  });
  followCorpus(() => !empty.hidden && current && show(false));
  addEventListener("hashchange", () => show(false));
  addEventListener("navigate", () => show(true));
  addEventListener("opendocument", (event) => panel.open(event.detail));
  addEventListener("keydown", pressed);
  addEventListener("focus", () => refreshCorpus().catch(() => {})); // a command may have changed it meanwhile
  acceptDrops(() => {
    const view = current.drop && overview.documents ? current : named("corpus");
    return {
      dropHint: view.dropHint,
      take: (files) => (view === current || go(view.name), view.drop(files)),
    };
  });
  show(true);
}

takeToken();
// The address of a restarted server, pasted into this tab, leads back to where the user was.
addEventListener("hashchange", (event) => takeToken(new URL(event.oldURL).hash) && location.reload());
refreshCorpus().then(start, (failure) =>
  fill(main, blank(message(failure.message), h("p", message(failure.fix ?? "")))),
);
