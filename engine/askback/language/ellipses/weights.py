"""Learned weights of features, which scripts/train_ellipses.py writes."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import repeat


@cache
def weights(name: str) -> dict[str, float]:
    lines = (files(__package__) / "data" / f"{name}.tsv").read_text("utf-8").splitlines()
    rows = (line.rpartition("\t") for line in lines if not line.startswith("#"))
    return {feature: float(weight) for feature, _, weight in rows}


def score(name: str, features: Iterable[str]) -> float:
    return sum(map(weights(name).get, features, repeat(0.0)))
