import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.drawing.pages import HOSTILE, blocks, parsed, text_of

from askback.errors import StoreError
from askback.problems.answer.results import Answer, Evidence, Item, Stage
from askback.problems.classify.results import Classification
from askback.problems.cluster.results import Cluster, Clustering
from askback.problems.drawing import with_details
from askback.problems.entities.results import Entities, EntityCount
from askback.problems.evaluate.results import Scores
from askback.problems.frames import Frames, FrameUse
from askback.problems.keywords import Keyword
from askback.problems.load.result import LoadResult
from askback.problems.noted import Noted
from askback.problems.rank.results import RankedHit, Ranking
from askback.problems.relations.results import Edge, Relations, across_documents
from askback.problems.similar.results import Similar
from askback.records import Skipped
from askback_grammar.tree import Text

ITEM = Item(HOSTILE, 0.5, [Evidence(HOSTILE, HOSTILE)], via=[HOSTILE])
EDGE = Edge(*[HOSTILE] * 6, False, 0.5, [HOSTILE])
CLUSTER = Cluster("a-1", ["1"], 1, Text("a"), 1, 1, 1, [HOSTILE])
RESULTS = {
    "description": lambda corpus: corpus.describe("picked:true", terms=5),
    "descriptions": lambda corpus: corpus.describe(by="topic", terms=1),
    "search": lambda corpus: corpus.search("onerror"),
    "ranking": lambda corpus: corpus.rank("onerror"),
    "explanation": lambda corpus: corpus.explain("onerror OR cofee", "picked:true", "<i>61"),
    "info": lambda corpus: (
        corpus.save_set("odd", f'onerror OR "{HOSTILE[:-1]}"', replace=True) or corpus.info()
    ),
    "evaluation": lambda corpus: corpus.evaluate(
        {"1": "coffee", "2": "diet"}, {"1": {"1": 1}, "2": {"53": 1}}
    ),
    "similar": lambda _: Similar(
        "7", "", ["1"], [RankedHit("1", 1, HOSTILE, "", [], [])], [], [], ["7"], [], 9
    ),
    "clustering": lambda _: Clustering(
        [Cluster("a", ["1"], 1, None, 0, 0, 0, [], children=[CLUSTER])], 2, False, ["2"]
    ),
    "keywords": lambda corpus: Noted([Keyword(HOSTILE, 1, Text("a"), None), *corpus.keywords("coffee")[:1]]),
    "summary": lambda corpus: corpus.summarize(["<i>61"]),
    "classification": lambda _: Classification({"1": [HOSTILE]}, {"1": {HOSTILE: 0.5}}),
    "scores": lambda _: Scores("query", {"f1": 0.5}, 2, missed=[HOSTILE]),
    "load": lambda _: LoadResult(2, 1, skipped=[Skipped(HOSTILE, 2, HOSTILE)]),
    "answer": lambda _: Answer("?", HOSTILE, 0.5, HOSTILE, "7", stages=[Stage("a", [HOSTILE])]),
    "answers": lambda _: Answer("?", "two", items=[ITEM], alternatives=[ITEM]),
    "no answer": lambda _: Answer("?", sentences=ITEM.evidence),
    "entities": lambda _: Entities(1, entities=[EntityCount(HOSTILE, HOSTILE, HOSTILE, 1, 1)]),
    "frames": lambda _: Frames([FrameUse(HOSTILE, HOSTILE, 1, 1, HOSTILE)], [HOSTILE]),
    "relations": lambda _: Relations(1, across_documents([EDGE])),
}


@pytest.mark.parametrize("name", RESULTS)
def test_results_draw_themselves_and_text_stays_text(demo, name):
    result = RESULTS[name](demo)
    html = result._repr_html_()
    assert ("bm25" if name == "evaluation" else HOSTILE[:-1]) in text_of(html)
    assert {"tex2jax_ignore", "mathjax_ignore"} <= set(parsed(html).classes)
    assert len(repr(result)) < 700


def test_a_long_result_is_cut_and_says_so(demo):
    found = demo.search("sleep OR insomnia")
    assert "<mark>" in found._repr_html_() and "and 23 more" in text_of(found._repr_html_())
    assert "count=33, ids=<33 items>" in repr(found)
    assert {mark.text.lower() for mark in parsed(found._repr_html_()).iter("mark")} <= {"sleep", "insomnia"}


def test_the_diagram_follows_the_query(demo):
    html = demo.explain("(caffeine OR coffee) AND NOT mice", "picked:true")._repr_html_()
    assert blocks(html) == [
        ("all of", "25", "16"),
        ("any of", "30", "16"),
        ("caffeine", "18", "9"),
        ("coffee", "12", "7"),
        ("NOT mice", "8", "0"),
    ]


def test_a_result_is_drawn_when_its_database_has_gone(demo):
    def gone(_):
        raise StoreError("no connection")

    assert "2 documents for jet" in text_of(with_details(demo.search("jet"), gone)._repr_html_())


@given(st.text("<>&\"'$/ab;", min_size=1), st.data())
def test_marks_never_change_or_free_the_text(text, data):
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    hit = RankedHit("1", 1.0, "", text, [(start, end)], [])
    root = parsed(Ranking("", "bm25", ["1"], [hit], [], [])._repr_html_())
    assert root.findall(".//td")[-1].text_content().strip() == text
    assert root.find(".//mark").text_content() == text[start:end]


def test_importing_results_loads_no_templates():
    code = "import sys, askback.problems.search, askback.problems.info; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
