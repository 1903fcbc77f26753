"""MeSH: NLM's XML of descriptors, and the hierarchy that tree numbers give."""

from collections.abc import Iterable
from typing import NamedTuple

from askback.formats.headings import MESH
from askback.formats.source import Source
from askback.formats.vocabulary import ANY_KIND, Vocabulary
from askback.records import Skipped, VocabularyEntry

# Of a descriptor in several categories, the one listed first here is its kind.
KINDS = {
    "C": "disease",
    "F03": "disease",
    "D": "chemical",
    "B": "organism",
    "A": "anatomy",
    "E": "technique",
    "F": "psychology",
    "G": "phenomenon",
    "H": "discipline",
    "M": "person",
    "N": "health_care",
    "I": "society",
    "J": "technology",
    "K": "humanities",
    "L": "information",
    "V": "publication_type",
    "Z": "place",
}


class Descriptor(NamedTuple):
    id: str
    name: str
    tree_numbers: list[str]
    entry_terms: list[str]


def read(source: Source) -> Vocabulary:
    from askback.formats.xml_stream import elements, text_of, texts_of

    if "<SupplementalRecordSet" in source.opening:
        raise source.error(
            "it holds MeSH's supplementary concepts", "give the descriptors, as in desc2025.xml"
        )
    descriptors, skipped = [], []
    for element in source.one_by_one(elements(source, "DescriptorRecord")):
        descriptor = Descriptor(
            text_of(element.find("DescriptorUI")),
            text_of(element.find("DescriptorName/String")),
            texts_of(element, "TreeNumberList/TreeNumber"),
            texts_of(element, "ConceptList/Concept/TermList/Term/String"),
        )
        if descriptor.id and descriptor.name:
            descriptors.append(descriptor)
        else:
            skipped.append(source.skip(element.sourceline or 0, "it lacks its DescriptorUI or its name"))
    return from_descriptors(descriptors, skipped)


def from_descriptors(descriptors: list[Descriptor], skipped: list[Skipped]) -> Vocabulary:
    owners = {number: descriptor.id for descriptor in descriptors for number in descriptor.tree_numbers}
    entries = [
        VocabularyEntry(
            id,
            name,
            _kind(numbers),
            tuple(terms),
            tuple(filter(None, (_nearest_ancestor(number, owners) for number in numbers))),
        )
        for id, name, numbers, terms in descriptors
    ]
    return Vocabulary(MESH, entries, skipped)


def _kind(tree_numbers: Iterable[str]) -> str:
    categories = {start for number in tree_numbers for start in (number[:1], number[:3])}
    return next((kind for category, kind in KINDS.items() if category in categories), ANY_KIND)


def _nearest_ancestor(number: str, owners: dict[str, str]) -> str | None:
    """An excerpt of MeSH may lack the parent but have the grandparent."""
    while number := number.rpartition(".")[0]:
        if number in owners:
            return owners[number]
    return None
