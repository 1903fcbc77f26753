// Files on their way into the corpus, one after the other, each with its progress and outcome.

import { refreshCorpus } from "../lib/corpus.js";
import { fill, h } from "../lib/dom.js";
import { counted, number } from "../lib/format.js";
import { failureNote } from "../lib/messages.js";
import { go, hold } from "../lib/routes.js";
import { isPassing, Work } from "../lib/work.js";
import { button, field, form, notes } from "./controls.js";

const MOST_SKIPPED = 50;
const OPTIONS = {
  set: "Keep as the set",
  id: "Column of ids",
  title: "Column of titles",
  text: "Column of texts",
};

/** The `fields` for these options of a load. `given()` has those that are filled in. */
export function loadOptions(...names) {
  const inputs = names.map((name) => h("input", { name, placeholder: name === "set" ? "none" : "auto" }));
  return {
    fields: inputs.map((input) => field(OPTIONS[input.name], input)),
    given: () =>
      Object.fromEntries(
        inputs.map((input) => [input.name, input.value.trim()]).filter(([, value]) => value),
      ),
  };
}

export class Loads {
  constructor(onchange) {
    Object.assign(this, { onchange, element: h("ul.loads"), last: Promise.resolve() });
  }

  /** `kind` is load or vocabulary, and `options` are that call's. */
  add(file, kind, options) {
    const [work, outcome] = [
      new Work(null, "What was written stays. Add the file again to finish."),
      h("div.stack"),
    ];
    this.element.append(h("li", h("strong", file.name), outcome, work.element));
    const columns = loadOptions("id", "title", "text");
    const offerWaysOut = (failure) => {
      const offer = (shown, ...ways) => fill(work.element, failureNote(shown, h("div.row.bottom", ways)));
      const keepBoth = () => start({ prefix: `${file.name.split(".")[0]}-` });
      const asVocabulary = () => {
        [kind, options] = ["vocabulary", {}];
        start({});
      };
      if (failure.status === 409)
        return offer(
          { message: failure.message },
          kind === "load" && button("Keep both, with a prefix on the new ids", keepBoth),
          button("Overwrite", () => start({ replace: true })),
        );
      if (kind === "load" && /\bcolumns?\b/.test(failure.message))
        return offer(
          failure,
          form(() => start(columns.given()), h("div.row.bottom", columns.fields, h("button", "Load"))),
          h("button", { type: "button", onclick: asVocabulary }, "It is a vocabulary"),
        );
      return (
        isPassing(failure) &&
        offer(
          failure,
          button("Try again", () => start({})),
        )
      );
    };
    const start = (more) => {
      options = { ...options, ...more };
      let isWanted = true;
      const skip = () => {
        isWanted = false;
        fill(outcome, h("p.quiet", "Skipped."));
      };
      work.stop();
      fill(outcome, h("div.row", h("span.quiet", "Waiting"), button("Skip", skip)));
      const load = async ({ upload }) => {
        fill(outcome);
        const result = await upload(`views/${kind}`, file, options);
        fill(
          outcome,
          h(
            "div.row.apart",
            h("span", { role: "status" }, tally(result, kind)),
            kind === "load" && button("Describe these", () => describe(file, work)),
          ),
          notes(result.notes),
          skipped(result.skipped),
        );
      };
      this.last = this.last.then(async () => {
        if (!isWanted) return;
        await work.run("Loading", load, offerWaysOut);
        await refreshCorpus().catch(() => {}); // the load has shown that failure already
        this.onchange();
      });
    };
    start({});
  }
}

function describe(file, work) {
  work.run("Reading the file", async ({ upload }) => {
    const members = await upload("views/members", file);
    go(
      "describe",
      hold(
        members.weights,
        `${counted(Object.keys(members.weights).length, "document")} of ${file.name}`,
        members.notes,
      ),
    );
  });
}

function tally(result, kind) {
  const parts = ["new", "updated", "merged", "unchanged", "deleted"]
    .filter((name) => result[name])
    .map((name) => `${number(result[name])} ${name}`);
  return `Read ${counted(result.read, kind === "load" ? "record" : "concept")}${parts.length ? ": " : ""}${parts.join(", ")}.`;
}

function skipped(records) {
  const lines = records
    .slice(0, MOST_SKIPPED)
    .map(({ line, reason }) => (line ? `line ${line}: ${reason}` : reason));
  if (records.length > MOST_SKIPPED) lines.push(`and ${number(records.length - MOST_SKIPPED)} more`);
  return records.length > 0 && h("details", h("summary", `${number(records.length)} skipped`), notes(lines));
}
