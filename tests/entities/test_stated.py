import pytest
from tests.entities.toy import CONCEPTS, reader

from askback.language.parsing import load_model
from askback.language.relations.extractor import Extractor

NAMES = {concept.id: concept.name.lower() for concept in CONCEPTS}


def relations_of(text):
    return Extractor().extract(load_model()(text), reader().find(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Aspirin causes asthma.", ["aspirin cause asthma"]),
        ("The asthma was caused by aspirin.", ["aspirin cause asthma"]),
        ("We saw aspirin-induced asthma.", ["aspirin induce asthma"]),
        ("We studied the prevention of headache by aspirin.", ["aspirin prevent headache"]),
        ("They took aspirin, which prevents headaches.", ["aspirin prevent headache"]),
        ("Aspirin causes asthma and headaches.", ["aspirin cause asthma", "aspirin cause headache"]),
        ("A high dose of aspirin increases the risk of asthma.", ["aspirin increase asthma"]),
        ("Asthma is associated with aspirin.", ["asthma associate_with aspirin"]),
        ("Aspirin does not cause asthma.", ["aspirin NOT cause asthma"]),
        ("Aspirin failed to prevent headaches.", ["aspirin NOT prevent headache"]),
        ("Aspirin had no effect on asthma.", ["aspirin NOT affect asthma"]),
        ("Aspirin causes no headaches.", ["aspirin NOT cause headache"]),
        ("Aspirin causes headaches but not asthma.", ["aspirin NOT cause asthma", "aspirin cause headache"]),
        ("Aspirin not only causes headaches.", ["aspirin cause headache"]),
        ("Aspirin is cheap, and asthma is common.", []),
        ("", []),
    ],
)
def test_what_a_sentence_states(text, expected):
    said = [
        f"{NAMES[r.subject]} {'NOT ' * r.negated}{r.predicate} {NAMES[r.object]}" for r in relations_of(text)
    ]
    assert sorted(said) == expected


def test_confidence_follows_the_evidence():
    texts = [
        "Aspirin may cause asthma.",
        "The use of aspirin causes asthma.",
        "Aspirin causes asthma.",
        "Aspirin causes asthma. It is cheap.  We know that asthma is caused by aspirin.",
    ]
    found = [relations_of(text)[0] for text in texts]
    assert [r.confidence for r in found] == sorted({r.confidence for r in found})
    assert [r.source for r in found] == ["frame", "path", "frame", "frame"]
    assert [texts[-1][start:end] for start, end in found[-1].evidence] == [
        "Aspirin causes asthma.",
        "We know that asthma is caused by aspirin.",
    ]


def test_entities_that_keep_occurring_together_are_weakly_related():
    [relation] = relations_of("We sell aspirin and water. They want aspirin or water.")
    assert (relation.predicate, len(relation.evidence)) == ("occurs_with", 2)
    assert relation.confidence < 0.5
