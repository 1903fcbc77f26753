"""Learned weights of features, which scripts/train_ellipses.py writes."""

from collections.abc import Iterable
from itertools import repeat

from askback.language.weight_tables import read_weights


def score(name: str, features: Iterable[str]) -> float:
    return sum(map(read_weights(__package__, name).get, features, repeat(0.0)))
