import { fill, h } from "../lib/dom.js";
import { percent } from "../lib/format.js";
import { go } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { blank, heading, notes, viewFrame } from "../parts/controls.js";
import { cypherPanel } from "../parts/copying.js";
import { documentLink } from "../parts/hits.js";

const MOST_SENTENCES = 3;

export function askView() {
  const input = h("input.grows", {
    "aria-label": "Question",
    placeholder: "What causes…?  Who…?  How many…?",
    autocomplete: "off",
  });
  const result = h("div.stack");
  const work = new Work(result);
  const submit = () => go("ask", { question: input.value.trim() });

  function show({ question = "" }) {
    input.value = question;
    work.stop();
    if (!question)
      return fill(
        result,
        blank(
          "Ask in plain English",
          h("p", "Every answer comes with the sentence that gives it, so you can judge it yourself."),
        ),
      );
    work.replace("Reading the documents", async ({ call }) =>
      fill(result, answered(await call("ask", { question, explain: true }))),
    );
  }

  const rows = [h("div.row", input, h("button.primary", "Ask"))];
  const element = viewFrame(
    heading("Ask", "A short answer, from the documents' own sentences."),
    submit,
    rows,
    work,
    result,
  );
  return { element, show };
}

function answered(answer) {
  const isList = answer.items.length > 0;
  const main =
    answer.answer === null
      ? [
          h("div.headline", { role: "status" }, "No answer"),
          h("p.quiet", "No sentence gives one with enough confidence."),
        ]
      : [
          h(
            answer.answer.length > 120 ? "div.headline.long" : "div.headline",
            { role: "status" },
            answer.answer,
          ),
          confidence(answer.confidence),
          !isList && quotation(answer, answer.answer),
        ];
  const others = answer.alternatives.slice(0, 4).map(candidate);
  const section = (title, content) => content.length > 0 && h("section.card", h("h2", title), content);
  return [
    h("section.card.answer", { "aria-label": "The answer" }, main, notes(answer.notes)),
    section("Evidence", answer.items.map(candidate)),
    answer.answer === null
      ? section("The nearest guesses", others)
      : others.length > 0 && h("details.card", h("summary", "Other candidates"), others),
    !answer.alternatives.length &&
      answer.answer === null &&
      section(
        "The nearest sentences",
        answer.sentences.slice(0, MOST_SENTENCES).map((each) => quotation(each, "")),
      ),
    h("details.card", h("summary", "How it was answered"), answer.stages.map(stage)),
  ];
}

const confidence = (share) =>
  h("span.row.quiet", h("span.meter", { style: { "--share": share } }), `${percent(share)} confidence`);

const candidate = (item) =>
  h(
    "div.candidate",
    h(
      "div.row.apart",
      h("h3", item.answer, item.via.length > 0 && h("span.quiet", ` via ${item.via.join(", ")}`)),
      confidence(item.confidence),
    ),
    item.evidence.slice(0, MOST_SENTENCES).map((evidence) => quotation(evidence, item.answer)),
  );

function quotation({ sentence, document }, answer) {
  const place = answer && answer !== sentence ? (sentence ?? "").indexOf(answer) : -1;
  const text =
    place < 0
      ? sentence
      : [sentence.slice(0, place), h("mark", answer), sentence.slice(place + answer.length)];
  return (
    (sentence || document) &&
    h("blockquote", h("p", text), document && documentLink(document, `Document ${document}`))
  );
}

const stage = ({ name, lines, cypher }) =>
  h(
    "div.stage",
    h("h3.label", name),
    lines.map((line) => h("p", line)),
    cypher && cypherPanel(cypher),
  );
