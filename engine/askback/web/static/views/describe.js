import { followCorpus } from "../lib/corpus.js";
import { fill, h } from "../lib/dom.js";
import { address, go, subsetIn } from "../lib/routes.js";
import { remember } from "../lib/session.js";
import { Work } from "../lib/work.js";
import { blank, heading, viewFrame } from "../parts/controls.js";
import { DescribeOptions } from "../parts/describe_options.js";
import { Description } from "../parts/description.js";
import { lostList, SubsetPicker } from "../parts/subset_picker.js";

export function describeView() {
  const picker = new SubsetPicker("Documents to describe", "tag:…, @set or any query");
  const [options, result, suggested] = [new DescribeOptions(), h("div"), h("div.row.centred")];
  const work = new Work(result);
  const submit = () =>
    work.run("Reading the list", async ({ upload }) => {
      const parameters = { ...(await picker.parameters(upload)), ...options.parameters };
      remember(address("describe", parameters), null); // the button starts afresh
      go("describe", parameters);
    });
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
        .map((set) => h("a.chip", { href: address("describe", { subset: set.reference }) }, set.reference)),
    ),
  );

  function show(parameters) {
    picker.show(parameters);
    const [chosen, given] = [subsetIn(parameters), options.show(parameters)];
    work.stop();
    if (!chosen) return fill(result, lostList(parameters) || welcome);
    const description = new Description(chosen, given, work, address("describe", parameters));
    let faulty = picker;
    const search = async ({ call }) => {
      if (given.within) {
        // By itself first, for a failure does not say into which of two queries it points.
        faulty = options.within;
        await call("views/page", { query: given.within, limit: 0 });
        faulty = picker;
      }
      await description.start(call);
      fill(result, description.element);
    };
    work.replace("Searching for the query", search, (failure) => faulty.explain(failure));
  }

  const rows = [
    h("div.row.apart", picker.kinds, options.goal),
    h("div.row.top", picker.control, h("button.primary", "Describe")),
    options.element,
  ];
  const element = viewFrame(
    heading("Describe", "Give it documents, get back the query that finds them."),
    submit,
    rows,
    work,
    result,
  );
  const drop = (files) => {
    picker.drop(files);
    submit();
  };
  return { element, show, drop, dropHint: "Drop a file of ids or documents to describe them" };
}
