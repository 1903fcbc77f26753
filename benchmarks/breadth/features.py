"""What is timed. A feature is a command with its options, which are the same in every interface."""

from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.breadth import floors
from benchmarks.breadth.floors import Floor

QUERY = "coli AND (mice OR rat) AND NOT aureus"
TEXT = "how do biofilms resist antibiotics"
SENTENCE = "Both B and T cells produce cytokines that inhibit the growth of bacteria."
TOPIC = 'tag:"Bacteroides fragilis"'
# Sets of the same size in every corpus, so that only the corpus grows.
FEW, SOME = "@few", "@some"
SET_SIZES = {"few": 10, "some": 500}


@dataclass(frozen=True)
class Feature:
    """`arguments` are positional, but for the web. A Path among them is a name in the working folder."""

    name: str
    command: str
    arguments: dict[str, object] = field(default_factory=dict)
    options: dict[str, object] = field(default_factory=dict)
    floor: Floor = floors.ROUND_TRIP


ADD = Feature("load 100 more", "load", {"source": Path("more.jsonl")}, floor=floors.STOCK_ADDITION)
REMOVE = Feature("remove those", "remove", {"subset": Path("more.jsonl")}, floor=floors.STOCK_ADDITION)
ANALYZE = Feature("analyze those", "analyze", {"subset": Path("more.jsonl")}, floor=floors.parsing(100))
WRITING = (ADD, ANALYZE, REMOVE)


def _search(name: str, query: str) -> Feature:
    return Feature(f"search: {name}", "search", {"query": query}, {"limit": 10}, floors.counting(query))


READING = (
    _search("words", QUERY),
    _search("proximity", "antibiotic NEAR/3 resistance"),
    _search("words and years", "biofilm AND year:2015..2020"),
    _search("a field alone", 'journal:"Journal 7"'),
    _search("a tag", TOPIC),
    Feature("explain", "explain", {"query": QUERY}, floor=floors.counting("coli OR mice OR rat OR aureus")),
    Feature("compare", "compare", {"first": QUERY, "second": "coli AND mice"}, floor=floors.counting(QUERY)),
    Feature("simplify", "simplify", {"query": "(a AND b) OR (a AND c)"}),
    Feature("translate", "translate", {"query": QUERY}),
    Feature("rank", "rank", {"text": TEXT}, floor=floors.top_ten(TEXT)),
    Feature("ask", "ask", {"question": "What causes peptic ulcers?"}, {"neural": False}, floors.parsing(5)),
    Feature("describe a topic", "describe", {"subset": TOPIC}, floor=floors.ALL_TOKENS),
    Feature("describe 10 in 500", "describe", {"subset": FEW}, {"within": SOME}, floors.texts(500)),
    Feature("similar to 10", "similar", {"subset": FEW}, floor=floors.top_ten(TEXT)),
    Feature("cluster 500", "cluster", {"subset": SOME}, {"save": False}, floors.texts(500)),
    Feature("keywords of 10", "keywords", {"subset": FEW}, floor=floors.parsing(10)),
    Feature("summarize 10", "summarize", {"subset": FEW}, floor=floors.texts(10)),
    Feature("classify 10 by 500", "classify", {"subset": FEW}, {"learn": SOME}, floors.texts(500)),
    Feature("entities of 10", "entities", {"subset": FEW}, floor=floors.parsing(10)),
    Feature("relations of 10", "relations", {"subset": FEW}, floor=floors.parsing(10)),
    Feature("frames of 10", "frames", {}, {"subset": FEW}, floors.parsing(10)),
    Feature("parse", "parse", {"text": SENTENCE}, floor=floors.parsing(1)),
    Feature("ellipses", "ellipses", {"text": SENTENCE}, floor=floors.parsing(1)),
    Feature(
        "export 500",
        "export",
        {"subset": SOME, "file": Path("out.csv")},
        {"replace": True},
        floors.texts(500),
    ),
    Feature("info", "info", floor=floors.ALL_DOCUMENTS),
    Feature("sets", "sets"),
    Feature("cypher", "cypher", {"statement": "MATCH (d:Document) RETURN count(d)"}),
)
