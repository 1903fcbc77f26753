import { followCorpus, setQuery } from "../lib/corpus.js";
import { fill, h } from "../lib/dom.js";
import { address, go, subsetIn } from "../lib/routes.js";
import { Work } from "../lib/work.js";
import { blank, form, heading } from "../parts/controls.js";
import { DescribeOptions } from "../parts/describe_options.js";
import { Description } from "../parts/description.js";
import { SubsetPicker } from "../parts/subset_picker.js";

export function describeView() {
  const picker = new SubsetPicker("Documents to describe", "tag:…, @set or any query");
  const [options, result, suggested] = [new DescribeOptions(), h("div"), h("div.row.centred")];
  const work = new Work(result);
  const submit = () =>
    work.run("Reading the list", async ({ upload }) =>
      go("describe", { ...(await picker.parameters(upload)), ...options.parameters }),
    );
  const welcome = blank(
    "Which documents do you have in mind?",
    h(
      "p",
      "Paste their ids, pick a set or drop a file. You get the short Boolean query that tells them from all the others.",
    ),
    suggested,
  );
  followCorpus(({ sets }) =>
    fill(
      suggested,
      sets
        .slice(0, 8)
        .map((set) => h("a.chip", { href: address("describe", { subset: setQuery(set) }) }, setQuery(set))),
    ),
  );

  function show(parameters) {
    picker.show(parameters);
    const [chosen, given] = [subsetIn(parameters), options.show(parameters)];
    work.stop();
    if (!chosen) return fill(result, welcome);
    const description = new Description(chosen, given, work);
    const search = async ({ call }) => {
      await description.search(call).catch((failure) => {
        if (failure.name !== "AbortError") fill(result);
        throw failure;
      });
      fill(result, description.element);
    };
    // With two queries, a failure does not say which of them it points into.
    work.run("Searching for the query", search, (failure) => !given.within && picker.explain(failure));
  }

  const element = h(
    "div.stack",
    heading("Describe", "Give it documents, get back the query that finds them."),
    form(
      submit,
      h(
        "div.card",
        h("div.row.apart", picker.kinds, options.goal),
        h("div.row.top", picker.control, h("button.primary", "Describe")),
        options.element,
      ),
    ),
    work.element,
    result,
  );
  const drop = (files) => {
    picker.drop(files);
    submit();
  };
  return { element, show, drop, dropHint: "Drop a file of ids or documents to describe them" };
}
