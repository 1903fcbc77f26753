"""What all executors have in common."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Self, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Starts the work on an item, and gives a function that waits for its result.
Job = Callable[[Item], Callable[[], Result]]


class Executor(ABC):
    def __enter__(self) -> Self:
        return self

    @abstractmethod
    def __exit__(self, *_: object) -> None:
        """Abandon the work that is under way."""

    @property
    @abstractmethod
    def capacity(self) -> int:
        """How many items under way keep every worker busy."""

    @abstractmethod
    def job(self, function: Callable[[Item], Result]) -> Job[Item, Result]:
        """`function` is pickled once for each worker, with all that it holds. It may run twice on an item."""

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], most_ahead: float = math.inf
    ) -> Iterator[Result]:
        """The results in order. Items are taken only as results are."""
        start = self.job(function)
        underway: deque[Callable[[], Result]] = deque()
        for item in items:
            underway.append(start(item))
            while len(underway) >= min(self.capacity, most_ahead):
                yield underway.popleft()()
        while underway:
            yield underway.popleft()()


class InProcess(Executor):
    capacity = 1

    def __exit__(self, *_: object) -> None:
        pass

    def job(self, function: Callable[[Item], Result]) -> Job[Item, Result]:
        def start(item: Item) -> Callable[[], Result]:
            result = function(item)
            return lambda: result

        return start
