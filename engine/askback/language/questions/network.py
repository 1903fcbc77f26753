"""The learned scorers of `data`, which scripts/train_answers.py writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from askback.language.weight_tables import read_table

Features = dict[str, float]
Vector = NDArray[np.floating]
OUTPUT = "(output)"


@dataclass(frozen=True)
class Network:
    """A feature's first weight counts as it is. The others feed hidden units, which `output` weighs."""

    rows: Mapping[str, int]
    weights: Vector
    output: Vector

    def sums(self, items: Sequence[Features]) -> Vector:
        sums: Vector = matrix_of(items, self.rows) @ self.weights
        return sums

    def finish(self, sums: Vector) -> Vector:
        return sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.output

    def scores(self, items: Sequence[Features]) -> Vector:
        return self.finish(self.sums(items))


def matrix_of(items: Sequence[Features], rows: Mapping[str, int]) -> csr_array:
    columns = np.array([rows.get(name, -1) for item in items for name in item], np.int32)
    values = np.array([value for item in items for value in item.values()], np.float32)
    starts = np.cumsum([0, *map(len, items)], dtype=np.int32)
    return csr_array((values * (columns >= 0), np.maximum(columns, 0), starts), (len(items), len(rows)))


def log_shares(scores: Vector) -> Vector:
    shares: Vector = scores - np.logaddexp.reduce(scores)
    return shares


@cache
def network(name: str) -> Network:
    table = read_table(__package__, name)
    output = np.array(table.pop(OUTPUT).split(), np.float32)
    weights = np.array([line.split() for line in table.values()], np.float32)
    return Network({feature: row for row, feature in enumerate(table)}, weights / 100, output / 100)
