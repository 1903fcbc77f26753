"""Which document is which. One corpus is emptied for each test, which is quicker than a new one."""

import pytest
from tests.load.graphs import LONG_TITLE, by_id, counts, graph, jsonl, pubmed_xml, revision, ris

import askback

DOI = "10.1000/abc"


def test_numbers_and_their_texts_are_one_id(empty):
    assert counts(empty.load([{"id": 7, "text": "a"}])) == {"new": 1}
    assert counts(empty.load([{"id": 7.0, "text": "b"}])) == {"updated": 1}
    assert counts(empty.load([{"id": "7", "text": "b"}])) == {"unchanged": 1}
    assert [(one.id, one.text) for one in empty.documents()] == [("7", "b")]


def test_the_same_file_updates_and_reverts(empty, tmp_path):
    first = {"id": 1, "title": "one", "text": "alpha", "status": "open", "labels": ["bug"]}
    file = jsonl(tmp_path / "a.jsonl", first)
    empty.load(file)
    before = graph(empty)
    assert counts(empty.load(jsonl(file, {"id": 1, "text": "beta"}))) == {"updated": 1}
    [document] = empty.documents()
    assert (document.title, document.text, document.fields, document.tags) == ("", "beta", {}, [])
    assert empty.search("alpha").ids == []
    assert counts(empty.load(jsonl(file, first))) == {"updated": 1}
    assert graph(empty) == before


def test_loading_again_changes_nothing(empty, tmp_path):
    a = ris(tmp_path / "a.ris", {"DO": DOI, "N1": "mine", "JO": "Gut"}, {"N1": "again", "KW": "mice"})
    b = ris(tmp_path / "b.ris", {"DO": DOI, "PM": 5, "TI": "Another spelling of it", "JO": "GUT (London)"})
    c = jsonl(
        tmp_path / "c.jsonl", {"text": "thanks", "n": 1}, {"text": "thanks", "n": 2}, {"id": 1, "text": "x"}
    )
    for file in (a, b, c):
        empty.load(file, set=file.stem)
    before = graph(empty), revision(empty)
    for source in (a, b, a, c, [c, b, a], tmp_path):
        assert counts(empty.load(source)).keys() <= {"unchanged", "merged"}
    empty.load(a, set="a")
    assert (graph(empty), revision(empty)) == before
    assert len(empty.documents()) == 4


def test_a_taken_id_is_refused_before_anything_is_written(empty, tmp_path):
    empty.load(jsonl(tmp_path / "a.jsonl", {"id": 1, "text": "alpha"}))
    other = jsonl(tmp_path / "b.jsonl", {"id": 2, "text": "gamma"}, {"id": 1, "text": "beta"})
    before = revision(empty)
    with pytest.raises(askback.LoadConflict, match=r"(?s)b.jsonl, line 2.*a.jsonl.*--prefix.*--replace"):
        empty.load(other)
    assert revision(empty) == before
    empty.load(other, prefix="b-")
    assert {id: one.text for id, one in by_id(empty).items()} == {"1": "alpha", "b-1": "beta", "b-2": "gamma"}
    assert counts(empty.load(other, replace=True)) == {"new": 1, "updated": 1}
    assert by_id(empty)["1"].text == "beta"


def test_a_repeated_id_in_one_file_costs_only_its_record(empty, tmp_path):
    rows = [{"id": 1, "text": "a"}, {"id": 1, "text": "a"}, {"id": 1, "text": "b"}, {"id": 2, "text": "c"}]
    result = empty.load(jsonl(tmp_path / "a.jsonl", *rows))
    assert counts(result) == {"new": 2, "merged": 1, "skipped": 1}
    assert (result.skipped[0].line, by_id(empty)["1"].text) == (3, "a")
    assert "line 1" in result.skipped[0].reason


def test_repeated_ids_are_found_across_batches(empty, tmp_path, monkeypatch):
    monkeypatch.setattr("askback.problems.load.feeds._BATCH_RECORDS", 1)
    papers = ris(tmp_path / "a.ris", {"DO": DOI}, {"PM": 5, "TI": "Else"}, {"DO": DOI, "PM": 5}, {})
    rows = jsonl(tmp_path / "b.jsonl", {"id": "x", "text": "a"}, {"id": "x", "text": "b"})
    assert counts(empty.load([papers, rows])) == {"new": 3, "merged": 2, "skipped": 1}
    assert set(by_id(empty)) == {"5", "x"}


