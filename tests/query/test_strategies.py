"""PubMed and Ovid strategies on real MEDLINE records with MeSH.

ASKBACK_TEST_FULL=1 takes all records and runs all published strategies; otherwise a sample of each.
"""

import json
import os

import pytest
from tests.query.medline_check import Medline

from askback import QueryError
from askback_grammar.dialects import read

STEP = 1 if os.environ.get("ASKBACK_TEST_FULL") else 4
TIAB, MP = "ti ab kw", "ti ab kw hw nm"

STRATEGIES = [
    (
        "pubmed",
        "tau[ti] OR amyloid[ti] AND mice[tiab]",
        lambda m: m.words("tau|amyloid", "ti") & m.words("mice", TIAB),
    ),
    (
        "pubmed",
        "“cognitive decline”[Title/Abstract] not review[pt]",
        lambda m: (
            m.words("cognitive decline", TIAB) - m.of_type("Review", "Consensus Development Conference")
        ),
    ),
    (
        "pubmed",
        'neurodegenerat*[tiab] AND "amyloid plaq*"[tiab] NOT "tumo*r"[tiab]',
        lambda m: (
            (m.words(r"neurodegenerat\w*", TIAB) & m.words(r"amyloid plaq\w*", TIAB))
            - m.words(r"tumo\w*r", TIAB)
        ),
    ),
    (
        "pubmed",
        '"memory impairment"[tiab:~2] OR "tau pathology"[ti:~3]',
        lambda m: m.near("memory", "impairment", 2) | m.near("tau", "pathology", 3, "ti"),
    ),
    (
        "pubmed",
        '"Dementia"[Mesh] NOT "Alzheimer Disease"[mh:noexp]',
        lambda m: m.heading("Dementia") - m.heading("Alzheimer Disease", explode=False),
    ),
    (
        "pubmed",
        "Neuroglia[majr] | Hippocampus[majr:noexp] & Rodentia[mh]",
        lambda m: (
            (m.heading("Neuroglia", major=True) | m.heading("Hippocampus", False, True))
            & m.heading("Rodentia")
        ),
    ),
    (
        "pubmed",
        '"Alzheimer Disease/drug therapy"[mh] AND toxicity[sh:noexp]',
        lambda m: m.heading("Alzheimer Disease", qualifiers=["drug therapy"]) & m.subheading("toxicity"),
    ),
    (
        "pubmed",
        "randomized controlled trial[pt] AND english[la] AND 2005:2020[dp]",
        lambda m: (
            m.of_type("Randomized Controlled Trial", "Pragmatic Clinical Trial", "Equivalence Trial")
            & m.where(lambda r: r["language"] == "eng")
            & m.years(2005, 2020)
        ),
    ),
    (
        "pubmed",
        'Holtzman D[au] OR ("Nature"[ta] AND microglia[ot])',
        lambda m: (
            m.where(lambda r: any(each.startswith("Holtzman D") for each in r["authors"]))
            | (m.where(lambda r: r["journal"] == "Nature") & m.words("microglia", "kw"))
        ),
    ),
    (
        "pubmed",
        "#1 presenilin[tw]\n#2 humans[Filter]\n#3 2001/03/01:2015/06/30[edat]\n#4 #1 AND #2 AND #3",
        lambda m: (
            m.words("presenilin", f"{MP} pw")
            & m.heading("Humans")
            & m.where(lambda r: (2001, 3, 1) <= r["entered"] <= (2015, 6, 30))
        ),
    ),
    (
        "ovid",
        "(tau or amyloid beta).ti,ab. and hippocamp$.ti.",
        lambda m: m.words("tau|amyloid beta") & m.words(r"hippocamp\w*", "ti"),
    ),
    (
        "ovid",
        "(wom#n or behavio?r or plaque$1).ab.",
        lambda m: m.words(r"wom\wn|behavio\w?r|plaque\w?", "ab"),
    ),
    (
        "ovid",
        "((memory or cognit*) adj3 (loss or declin$ or test scores)).tw.",
        lambda m: m.near(r"memory|cognit\w*", r"loss|declin\w*|test scores", 2),
    ),
    (
        "ovid",
        "(transgenic adj mice).tw. not (mouse adj2 (model$ adj4 disease)).ab.",
        lambda m: (
            m.words("transgenic mice")
            - m.near("mouse", r"model\w*(?: \w+){0,3} disease|disease(?: \w+){0,3} model\w*", 1, "ab")
        ),
    ),
    (
        "ovid",
        "1. exp Dementia/\n2. exp Animals/ not Humans/\n3. 1 not 2",
        lambda m: m.heading("Dementia") - (m.heading("Animals") - m.heading("Humans", explode=False)),
    ),
    (
        "ovid",
        "exp *Amyloid/ or *Microglia/",
        lambda m: m.heading("Amyloid", major=True) | m.heading("Microglia", False, True),
    ),
    (
        "ovid",
        "Alzheimer Disease/di, ge and bl.fs.",
        lambda m: (
            m.heading("Alzheimer Disease", False, qualifiers=["diagnosis", "genetics"])
            & m.subheading("blood")
        ),
    ),
    (
        "ovid",
        "1 synap$.ti.\n2 microglia.kf.\n3 autophagy.mp.\n4 Aging.sh.\n5 or/1-3\n6 5 not 4",
        lambda m: (
            (m.words(r"synap\w*", "ti") | m.words("microglia", "kw") | m.words("autophagy", MP))
            - m.heading("Aging", explode=False)
        ),
    ),
    (
        "ovid",
        '1 biomarker$.tw,kf. (120)\n2 (letter or review).pt. (40)\n3 1 not 2 (90)\n4 limit 3 to (humans and english language and yr="2010 -Current") (50)',
        lambda m: (
            (m.words(r"biomarker\w*", TIAB) - m.of_type("Letter", "Review"))
            & m.heading("Humans")
            & m.where(lambda r: r["language"] == "eng")
            & m.years(2010)
        ),
    ),
    (
        "ovid",
        "apolipoprotein$.nm.\n(risk or allele$).ab.\nand/1-2\nlimit 3 to ed=19950101-20181231",
        lambda m: (
            m.words(r"apolipoprotein\w*", "nm")
            & m.words(r"risk|allele\w*", "ab")
            & m.where(lambda r: (1995, 1, 1) <= r["entered"] <= (2018, 12, 31))
        ),
    ),
]


