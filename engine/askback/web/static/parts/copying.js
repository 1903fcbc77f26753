// A query on its way out: to the clipboard in three languages, or into a set.

import { refreshCorpus } from "../lib/corpus.js";
import { fill, h } from "../lib/dom.js";
import { failureNote } from "../lib/messages.js";
import { button, form, notes, toast } from "./controls.js";

async function copy(text, name) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied as ${name}`);
  } catch {
    toast("The browser refused to copy. Select the text instead.");
  }
}

export function cypherPanel(cypher) {
  const text = h("pre", { tabindex: 0 }, cypher);
  return h(
    "details.cypher",
    h("summary", "Cypher"),
    text,
    button("Copy", () => copy(cypher, "Cypher")),
  );
}

/** A translation is shown in `outlet` too, with what it could not carry over. */
export function copyButtons(query, work, outlet) {
  const translated = (to, name) => () =>
    work.run("Translating", async ({ call }) => {
      fill(outlet);
      const translation = await call("translate", { query, to });
      fill(outlet, h("pre", { tabindex: 0, "aria-label": name }, translation.text), notes(translation.notes));
      await copy(translation.text, name);
    });
  return h(
    "span.joined",
    { role: "group", "aria-label": "Copy" },
    button("Copy text", () => copy(query, "text")),
    button("PubMed", translated("pubmed", "PubMed"), { "aria-label": "Copy as PubMed" }),
    button("Cypher", translated("cypher", "Cypher"), { "aria-label": "Copy as Cypher" }),
  );
}

export function saveButton(subset, work, outlet, label = "Save as set") {
  const name = h("input", {
    "aria-label": "Name of the set",
    placeholder: "Name of the set",
    required: true,
  });
  const offerToReplace = (failure) =>
    failure.fix.includes("--replace") &&
    fill(
      work.element,
      failureNote(
        { message: failure.message },
        button("Replace it", () => save(true)),
      ),
    );
  const save = (replace) =>
    work.run(
      "Saving",
      async ({ call }) => {
        await call("save_set", { name: name.value.trim(), subset, replace });
        await refreshCorpus();
        fill(outlet);
        opener.focus();
        toast(`Saved as @${name.value.trim()}`);
      },
      offerToReplace,
    );
  const opener = button(label, () => {
    fill(
      outlet,
      form(() => save(false), h("div.row", name, h("button.small.primary", "Save"))),
    );
    name.focus();
  });
  return opener;
}
