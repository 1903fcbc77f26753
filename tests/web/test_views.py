import random

import pytest
from tests.web.support import MARKUP

from askback.errors import LoadConflict, UsageError

WORDS = ["coffee", "sleep", "caffeine", "insomnia", "night", "tea", '"deep sleep"', "title:sleep"]


def random_query(chance, depth=2):
    if not depth or chance.random() < 0.2:
        return chance.choice(WORDS)
    operator = chance.choice([" AND ", " OR ", " OR ", " AND NOT "])
    return "(" + operator.join(random_query(chance, depth - 1) for _ in range(chance.randint(2, 3))) + ")"


def blocks(block):
    return [block, *(each for part in block.parts for each in blocks(part))]


def found_by(corpus, query, within=None):
    hits = set(corpus.search(query).ids)
    return hits if within is None else hits & set(corpus.search(within).ids)


@pytest.mark.parametrize(("seed", "within"), [(1, None), (2, None), (3, "NOT night"), (4, "sleep OR coffee")])
def test_blocks_and_swaps_have_the_figures_of_their_searches(papers, seed, within):
    chance = random.Random(seed)
    known = found_by(papers, "@picked", within)
    diagram = papers.views.diagram(random_query(chance), "@picked", within)
    hits = found_by(papers, diagram.query, within)
    assert (set(diagram.missed), set(diagram.extra)) == (known - hits, hits - known)
    assert diagram.f1 == pytest.approx(2 * len(hits & known) / (len(hits) + len(known)))
    for block in blocks(diagram.tree):
        own = found_by(papers, block.text, within)
        assert (block.hits, block.known) == (len(own), len(own & known))
        for swap in papers.views.swaps(diagram.query, "@picked", block.place, within, limit=1):
            own = found_by(papers, str(swap.query), within)
            assert (swap.hits, swap.found) == (len(own), len(own & known))
            assert str(papers.views.edit(diagram.query, block.place, swap.term)) == str(swap.query)


def test_the_best_swap_mends_a_query(papers):
    query = "(coffee OR tea) AND (sleep OR insomnia)"
    assert papers.views.swaps(query, "@picked", [0, 1])[0].term == "caffeine"
    assert "caffeine" not in [
        swap.term for swap in papers.views.swaps(query, "@picked", [0, 1], ban="caffeine")
    ]


def test_a_swap_that_finds_no_known_document_is_not_offered(papers):
    swaps = papers.views.swaps("google", ["firm"], limit=50)
    assert swaps and all(swap.found for swap in swaps)


def test_the_page_need_not_spell_a_set_or_take_an_id_apart(papers):
    [picked] = papers.views.overview().sets
    assert papers.search(picked.reference).count == picked.size
    nodes = papers.views.document_graph("cells:1").nodes
    assert {node.document for node in nodes if node.kind != "entity"} == {"cells:1"}


def test_edit(papers):
    query = "a1 AND (b1 OR c1) AND NOT d1"
    assert str(papers.views.edit(query, [1, 0])) == "a1 AND c1 AND NOT d1"
    assert str(papers.views.edit(query, [2, 0])) == "a1 AND (b1 OR c1)"
    assert str(papers.views.edit(query, [0], "x1 OR y1")) == "(x1 OR y1) AND (b1 OR c1) AND NOT d1"
    for place in ([], [3], [0, 0]):
        with pytest.raises(UsageError):
            papers.views.edit(query, place)


def test_marks_change_a_subset_but_not_what_defined_it(papers):
    judged = papers.views.judged("tag:Animals", relevant=["1"], irrelevant=["firm"])
    assert set(judged.ids) == {"markup", "cells:1", "1"}
    assert "Animals" not in str(papers.describe(judged, using="tags,words").query)


def test_a_report_is_of_the_query_given(papers):
    edited = papers.views.description("@picked", "coffee")
    assert (str(edited.query), edited.expected, edited.hits) == (
        "coffee",
        None,
        papers.search("coffee").count,
    )
    assert papers.views.description("@picked", str(papers.describe("@picked").query)).expected
    assert "edited by hand" in papers.views.report("@picked", "coffee")


def test_each_facet_counts_the_hits_of_its_query(papers):
    found = papers.views.facets("coffee OR zebra")
    assert {facet.name for facet in found.facets} == {"tags", "entities", "sets", "topic", "picked", "year"}
    for value in (value for facet in found.facets for value in facet.values):
        assert papers.search(str(value.query)).count == value.count, value
    assert papers.views.facets("nothingatall").facets == []


def test_another_databases_query_comes_back_as_one_that_runs_here(papers):
    asked = ("zebras[tiab] OR Horses[mh]", "pubmed")
    assert papers.search(str(papers.views.page(*asked).query)).count == 3
    value = papers.views.facets(*asked).facets[0].values[0]
    assert papers.search(str(value.query)).count == value.count


def test_a_term_under_not_is_kept_as_one(papers):
    excluded = papers.views.diagram("coffee AND NOT mice", "@picked").tree.parts[1].parts[0]
    assert "NOT mice" in str(papers.describe("@picked", keep=excluded.keep).query)


def test_pages_follow_the_order_of_search(papers):
    pages = [papers.views.page("sleep OR coffee", start=start, limit=7) for start in range(0, 70, 7)]
    assert [hit.id for page in pages for hit in page.hits] == papers.search("sleep OR coffee").ids


def test_excerpts_mark_the_terms_that_exclude_too(papers):
    [hit] = papers.views.excerpts(["firm"], "google AND NOT youtube")
    assert [hit.snippet.text[start:end] for start, end in hit.snippet.marks] == ["Google", "YouTube"]


