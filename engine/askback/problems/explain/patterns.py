"""What the patterns of a query stand for, and why they find documents that lack those phrases."""

from askback.problems.analyze.evidence import evidence
from askback.problems.atoms import atoms
from askback.problems.explain.results import PatternReading
from askback.problems.search import in_order, matching_ids
from askback.store import Store
from askback_grammar.resolved import Phrases
from askback_grammar.tree import Query, any_of

EXAMPLES = 3


def pattern_readings(store: Store, trees: list[Query]) -> list[PatternReading]:
    return [_reading(store, term) for term in atoms(trees) if isinstance(term, Phrases)]


def _reading(store: Store, pattern: Phrases) -> PatternReading:
    written_out = matching_ids(store, any_of(pattern.words))
    elided = in_order(list(set(matching_ids(store, pattern)).difference(written_out)))
    reasons = {found.document: found.reason for found in evidence(store, elided[:EXAMPLES], pattern)}
    return PatternReading(
        str(pattern),
        [str(phrase) for phrase in pattern.words],
        len(written_out),
        len(elided),
        [f"{id}: {reason}" for id, reason in reasons.items()],
    )
