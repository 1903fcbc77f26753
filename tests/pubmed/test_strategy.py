import datetime
import json
import random
from collections import Counter

import pytest
from tests.pubmed.eutils import Index, Paper

from askback.errors import UsageError
from askback.formats.pubmed_service import Service
from askback.problems.load.entry import Entry
from askback.problems.pubmed import background, drafts
from askback.problems.pubmed.concepts import Concepts
from askback.problems.pubmed.shelf import Shelf
from askback.problems.spelling import Lexicon
from askback.records import Tag
from askback_grammar.parser import parse

KNOWN = list(range(5001, 5039))
UNSEEN = set(range(5039, 5081))


def test_a_search_to_hand_in(kept, cli, server, key, tmp_path):
    papers = server.index.papers
    names = [papers[5001].title, papers[5002].doi, *map(str, KNOWN[2:]), "A title that nobody gave"]
    (tmp_path / "known.txt").write_text("\n".join(names))
    command = ("pubmed", "strategy", tmp_path / "known.txt", "--background", 1000)
    status, out, err = cli(kept, *command, "--json")
    assert status == 0, err
    result = json.loads(out)
    hits = server.index.search(result["text"])[0]
    assert result["known"] == [str(pmid) for pmid in KNOWN]
    assert (result["count"], result["found"]) == (len(hits), len(hits.intersection(KNOWN)))
    assert len(hits & UNSEEN) >= 38 and len(hits) < 160
    assert any(not papers[pmid].mesh for pmid in hits & UNSEEN)
    assert result["recall_interval"][0] < result["recall"] <= result["recall_interval"][1]
    assert result["lines"][-1]["text"] == "#1 AND #2"
    for line in result["lines"][:-1]:
        assert "[mh]" in line["text"] and "[tiab]" in line["text"]
        assert line["count"] == len(server.index.search(line["text"])[0])
    assert "Humans" not in result["text"] and "airway" not in result["text"]

    # Other documents in the corpus change nothing, and nothing is loaded twice.
    kept.load([{"id": f"note{n}", "text": f"asthma budesonide steroids {n}"} for n in range(200)])
    server.requests.clear()
    status, out, err = cli(kept, *command)
    assert result["text"] in out and len(server.fetched()) < 20
    assert out.startswith("Expected recall on new papers") and datetime.date.today().isoformat() in out
    assert "unjudged" in out and "A title that nobody gave" in out and key not in out + err


def test_pubmed_says_which_known_papers_are_found(kept, server):
    kept.pubmed.fetch(KNOWN)
    server.index = Index((server.index.papers | {5001: Paper(5001, "Withdrawn")}).values())
    result = kept.pubmed.strategy(KNOWN, background=1000)
    assert "5001" in result.missed and any("otherwise than askback" in note for note in result.notes)


def test_a_term_that_floods_pubmed_is_left_out(kept, server, monkeypatch):
    first = kept.pubmed.strategy(KNOWN, background=1000)
    assert "asthma[tiab]" in first.text and "kussmaul" in first.text.lower()
    sample = background.random_records(Shelf(kept.store, Service()), 1000)
    flood = [Paper(9000 + n, "Kussmaul's wheeze", mesh=["Steroids"]) for n in range(2500)]
    server.index = Index([*server.index.papers.values(), *flood])
    monkeypatch.setattr(background, "random_records", lambda *_: sample)
    monkeypatch.setattr(background, "related", lambda *_: [])
    indexed = [pmid for pmid in range(5001, 5045) if server.index.papers[pmid].mesh]
    assert kept.pubmed.strategy(indexed, background=1000).count < drafts.SMALL_ENOUGH
    monkeypatch.setattr(drafts, "SMALL_ENOUGH", 10**6)
    assert kept.pubmed.strategy(indexed, background=1000).count > 2500


def test_too_few_papers_cost_no_background(kept, server):
    with pytest.raises(UsageError, match=r"only 2 of the papers.*77 \(PubMed has no such record"):
        kept.pubmed.strategy([5001, 5002, 77])
    assert not server.asked("elink")


def test_random_records_are_even_and_stay_as_pubmed_grows(server):
    class Numbers:
        """A shelf on which four numbers in five are papers."""

        service = Service()

        def get(self, pmids, task):
            return {pmid: pmid for pmid in pmids if int(pmid) % 5}

    def sample(newest):
        server.script = [
            f"<eSearchResult><Count>38000000</Count><IdList><Id>{newest}</Id></IdList></eSearchResult>"
        ]
        return set(background.random_records(Numbers(), 2000))

    today = sample(40_100_000)
    assert len(today) == 2000 and today == sample(40_200_000)
    assert len(today & sample(41_000_000)) > 1900
    assert all(420 < count < 580 for count in Counter(int(pmid) // 10_000_000 for pmid in today).values())


def test_related_records_do_not_depend_on_the_order_of_the_papers():
    known = [str(pmid) for pmid in KNOWN]
    related = background.related(Service(), known, 100)
    assert len(set(related) - set(known)) == 100
    assert related == background.related(Service(), random.Random(0).sample(known, 38), 100)


@pytest.mark.parametrize(
    ("described", "completed"),
    [
        ('tag:"Mice, Transgenic"', 'tag:"Mice, Transgenic" OR ="transgenic mice"'),
        ('tag:"Alzheimer Disease"', 'tag:"Alzheimer Disease" OR ="alzheimer\'s disease"'),
        ("alzheimer*", 'tag:"Alzheimer Disease" OR alzheimer*'),
        ("title:plaque", "=plaque OR =plaques"),
        ('tag:"Mice, Transgenic" OR title:transgenic', 'tag:"Mice, Transgenic" OR =transgenic'),
        ("tag:senility", "=senility"),
    ],
)
def test_a_concept_gets_words_and_only_true_headings(described, completed):
    headings = ["Alzheimer Disease", "Mice, Transgenic"]
    tags = [*(Tag(name, "mesh") for name in headings), Tag("senility", "keywords"), Tag("plaque", "keywords")]
    paper = Entry("1", "Alzheimer's disease", "Plaques in transgenic mice.", {}, tags, True, [], {}, {}, 0)
    concepts = Concepts([paper], [], headings, Lexicon(Counter(["plaque", "plaques"])))
    assert concepts.completed(parse(described)) == parse(completed)


def test_too_many_hits_lower_the_aim_unless_the_user_set_it(kept):
    # One paper in seven is off the topic, so that finding nearly all takes a far broader search.
    papers = [*KNOWN[:30], *range(5200, 5205)]
    kept_aim = kept.pubmed.strategy(papers, background=1000, hits=120, recall=0.95)
    lowered = kept.pubmed.strategy(papers, background=1000, hits=120)
    assert lowered.count <= 120 < kept_aim.count and lowered.recall < kept_aim.recall
    assert (lowered.alternatives[0].text, kept_aim.alternatives[-1].text) == (kept_aim.text, lowered.text)
    assert any("aim was lowered" in note for note in lowered.notes)
