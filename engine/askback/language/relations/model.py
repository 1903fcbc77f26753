"""One learned relation, as plain data: a logistic regression over the features of a pair."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

from askback.language.relations.pairs import Features, Pair

_USUAL_SHARE = 0.2
_PRIOR_WEIGHT = 2
_SCALE = 3


@dataclass
class RelationModel:
    """`kinds` are those of subject and object. `record` tells, for a pair or an entity of the examples, in how
    many cases it was related, and of how many."""

    predicate: str
    kinds: list[Sequence[str]]
    weights: dict[str, float]
    bias: float
    threshold: float
    record: dict[str, Sequence[int]]

    def probability(self, pair: Pair) -> float:
        counts = [self.record.get(key, (0, 0)) for key in record_keys(pair)]
        weight = self.weights.get
        features = pair.features | record_features(counts)
        score = self.bias + sum([weight(name, 0.0) * value for name, value in features.items()])
        return 1 / (1 + exp(-max(score, -50)))


def record_keys(pair: Pair) -> tuple[str, str, str]:
    return f"{pair.subject}\t{pair.object}", f"{pair.subject}\t", f"\t{pair.object}"


def record_features(counts: Sequence[Sequence[int]]) -> Features:
    features = {
        f"record.{name}": _SCALE * (related - _USUAL_SHARE * cases) / (cases + _PRIOR_WEIGHT)
        for name, (related, cases) in zip(("pair", "subject", "object"), counts, strict=True)
    }
    return features | {"record.known": float(counts[0][0] > 0)}
