"""What `analyze` writes, and how queries and commands read it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.analysis.graphs import DOCUMENTS, found, snapshot

from askback.errors import QueryError, UsageError
from askback.language.parsing import load_model
from askback.problems.analyze import in_memory
from askback.shell.highlighting import highlighted

HITS = {
    "[pollution, air]": {"compound", "of"},
    "[pollution, of air]": {"compound", "of"},
    "[Pollutions, ?]": {"compound", "of", "water"},
    "title:[pollution, air]": {"compound"},
    "[air, pollution]": set(),
    "[pollute, air]": {"passive"},
    "[factories, [polluted, air]]": {"passive"},
    "[?, air]": {"compound", "of", "passive"},
    "[pollution, in city]": {"compound"},
    "[pollution, city]": {"compound"},
    "[pollution, near city]": set(),
    "[find, ?]": {"passive"},
    "{B cells}": {"elided", "literal"},
    "title:{B cells}": {"literal"},
    '"B cells"': {"literal"},
    "{(B ⊕ NK) * cell}": {"elided", "literal"},
    "{T and NK cells}": {"elided"},
    "{NK cells}": set(),
    "air": {"compound", "of", "passive", "water"},
}


@pytest.fixture(scope="module")
def analysed(module_corpus, vocabulary):
    corpus = module_corpus()
    corpus.load(DOCUMENTS)
    corpus.vocabulary(vocabulary)
    assert corpus.analyze().analysed == len(DOCUMENTS)
    return corpus


@pytest.fixture(scope="module")
def unanalysed(module_corpus):
    corpus = module_corpus()
    corpus.load(DOCUMENTS)
    return corpus


def test_every_sda_has_five_properties_and_exact_offsets(analysed):
    prefix = analysed.store.schema.prefix
    rows = analysed.cypher(
        f"MATCH (d:{prefix}Document)-[:CONTAINS*]->(n:{prefix}SDA) "
        "RETURN d[n.field] AS original, properties(n) AS sda, labels(n) AS labels"
    )
    assert {label for row in rows for label in row["labels"]} == {
        prefix + name for name in ("SDA", "Sentence", "Mention")
    }
    for row in rows:
        sda = row["sda"]
        assert sda.keys() >= {"signal", "sigmatics", "pragmatics", "semantics", "syntax"}
        assert row["original"][sda["start"] : sda["end"]] == sda["signal"] == sda["signal"].strip()
    assert len({row["sda"]["sigmatics"] for row in rows}) == len(rows)
    sentences = [row["sda"]["signal"] for row in rows if row["sda"]["pragmatics"] == "sentence"]
    everything = "".join(document["title"] + document["text"] for document in DOCUMENTS)
    assert sorted("".join("".join(sentences).split())) == sorted("".join(everything.split()))


def test_mentions_count_the_sdas(analysed):
    documents = f"(d:{analysed.store.schema.prefix}Document)"
    order = "ORDER BY document, entity"
    counted = analysed.cypher(
        f"MATCH {documents}-[:CONTAINS]->()-[:CONTAINS]->()-[:DENOTES]->(e) RETURN d.id AS document, e.id AS entity, count(*) AS count {order}"
    )
    assert counted == analysed.cypher(
        f"MATCH {documents}-[link:MENTIONS]->(e) RETURN d.id AS document, e.id AS entity, link.count AS count {order}"
    )
    assert found(analysed, 'entity:"B cells"') == {"elided", "literal"}


def test_relations_carry_negation_and_evidence(analysed):
    [edge] = analysed.cypher(
        f"MATCH (:{analysed.store.schema.prefix}Entity {{id: 'asa'}})-[r:RELATED]->({{id: 'asthma'}}) RETURN properties(r) AS r"
    )
    assert edge["r"]["negated"] and edge["r"]["document"] == "literal"
    assert edge["r"]["evidence"] == ["Aspirin does not cause asthma."]


@pytest.mark.parametrize("query", HITS)
def test_queries_find_the_same_with_and_without_analysis(analysed, unanalysed, query):
    for corpus in (analysed, unanalysed):
        result = corpus.search(query)
        assert set(result.ids) == HITS[query]
        assert {row["id"] for row in corpus.cypher(result.cypher)} == HITS[query]


EVERYTHING = {document["id"] for document in DOCUMENTS}
QUERIES = st.recursive(
    st.sampled_from(sorted(HITS)).map(lambda query: (query, HITS[query])),
    lambda inner: st.one_of(
        inner.map(lambda part: (f"NOT ({part[0]})", EVERYTHING - part[1])),
        st.tuples(inner, inner).map(lambda two: (f"({two[0][0]}) ({two[1][0]})", two[0][1] & two[1][1])),
        st.tuples(inner, inner).map(lambda two: (f"({two[0][0]}) OR ({two[1][0]})", two[0][1] | two[1][1])),
    ),
    max_leaves=5,
)


@settings(max_examples=8)
@given(QUERIES)
def test_frames_and_patterns_combine_as_sets_do(analysed, unanalysed, case):
    query, ids = case
    assert found(analysed, query) == ids
    assert found(unanalysed, query) == ids


def test_a_query_of_many_frames(analysed, unanalysed):
    query = f"({' OR '.join(HITS)}) AND NOT [pollute, air]"
    for corpus in (analysed, unanalysed):
        assert found(corpus, query) == set().union(*HITS.values()) - {"passive"}
        assert corpus.explain(query).count == len(found(corpus, query))


def test_explain_says_why_a_pattern_matches(analysed, unanalysed, cli):
    for corpus in (analysed, unanalysed):
        [pattern] = corpus.explain("{B cells}").patterns
        assert (pattern.written_out, pattern.elided) == (1, 1)
        assert "B and T cells" in pattern.examples[0] and "⊕" in pattern.examples[0]
        assert "«B and T cells»" in cli(corpus, "explain", "{B cells}", "--document", "elided")[1]
        assert "⊕" in cli(corpus, "search", "{B cells}")[1]
        assert "states [pollute, air]" in cli(corpus, "explain", "[pollute, ?]", "--document", "passive")[1]


def test_frames_lists_the_same_with_and_without_analysis(analysed, unanalysed, cli):
    assert analysed.frames() == unanalysed.frames()
    first, *_ = json.loads(cli(analysed, "frames", "[pollution, ?]", "--json")[1])["frames"]
    assert (first["modifier"], first["sentences"], first["documents"]) == ("air", 3, 2)
    assert cli(analysed, "frames", "pollution of the air")[1] == "[pollution, air]\n"


def test_describe_uses_frames(analysed, unanalysed):
    for corpus in (analysed, unanalysed):
        best = corpus.describe(["compound", "of"], using="frames")
        assert (str(best.query), best.f1) == ("[pollution, air]", 1)
    with pytest.raises(UsageError, match="no term"):
        analysed.describe(["compound", "of"], using="frames", ban="[pollution, ?]")


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("[pollution, air]", "[pollution, ?]", "narrower"),
        ("[?, corners]", "[lie, in corner]", "broader"),
        ("[pollution, ?]", "[?, air]", "different"),
        ('"B cell"', "{B and T cells}", "narrower"),
        ("{(T | B) * cell}", "{B and T cells}", "equal"),
    ],
)
def test_compare_knows_what_a_term_implies(analysed, first, second, relation):
    assert analysed.compare(first, second).in_logic == relation


def test_the_shell_colours_them():
    assert {("class:frame", "[a, [b, c]]"), ("class:frame", "{B or T cells}")} <= set(
        highlighted("[a, [b, c]] OR {B or T cells}")
    )


def test_other_dialects_name_what_they_lack(analysed):
    with pytest.raises(QueryError, match=r"\[pollution, air\] cannot be exported"):
        analysed.translate("[pollution, air]", to="pubmed")
    translated = analysed.translate("{B and T cells}", to="ovid")
    assert "b cell" in translated.text.lower() and any("elide" in note for note in translated.notes)


def test_too_many_unanalysed_documents_are_owned_up_to(unanalysed, monkeypatch):
    monkeypatch.setattr(in_memory, "MOST_DOCUMENTS", 0)
    with pytest.raises(QueryError, match="askback analyze"):
        unanalysed.search("[pollution, air]")
    with pytest.raises(UsageError, match="askback analyze"):
        unanalysed.describe(["of"], using="frames")
    result = unanalysed.search("{B cells}")
    assert result.ids == ["literal"] and "askback analyze" in result.notes[0]


def test_reading_writes_nothing(unanalysed, cli):
    revision = unanalysed.store.state()["revision"]
    status, shown, _ = cli(unanalysed, "parse", "--document", "of")
    assert status == 0 and "pollution" in shown and "nsubj" in shown
    unanalysed.search("[pollution, air] OR {B cells}")
    assert unanalysed.store.state()["revision"] == revision and unanalysed.info().parsed == 0


def test_a_second_run_does_nothing(analysed, cli):
    revision = analysed.store.state()["revision"]
    assert "Nothing to do" in cli(analysed, "analyze")[1]
    assert analysed.store.state()["revision"] == revision
    assert analysed.info().analysed == len(DOCUMENTS)


def test_a_model_that_cannot_be_used_changes_nothing(analysed, tmp_path):
    before = snapshot(analysed)
    type(load_model())().to_disk(tmp_path)
    for model, cause in (("no_such_model", "cannot load"), (str(tmp_path), "no dependency parser")):
        with pytest.raises(UsageError, match=cause):
            analysed.analyze(model=model)
    assert snapshot(analysed) == before and analysed.analyze().analysed == 0
