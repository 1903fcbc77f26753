"""Which concepts are broader than which."""

from collections.abc import Mapping, Sequence


class Hierarchy:
    def __init__(self, broader: Mapping[str, Sequence[str]]) -> None:
        self._broader = broader
        self._lineages: dict[str, frozenset[str]] = {}

    def lineage(self, id: str) -> frozenset[str]:
        """A concept and all that are broader. A vocabulary may have cycles."""
        if id not in self._broader:
            return frozenset([id])
        if id not in self._lineages:
            found, waiting = set(), [id]
            while waiting:
                if (reached := waiting.pop()) not in found:
                    found.add(reached)
                    waiting += self._broader.get(reached, ())
            self._lineages[id] = frozenset(found)
        return self._lineages[id]
