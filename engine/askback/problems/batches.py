from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """`itertools.batched`, which Python 3.11 lacks."""
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch


def batched_by_size(
    items: Iterable[T], most: int, size_of: Callable[[T], int], room: int
) -> Iterator[list[T]]:
    """A batch ends with its `most` items, or with the item that fills its `room`."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if len(batch) >= most or size >= room:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
