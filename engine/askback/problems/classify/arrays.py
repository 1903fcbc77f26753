"""Small pieces of array work that the modules here share."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array = NDArray[Any]


def indicator(rows: Sequence[Sequence[int]], width: int) -> csr_array:
    """Ones in the columns that each row lists."""
    ends = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter(chain.from_iterable(rows), np.int32, ends[-1])
    return csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), width))


def f1(found: Any, given: Any, wanted: Any) -> Any:
    return 2 * found / np.maximum(given + wanted, 1)
