import pytest

VOCABULARY = """id,name,synonyms,parent,kind
C1,cocaine,,,chemical
C2,antibiotics,,,chemical
C3,penicillin,,C2,chemical
C4,lithium,,,chemical
C5,aspirin,acetylsalicylic acid,,chemical
C6,diazepam,,,chemical
D1,seizures,convulsions,,disease
D2,tremor,,,disease
D3,fever,,,disease
D4,mania,,,disease
"""
TEXTS = {
    "1": "Cocaine causes seizures.",
    "2": "Convulsions were induced by penicillin.",
    "3": "We report cocaine-induced seizures.",
    "4": "Aspirin does not cause seizures.",
    "5": "High fever provokes seizures.",
    "6": "Lithium causes tremor. Mania is treated with lithium.",
    "7": "Acetylsalicylic acid is cheap.",
}


@pytest.fixture(scope="module", params=["loaded", "analysed"])
def drugs(request, module_corpus, tmp_path_factory):
    """Every answer is the same, from the graph or from documents that are read in memory."""
    corpus, file = module_corpus(), tmp_path_factory.mktemp("vocabulary") / "names.csv"
    file.write_text(VOCABULARY)
    corpus.load([{"id": id, "text": text} for id, text in TEXTS.items()])
    corpus.vocabulary(file)
    if request.param == "analysed":
        corpus.analyze(workers=1)
    return corpus


def evidence(found):
    return {item.answer: {each.document for each in item.evidence} for item in found.items}


@pytest.mark.parametrize(
    ("question", "items"),
    [
        ("Which chemicals cause seizures?", {"cocaine": {"1", "3"}, "penicillin": {"2"}}),
        ("Which drugs induce convulsions?", {"cocaine": {"1", "3"}, "penicillin": {"2"}}),
        ("Which antibiotics cause seizures?", {"penicillin": {"2"}}),
        ("Which diseases are caused by cocaine?", {"seizures": {"1", "3"}}),
        ("What are the side effects of lithium?", {"tremor": {"6"}}),
    ],
)
def test_lists(drugs, question, items):
    found = drugs.ask(question, neural=False)
    assert (found.method, evidence(found)) == ("list", items)
    assert not any("any kind" in note for note in found.notes)
    assert all(each.sentence in TEXTS[each.document] for item in found.items for each in item.evidence)


def test_a_list_within_a_subset(drugs):
    found = drugs.ask("Which chemicals cause seizures?", within=["2", "6"], neural=False)
    assert evidence(found) == {"penicillin": {"2"}}


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("How many chemicals cause seizures?", 2),
        ("How many papers mention aspirin?", 2),
        ("How many documents mention cocaine or lithium?", 3),
        ("How many papers mention metformin?", 0),
        ("How many documents are there?", 7),
    ],
)
def test_counts(drugs, question, count):
    found = drugs.ask(question, neural=False)
    assert (found.method, found.answer, found.count, len(found.items)) == ("count", str(count), count, count)


def test_two_steps_have_evidence_for_both(drugs, cli):
    question = "Which diseases are caused by drugs that treat mania?"
    [item] = drugs.ask(question, neural=False).items
    assert (item.answer, item.via) == ("tremor", ["lithium"])
    assert [each.sentence for each in item.evidence] == [
        "Lithium causes tremor.",
        "Mania is treated with lithium.",
    ]
    assert "via lithium" in cli(drugs, "ask", question, "--explain")[1]


def test_two_steps_without_a_vocabulary_and_validation_by_the_graph(corpus):
    texts = ["Google bought Motorola.", "Larry Page founded Google.", "Bill Gates founded Microsoft."]
    corpus.load([{"text": text} for text in texts])
    assert corpus.ask("Who founded the company that bought Motorola?", neural=False).answer == "Larry Page"
    before = corpus.ask("Who founded Microsoft?", neural=False)
    corpus.analyze(workers=1)
    after = corpus.ask("Who founded Microsoft?", neural=False)
    assert after.answer == before.answer == "Bill Gates" and after.confidence > before.confidence
