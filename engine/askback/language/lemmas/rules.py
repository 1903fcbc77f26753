"""What the inflection rules of all languages but English have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

SHORTEST_ROOT = 3


def _heads(groups: str) -> dict[str, str]:
    return {member: group.split()[0] for group in groups.split(",") for member in group.split()}


class Rules(ABC):
    def __init__(self, families: str, alternations: str, whole: str) -> None:
        """Commas part the groups of `families` and `alternations`, and each goes by its first member.

        A family lists all forms of a word. An alternation lists the roots of one word, which take the usual
        endings. A `whole` root only seems to have an ending.
        """
        self.base_of = _heads(families)
        self.main_root = _heads(alternations)
        self.whole = frozenset(whole.split())

    def root(self, token: str) -> str:
        if token in self.base_of:
            return self.base_of[token]
        root = self.regular_root(token)
        return self.main_root.get(root, root)

    def guesses(self, root: str) -> set[str]:
        """All tokens with that root, among others."""
        roots = {root, *(other for other, main in self.main_root.items() if main == root)}
        listed = {form for form, base in self.base_of.items() if base == root}
        return listed.union(*map(self.regular_forms, roots))

    @abstractmethod
    def singular(self, token: str) -> str:
        """What a noun shares with its plural, and with no form of a verb."""

    @abstractmethod
    def regular_root(self, token: str) -> str: ...

    @abstractmethod
    def regular_forms(self, root: str) -> Iterable[str]: ...
