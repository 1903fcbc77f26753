// What can be done with one term of a query.

import { fill, h } from "../lib/dom.js";
import { counted, number } from "../lib/format.js";
import { Work } from "../lib/work.js";
import { button, form } from "./controls.js";
import { QueryBox } from "./query_box.js";

const MARGIN = 12;

/** `request` has the query and describe's arguments. `actions` are keep, ban and change(query). */
export function openTermMenu(block, anchor, request, actions) {
  const [swaps, own] = [h("ul.swaps"), new QueryBox("Your own term", "or type your own, then Enter")];
  const [finding, editing] = [new Work(), new Work()];
  const closing = (action) => () => {
    menu.close();
    action();
  };
  const edit = (term) =>
    editing.run(
      "Changing the query",
      async ({ call }) => {
        const query = await call("views/edit", { query: request.query, place: block.place, term });
        closing(() => actions.change(query))();
      },
      (failure) => own.explain(failure),
    );
  const menu = h(
    "dialog.menu",
    {
      "aria-label": `The term ${block.text}`,
      onclose: () => (finding.stop(), removeEventListener("resize", place), menu.remove()),
      onclick: (event) => event.target === menu && menu.close(),
    },
    h(
      "div.stack",
      h("code.query", block.text),
      h(
        "div.row",
        button(request.keep.includes(block.keep) ? "Stop keeping" : "Keep", closing(actions.keep), {
          title: "Search again, always with this term",
        }),
        button("Ban", closing(actions.ban), { title: "Search again, never with this term" }),
        block.place.length > 0 &&
          button("Remove", () => edit(null), { title: "Take it out, and change nothing else" }),
      ),
      h("h2.label", "Swap for"),
      finding.element,
      swaps,
      form(() => own.value.trim() && edit(own.value), own.element),
      editing.element,
    ),
  );
  const place = () => {
    const { left, bottom } = anchor.getBoundingClientRect();
    menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
    menu.style.top = `${Math.max(MARGIN, Math.min(bottom + 6, innerHeight - menu.offsetHeight - MARGIN))}px`;
  };
  document.body.append(menu);
  addEventListener("resize", place);
  menu.showModal();
  place();
  finding.run("Trying all terms", async ({ call }) => {
    const offered = await call("views/swaps", { ...request, place: block.place });
    const item = (swap) =>
      h(
        "button",
        { type: "button", onclick: closing(() => actions.change(swap.query)) },
        h("code", swap.term),
        h(
          "span.quiet",
          `${counted(swap.hits, "hit")} · ${number(swap.found)} known · F1 ${swap.f1.toFixed(2)}`,
        ),
      );
    fill(
      swaps,
      offered.length
        ? offered.map((swap) => h("li", item(swap)))
        : h("li.quiet", "No other term helps here."),
    );
    place();
  });
}