def test_rows_without_ids_keep_their_documents_when_reordered(empty, tmp_path):
    rows = [{"text": "thanks", "ticket": 1}, {"text": "thanks", "ticket": 2}]
    file = jsonl(tmp_path / "a.jsonl", *rows)
    assert counts(empty.load(file)) == {"new": 2}
    assert counts(empty.load(jsonl(file, *reversed(rows)))) == {"unchanged": 2}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"ID": 1}, {"ID": 1, "TI": "A wholly different paper on rats"}),
        ({"PM": 1}, {"PM": 2}),
        ({"DO": DOI}, {"DO": "10.1000/other"}),
        ({"PM": 1, "DO": DOI}, {"PM": 2, "DO": DOI}),
        ({}, {"PY": 2021}),
        ({"PY": "", "AB": "one"}, {"PY": "", "AB": "two"}),
        ({"TI": "Editorial", "AU": "Smith, J"}, {"TI": "Editorial", "AU": "Jones, J"}),
        ({"PY": "", "JO": "Gut"}, {"PY": "", "JO": "Cell"}),
        ({"TI": "Editorial", "VL": 1}, {"TI": "Editorial", "VL": 2}),
        ({"DO": DOI, "AU": "Smith, J"}, {"DO": DOI, "AU": "Jones, K", "TI": "Poster 7: hip fractures"}),
    ],
)
def test_different_papers_stay_apart(empty, tmp_path, one, other):
    files = [ris(tmp_path / "a.ris", one), ris(tmp_path / "b.ris", other)]
    assert [counts(empty.load(file)) for file in files] == [{"new": 1}] * 2
    assert counts(empty.load(files)) == {"unchanged": 2}
    assert [len(empty.documents(file)) for file in files] == [1, 1]
    assert empty.documents(files[0]) != empty.documents(files[1])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"PM": 1}, {"PM": 1, "TI": "[Translated]"}),
        ({"DO": DOI}, {"DO": f"https://doi.org/{DOI.upper()}", "TI": "Insulinresistenz"}),
        ({"PM": 1}, {"DO": DOI, "TI": LONG_TITLE.upper() + "."}),
    ],
)
def test_one_paper_is_merged(empty, tmp_path, one, other):
    assert counts(empty.load([ris(tmp_path / "a.ris", one), ris(tmp_path / "b.ris", other)])) == {
        "new": 1,
        "merged": 1,
    }


def test_a_vague_record_joins_no_two_papers(empty, tmp_path):
    editorials = [{"TI": "Editorial", "AU": author} for author in ("Smith, A", "Jones, B", "")]
    assert counts(empty.load(ris(tmp_path / "a.ris", *editorials))) == {"new": 2, "merged": 1}
    assert len(empty.documents()) == 2


def test_merged_ids_stay_as_aliases_and_sets_follow(empty, tmp_path):
    empty.load(ris(tmp_path / "a.ris", {"DO": DOI, "TI": "Ein Titel", "AB": "The abstract."}), set="german")
    empty.load(ris(tmp_path / "b.ris", {"PM": 5}))
    assert counts(empty.load(ris(tmp_path / "c.ris", {"PM": 5, "DO": DOI}))) == {"merged": 1}
    [paper] = empty.documents()
    assert (paper.id, paper.text) == ("5", "The abstract.")
    assert (
        empty.documents([DOI])
        == empty.documents([f"doi:{DOI.upper()}"])
        == empty.documents("@german")
        == [paper]
    )
    assert empty.search(f'id:"{DOI}"').ids == ["5"]


def test_an_empty_or_cut_value_never_replaces_a_filled_one(empty, tmp_path):
    file = ris(tmp_path / "a.ris", {"DO": DOI, "AB": "The whole abstract.", "JO": "Gut"})
    empty.load(file)
    empty.load(ris(tmp_path / "b.ris", {"DO": DOI, "PM": 5, "AB": "The whole..."}))
    empty.load(ris(file, {"DO": DOI}))
    [paper] = empty.documents()
    assert (paper.text, paper.fields["journal"], paper.fields["pmid"]) == ("The whole abstract.", "Gut", "5")


def test_descriptive_values_are_joined(empty, tmp_path):
    a = ris(tmp_path / "a.ris", {"N1": "read it", "KW": "mice", "LB": "Smith2020"}, {"N1": "ask Ann"})
    b = ris(tmp_path / "b.ris", {"N1": "borrowed", "KW": "fat", "LB": "ref-17"})
    assert counts(empty.load([a, b])) == {"new": 1, "merged": 2}
    [paper] = empty.documents()
    assert paper.fields["notes"] == "read it\nask Ann\nborrowed"
    assert (paper.fields["keywords"], paper.tags) == (["mice", "fat"], ["Smith2020", "ref-17"])


