"""What an extractor finds in one document."""

from dataclasses import dataclass

Offsets = tuple[int, int]

COOCCURRENCE = "occurs_with"
# However often two entities stand side by side, that does not say how they are related.
COOCCURRENCE_CEILING = 0.5


@dataclass(frozen=True, slots=True)
class Relation:
    """`subject` and `object` are ids of entities. `evidence` holds the start and end of sentences.

    `source` is "frame", "path", "cooccurrence" or "learned".
    """

    subject: str
    predicate: str
    object: str
    negated: bool
    confidence: float
    evidence: tuple[Offsets, ...]
    source: str = "frame"


def combined(confidences: list[float]) -> float:
    """Several pieces of evidence. They come from one hand, so all but the best count half."""
    best, *others = sorted(confidences, reverse=True)
    doubt = 1 - best
    for confidence in others:
        doubt *= 1 - confidence / 2
    return round(1 - doubt, 3)
