"""The broader classes that a vocabulary puts above the classes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from askback.language.words import name_key
from askback.problems.classify.arrays import indicator
from askback.store import Store

_MOST_NARROWER = 1000


@dataclass
class Hierarchy:
    """Each broader class has a name, and holds two or more of the `size` classes. The narrowest come first."""

    size: int
    names: list[str] = field(default_factory=list)
    members: list[list[int]] = field(default_factory=list)

    @cached_property
    def holding(self) -> csr_array:
        """A row for each broader class, and a column for each class."""
        return indicator(self.members, self.size)

    @cached_property
    def means(self) -> tuple[csr_array, csr_array]:
        """What averages, for each class, the scores of the classes just above it, and of all above it."""
        above: list[list[int]] = [[] for _ in range(self.size)]
        for group, members in enumerate(self.members):
            for member in members:
                above[member].append(group)
        held = list(map(set, self.members))
        nearest = [
            [g for g in groups if not any(held[other] < held[g] for other in groups)] for groups in above
        ]
        return self._mean(nearest), self._mean(above)

    def _mean(self, groups: list[list[int]]) -> csr_array:
        matrix = indicator(groups, len(self.names))
        matrix.data /= np.repeat(sizes := np.diff(matrix.indptr), sizes)
        return matrix


class Ancestry:
    """The concepts that classes name, by name or id, and all that are broader."""

    def __init__(self, store: Store, classes: Sequence[str]) -> None:
        self._store = store
        keys = {name: name_key(name) for name in classes}
        rows = store.read("classify.ancestry", keys=list(keys.values()), ids=list(classes))
        self._names = {row["id"]: row["name"] for row in rows}
        by_key = {row["key"]: row["id"] for row in rows}
        parents = {row["id"]: row["broader"] for row in rows}
        self._concepts = {name: name if name in parents else by_key.get(key) for name, key in keys.items()}
        self._reached = {name: _reached(id, parents) if id else set() for name, id in self._concepts.items()}

    def __bool__(self) -> bool:
        return bool(self._names)

    def narrowest(self, names: Sequence[str]) -> list[str]:
        """Without those that are broader than another of them."""
        return [
            name
            for name in names
            if not any(self._reached[name] and self._reached[name] < self._reached[other] for other in names)
        ]

    def wordings(self, classes: Sequence[str]) -> list[tuple[int, str]]:
        """What the vocabulary calls each class, and the concepts below it, with the class's number."""
        ids = {id: number for number, name in enumerate(classes) if (id := self._concepts[name])}
        rows = self._store.value("classify.wordings", ids=list(ids), most=_MOST_NARROWER) if ids else []
        return [(ids[id], "; ".join(sorted(names))) for id, *both in rows for names in both if names]

    def over(self, classes: Sequence[str]) -> Hierarchy:
        below: dict[str, list[int]] = defaultdict(list)
        for number, name in enumerate(classes):
            for id in self._reached[name]:
                below[id].append(number)
        groups: dict[tuple[int, ...], str] = {}
        # The order of `_names` is from narrow to broad, so the narrowest of a chain names it.
        for id, name in self._names.items():
            if 1 < len(below[id]) < len(classes):
                groups.setdefault(tuple(below[id]), name)
        ordered = sorted(groups, key=lambda members: (len(members), members))
        return Hierarchy(len(classes), [groups[members] for members in ordered], list(map(list, ordered)))


def _reached(id: str, parents: Mapping[str, list[str]]) -> set[str]:
    reached, frontier = set(), {id}
    while frontier:
        reached |= frontier
        frontier = {parent for each in frontier for parent in parents[each]} - reached
    return reached
