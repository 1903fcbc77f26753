"""What `relations` returns."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from askback.language.relations.relation import COOCCURRENCE, COOCCURRENCE_CEILING, combined
from askback.problems.drawing import drawn
from askback.problems.entities.gold import Score


class Edge(NamedTuple):
    """A relation as one document has it."""

    document: str
    subject: str
    subject_name: str
    predicate: str
    object: str
    object_name: str
    negated: bool
    confidence: float
    sentences: list[str]


@dataclass(frozen=True, slots=True)
class Evidence:
    document: str
    confidence: float
    sentences: list[str]


@dataclass(frozen=True, slots=True)
class Related:
    """`subject` and `object` are ids. `evidence` has an item for each document, the surest first."""

    subject: str
    subject_name: str
    predicate: str
    object: str
    object_name: str
    negated: bool
    confidence: float
    evidence: list[Evidence]


@drawn("relations")
@dataclass
class Relations:
    """`learned` names the predicates that this call has learned."""

    documents: int = 0
    relations: list[Related] = field(default_factory=list, repr=False)
    scores: list[Score] = field(default_factory=list)
    learned: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def across_documents(edges: Iterable[Edge]) -> list[Related]:
    """Those with the most evidence first, and co-occurrence last."""
    groups: dict[tuple[str, str, str, bool], list[Edge]] = defaultdict(list)
    for edge in sorted(edges, key=lambda edge: (-edge.confidence, edge)):
        groups[edge.subject, edge.predicate, edge.object, edge.negated].append(edge)
    found = []
    for group in groups.values():
        confidence = combined([edge.confidence for edge in group])
        if group[0].predicate == COOCCURRENCE:
            confidence = min(confidence, COOCCURRENCE_CEILING)
        evidence = [Evidence(edge.document, edge.confidence, edge.sentences) for edge in group]
        found.append(Related(*group[0][1:7], confidence, evidence))
    return sorted(found, key=lambda r: (r.predicate == COOCCURRENCE, -sum(e.confidence for e in r.evidence)))