def test_an_entity_is_marked_by_the_name_of_a_narrower_one(papers):
    for hit in (
        *papers.views.excerpts(["cells:1"], "entity:stimulant"),
        *papers.views.page("entity:stimulant year:2020").hits,
    ):
        assert [hit.snippet.text[start:end] for start, end in hit.snippet.marks] == ["Caffeine"]


def test_completion(papers, corpus):
    assert [(each.text, each.replaces) for each in papers.views.complete("tea OR caff")] == [("caffeine", 4)]
    assert papers.views.complete("@p")[0].text == "picked"
    assert papers.views.complete("blo", entity=True)[0].text == "Blood"
    assert papers.views.complete("nofield:a") == corpus.views.complete("a") == []


def test_a_documents_marks_stand_on_their_words(papers):
    marked = papers.views.document("cells:1", "zebra")

    def written(span):
        return getattr(marked.document, span.field)[span.start : span.end]

    assert [written(match) for match in marked.matches] == ["zebras", "zebras"]
    assert {written(mention): mention.entity for mention in marked.mentions} == {
        "Caffeine": "C1",
        "insomnia": "D1",
    }
    assert [(written(each), each.expansions) for each in marked.ellipses] == [
        ("B and T cells", ["B cells", "T cells"])
    ]
    frames = {str(frame.query): frame.words for frame in marked.sentences[-1].frames}
    words = frames["[air, polluted]"]
    assert [marked.document.text[start:end] for start, end in words] == ["polluted", "air"]


def test_an_unanalysed_document_is_read_in_memory(papers):
    revision = papers.store.state()["revision"]
    assert papers.views.document(1, analyse=False).pending
    marked = papers.views.document(1)
    assert not marked.stored and "C2" in {mention.entity for mention in marked.mentions}
    assert "mention" in {node.kind for node in papers.views.document_graph(1).nodes}
    assert papers.store.state()["revision"] == revision


def test_the_subset_graph_has_the_edges_that_describe_saves(new_corpus):
    corpus, chance = new_corpus(), random.Random(7)
    tags = [
        [tag for place, tag in enumerate("ABCDEFGH") if chance.random() < 0.9 - place / 9] for _ in range(9)
    ]
    corpus.load([{"id": id, "text": "some words", "labels": own} for id, own in enumerate([*tags, ["Z"]])])
    graph = corpus.views.subset_graph(list(range(9)))
    corpus.describe(list(range(9)), method="tree", using="tags", save="all")
    saved = corpus.cypher(
        f"MATCH (a:{corpus.store.schema.label('Entity')})-[e:SUBSET_OF]->(b) RETURN a.id AS a, b.id AS b, e.tree AS t"
    )
    drawn = {(edge.source, edge.target, edge.tree) for edge in graph.edges if edge.type == "SUBSET_OF"}
    assert drawn == {(f"entity:{row['a']}", f"entity:{row['b']}", row["t"]) for row in saved}
    assert {tree for _, _, tree in drawn} == {True, False}
    cut = corpus.views.subset_graph(list(range(9)), limit=3)
    assert (cut.shown, cut.total, cut.nodes) == (3, graph.total, graph.nodes[:4])


def test_an_entitys_graph(papers):
    graph = papers.views.entity_graph("Caffeine")
    edges = {(edge.source, edge.type, edge.target): edge for edge in graph.edges}
    assert "causes insomnia" in edges["entity:C1", "RELATED", "entity:D1"].evidence
    assert ("entity:C1", "BROADER", "entity:C0") in edges
    assert graph.shown < graph.total == papers.views.entity_graph("C1", limit=500).shown
    with pytest.raises(UsageError, match="no entity is named"):
        papers.views.entity_graph("caffeinx")


def test_every_kind_of_node_expands_into_a_whole_graph_whose_cypher_runs(papers):
    waiting = [papers.views.document_graph("cells:1"), papers.views.subset_graph("@picked", words=True)]
    expanded = {"subset", "mention"}
    for graph in waiting:
        keys = {node.key for node in graph.nodes}
        assert {end for edge in graph.edges for end in (edge.source, edge.target)} == keys
        assert len(keys) - 1 == graph.shown <= graph.total
        assert papers.cypher(graph.cypher)
        for node in graph.nodes:
            if node.kind not in expanded:
                expanded.add(node.kind)
                waiting.append(papers.views.expand(node.key))
                assert waiting[-1].centre == node.key
    assert expanded >= {"document", "sentence", "frame", "entity", "term"}
    assert papers.views.document_graph("markup", limit=2).shown == 2
    assert MARKUP in [node.label for node in papers.views.document_graph("markup").nodes]


@pytest.mark.parametrize(
    "key", ["", "mention:1", "sentence:x", "sentence:text:999:firm", "frame:x", "entity:none"]
)
def test_a_key_that_names_no_node_is_refused(papers, key):
    with pytest.raises(UsageError):
        papers.views.expand(key)


def test_an_upload_is_known_by_its_name_and_content(corpus, tmp_path):
    def upload(folder, text, **options):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "export.csv").write_text(f"id,text\n1,{text}\n")
        return corpus.views.load(tmp_path / folder / "export.csv", **options)

    assert corpus.views.overview().documents == 0
    assert (upload("a", "first words").new, upload("b", "first words").unchanged) == (1, 1)
    with pytest.raises(LoadConflict) as conflict:
        upload("c", "other words")
    assert str(conflict.value).startswith("export.csv") and str(tmp_path) not in str(conflict.value)
    assert upload("d", "other words", prefix="d-").new == 1
    assert corpus.views.members(tmp_path / "d" / "export.csv").weights == {"d-1": 1}