@pytest.fixture(scope="module")
def sources(shared):
    files = sorted((shared / "bio/pubmed-alzheimer/efetch").glob("*.xml.gz"))[::STEP]
    return files, shared / "vocab/mesh-2024/descriptors.jsonl.gz"


@pytest.fixture(scope="module")
def alzheimer(module_corpus, sources):
    corpus = module_corpus()
    corpus.vocabulary(sources[1])
    corpus.load(sources[0])
    return corpus


@pytest.fixture(scope="module")
def medline(sources):
    return Medline(*sources)


@pytest.mark.parametrize(("dialect", "strategy", "check"), STRATEGIES, ids=range(1, len(STRATEGIES) + 1))
def test_hits_equal_those_of_a_separate_check(alzheimer, medline, dialect, strategy, check):
    expected = check(medline)
    assert expected
    assert set(alzheimer.search(strategy, dialect).ids) == expected


def test_published_strategies_parse_and_run(alzheimer, shared):
    readable, refused = [], []
    for dialect in ("pubmed", "ovid"):
        for line in (shared / f"strategies/{dialect}.jsonl").read_text("utf-8").splitlines():
            text = json.loads(line)["query"]
            try:
                read(text, dialect)
                readable.append((text, dialect))
            except QueryError as error:
                refused.append(error)
    assert len(readable) >= 0.95 * (len(readable) + len(refused))
    assert all(error.span and error.fix for error in refused)
    for text, dialect in readable[:: STEP * STEP]:
        alzheimer.search(text, dialect, limit=0)


def test_repairs_and_what_the_corpus_lacks_are_reported(alzheimer, corpus):
    notes = "\n".join(alzheimer.search("(tau[ti] OR OR Alzhiemer Disease[mh] OR tau[ot])", "pubmed").notes)
    assert "a spare 'OR'" in notes
    assert "no tag is named 'Alzhiemer Disease'" in notes and "'Alzheimer Disease'" in notes
    corpus.load([{"text": "tau"}])
    assert "no document has the field 'keywords'" in "".join(corpus.search("tau[tiab]", "pubmed").notes)


def test_explain_counts_the_lines_of_a_strategy(alzheimer):
    lines = ["exp Dementia/", "(tau or plaque$).tw,kf.", "Rats/", "1 and 2"]
    explained = alzheimer.explain("\n".join(lines), dialect="ovid")
    assert [line.hits for line in explained.lines[:3]] == [
        alzheimer.search(line, "ovid").count for line in lines[:3]
    ]
    assert explained.lines[3].hits == explained.count == alzheimer.search("\n".join(lines), "ovid").count