def test_an_edited_note_leaves_that_of_a_duplicate(empty, tmp_path):
    file = ris(tmp_path / "a.ris", {"N1": "old"}, {"N1": "other"})
    empty.load(file)
    empty.load(ris(file, {"N1": "new"}, {"N1": "other"}))
    assert empty.documents()[0].fields["notes"] == "new\nother"


def decisions(path, *values, column="included"):
    path.write_text(f"pmid,title,{column}\n" + "".join(f"5,{LONG_TITLE},{value}\n" for value in values))
    return path


@pytest.mark.parametrize("column", ["included", "label"])
def test_a_conflicting_decision_is_refused(empty, tmp_path, column):
    a, b = decisions(tmp_path / "a.csv", 1, column=column), decisions(tmp_path / "b.csv", 0, column=column)
    with pytest.raises(
        askback.LoadConflict, match=rf"(?s)b.csv, line 2, gives {column}.*--prefix.*--replace"
    ):
        empty.load([a, b])
    assert empty.documents() == []


def test_decisions_change_by_their_own_file_or_by_force(empty, tmp_path):
    a, b = decisions(tmp_path / "a.csv", 1), decisions(tmp_path / "b.csv", "TRUE")

    def included():
        return empty.documents()[0].fields["included"]

    assert counts(empty.load([a, b])) == {"new": 1, "merged": 1}
    assert (counts(empty.load(decisions(a, 0))), included()) == ({"updated": 1}, 0)
    assert (counts(empty.load(b)), included()) == ({"unchanged": 1}, 0)
    assert (counts(empty.load(b, replace=True)), included()) == ({"updated": 1}, True)
    assert (counts(empty.load(a)), included()) == ({"unchanged": 1}, True)
    empty.load([{"pmid": 5, "title": LONG_TITLE, "included": 0}])
    assert included() == 0


def test_a_conflict_within_a_file_costs_only_that_record(empty, tmp_path):
    file = decisions(tmp_path / "a.csv", 1, 0, 1)
    for first in ("new", "unchanged"):
        result = empty.load(file)
        assert counts(result) == {first: 1, "merged": 1, "skipped": 1}
        assert result.skipped[0].line == 3
        assert result.skipped[0].reason == "it gives included = 0 to 5, which has 1 on line 2"


@pytest.mark.parametrize("step", [1, -1])
def test_a_pmid_names_the_same_paper_beside_an_own_id(empty, tmp_path, step):
    row = {"id": "r7", "pmid": 5, "title": LONG_TITLE, "included": 1}
    own = jsonl(tmp_path / "own.jsonl", row)
    for file in [own, ris(tmp_path / "a.ris", {"PM": 5, "AB": "Words."})][::step]:
        empty.load(file)
    assert counts(empty.load(jsonl(own, row | {"included": 0}))) == {"updated": 1}
    [paper] = empty.documents()
    assert (paper.text, paper.fields["included"]) == ("Words.", 0)
    assert empty.documents(["r7"]) == empty.documents([5]) == [paper]


def test_the_paragraphs_of_a_paper_stay_apart(empty, tmp_path):
    empty.load(ris(tmp_path / "a.ris", {"DO": DOI, "AB": "The abstract of it."}))
    rows = [{"id": f"p{n}", "doi": DOI, "title": LONG_TITLE, "text": f"Part {n}"} for n in range(2)]
    assert counts(empty.load(rows)) == {"new": 2}


def test_update_files_revise_and_withdraw(empty, tmp_path):
    base = pubmed_xml(tmp_path / "1.xml", {1: "First", 2: "Second", 3: "Third"})
    update = pubmed_xml(tmp_path / "2.xml", {1: "Revised"}, deleted=[2, 9])
    empty.load(base)
    assert counts(empty.load(update)) == {"merged": 1, "deleted": 1, "unchanged": 1}
    before = revision(empty)
    assert counts(empty.load(base)) == {"unchanged": 2, "skipped": 1}
    empty.load(tmp_path)
    assert {id: one.title for id, one in by_id(empty).items()} == {"1": "Revised", "3": "Third"}
    assert revision(empty) == before
    assert counts(empty.load(pubmed_xml(tmp_path / "3.xml", {2: "Reinstated"}))) == {"new": 1}


def test_a_deletion_spares_a_document_that_only_has_its_number(empty, tmp_path):
    empty.load([{"id": 2, "text": "ticket two"}])
    assert counts(empty.load(pubmed_xml(tmp_path / "u.xml", {}, deleted=[2]))) == {"unchanged": 1}
