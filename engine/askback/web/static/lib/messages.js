// The server's messages, which are written for the command line, in the words of this page.

import { h } from "./dom.js";
import { sentence } from "./format.js";

const WORDS = [
  [/ \(--dialect \w+\)| \(text= or title= in Python\)|, or check --db and --namespace/g, ""],
  [/, or pass --replace/g, ""],
  [/ with --text or --title/g, " of texts or of titles"],
  [/add --goal search/g, "choose “A search that finds all”"],
  [/--method best or cover/g, "the method Best or Cover"],
  [/--method best/g, "the method Best"],
  [/--goal, --keep, --from or --examples/g, "search, kept terms or examples"],
  [/--terms\b/g, "“Most terms”"],
  [/--recall\b/g, "“Recall to reach”"],
  [/--using\b/g, "“Use only”"],
  [/--within\b/g, "“Within”"],
  [/--ban\b/g, "the banned terms"],
  [/with askback search/g, "under Search"],
  [/run askback analyze\b/g, "analyse the documents under Corpus"],
  [/askback analyze reads/g, "the analysis under Corpus reads"],
  [/: askback vocabulary FILE/g, " under Corpus"],
];

export const message = (text) =>
  sentence(WORDS.reduce((written, [theirs, ours]) => written.replace(theirs, ours), text));

export function failureNote(failure, ...remedies) {
  return h(
    "div.failure",
    { role: "alert" },
    h("strong", message(failure.message)),
    failure.fix && h("span", message(failure.fix)),
    remedies,
  );
}
