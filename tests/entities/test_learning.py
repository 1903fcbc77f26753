from itertools import product

import numpy as np
import pytest
from tests.entities.toy import reader

from askback.formats import read_vocabulary
from askback.formats.gold import read_gold
from askback.language.entities.crf import likely_spans
from askback.language.entities.learning import learn
from askback.language.entities.mention import Concept
from askback.language.entities.names import Vocabulary
from askback.language.entities.recogniser import Recogniser
from askback.problems.entities.evaluation import entity_scores
from askback.records import Annotated, GoldMention


@pytest.fixture(scope="module")
def train(files):
    return read_gold(files / "train.pubtator").documents


def test_a_few_documents_teach_kinds_synonyms_and_blocks(train):
    lessons = learn(reader().vocabulary, train[:15])
    assert lessons.tagger is None
    assert lessons.kinds == {"chemical": "Drug", "disease": "Illness"}
    assert list(lessons.blocked) == ["water"]
    mentions = reader(lessons=lessons).find("Heparin in water gave rats kidney troubles.")
    assert [(m.text, m.kind, m.entity, m.name) for m in mentions] == [
        ("Heparin", "Drug", "C3", "Heparin"),
        ("kidney troubles", "Illness", "D3", "Renal Failure"),
    ]


def test_a_threshold_drops_the_ways_of_matching_that_mislead():
    text = "aspirin heparin aspiren heparan"
    document = Annotated("1", text, 0, [GoldMention(0, 7, "Drug"), GoldMention(8, 15, "Drug")])
    lessons = learn(reader("fuzzy").vocabulary, [document])
    assert lessons.thresholds == {"Drug": 0.95}
    assert len(reader("fuzzy").find("heparon")) == 1
    assert reader("fuzzy", lessons).find("heparon") == []


@pytest.mark.parametrize("concepts", [reader().vocabulary.concepts.values(), ()], ids=["vocabulary", "none"])
def test_the_tagger_finds_names_that_it_has_never_seen(train, concepts):
    vocabulary = Vocabulary(concepts, "lemma")
    lessons = learn(vocabulary, train)
    taught = Recogniser(vocabulary, lessons)
    mentions = taught.find("We blame vexomicin for the headache.")
    assert [(m.text, m.kind, m.entity) for m in mentions] == [
        ("vexomicin", "Drug", "name:vexomicin"),
        ("headache", "Illness", "D2"),
    ]
    assert taught.find("") == taught.find(" ") == []
    assert learn(vocabulary, train) == lessons


@pytest.mark.parametrize("seed", range(5))
def test_span_probabilities_are_those_of_all_labellings(seed):
    random = np.random.default_rng(seed)
    scores, transitions = random.normal(size=(4, 5)), random.normal(size=(5, 5))
    masses, total = {}, 0.0
    for labels in product(range(5), repeat=4):
        steps = list(zip((0, *labels), labels, strict=False))
        if any(label in (2, 4) and before not in (label, label - 1) for before, label in steps):
            continue
        mass = np.exp(
            sum(scores[at, label] + transitions[before, label] for at, (before, label) in enumerate(steps))
        )
        total += mass
        for first in (at for at, label in enumerate(labels) if label % 2):
            last = first
            while last < 3 and labels[last + 1] == labels[first] + 1:
                last += 1
            masses[first, last, labels[first] // 2] = masses.get((first, last, labels[first] // 2), 0) + mass
    found = {tuple(span): probability for probability, *span in likely_spans(scores, transitions, 1e-12)}
    assert found == pytest.approx({span: mass / total for span, mass in masses.items()})


def test_learning_helps_on_real_abstracts(shared):
    entries = read_vocabulary(shared / "vocab/mesh-2024/descriptors.jsonl.gz").entries
    vocabulary = Vocabulary((Concept(e.id, e.name, e.kind, e.synonyms, e.broader) for e in entries), "lemma")
    documents = read_gold(shared / "bio/bc5cdr/train.pubtator.gz").documents
    held = documents[400:]
    plain, taught = (
        entity_scores(held, [each.find(document.text) for document in held])[:2]
        for each in (Recogniser(vocabulary), Recogniser(vocabulary, learn(vocabulary, documents[:150])))
    )
    assert [score.name for score in taught] == ["Chemical", "Disease"]
    assert all(after.f1 > before.f1 + 0.04 > 0.65 for before, after in zip(plain, taught, strict=True))
