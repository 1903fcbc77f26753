"""What a drawing of a description shows beyond its figures. It is read from the store only when drawn."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from askback.errors import QueryError
from askback.problems.describe.options import Options
from askback.problems.documents import documents
from askback.problems.resolve import Unknown, resolve
from askback.problems.subsets import Subset
from askback.records import Document
from askback.store import Store

if TYPE_CHECKING:
    from askback.problems.describe.result import Description
    from askback.problems.explain import Clause
    from askback.problems.translate import Translation

MOST_MISSED = 1000
MOST_EXTRA = 20


@dataclass(frozen=True)
class Origin:
    """When, where and how a description was asked for. The whole corpus had so many `documents`."""

    store: Store
    options: Options
    within: Subset | None
    documents: int
    time: datetime = field(default_factory=lambda: datetime.now().astimezone())

    @property
    def place(self) -> str:
        """A report is passed on, so it names no folder above the database's, and no settings of an address."""
        target = self.store.connection.target
        name = target.resolve().name if isinstance(target, Path) else target.uri.partition("?")[0]
        return f"{name}, namespace {self.store.namespace}" if self.store.namespace else name


class Dossier:
    def __init__(self, origin: Origin, subset: Subset, description: "Description") -> None:
        self.origin, self.subset, self._query = origin, subset, str(description.query)
        self.tree = self._clauses()
        self.missed: list[Document] = list(documents(origin.store, description.missed[:MOST_MISSED]))
        self.extra: list[Document] = list(documents(origin.store, description.extra[:MOST_EXTRA]))
        blocks = self.tree.parts if self.tree.operator == "AND" else [self.tree]
        self._losses = [(block.text, set(block.loses or ())) for block in blocks]

    def failed(self, id: str) -> list[str]:
        """The blocks that lose a known document."""
        return [text for text, lost in self._losses if id in lost]

    @cached_property
    def pubmed(self) -> "Translation":
        from askback.problems.translate import Translation, translate

        try:
            return translate(self.origin.store, self._query, "askback", "pubmed")
        except QueryError as error:
            return Translation("", [f"PubMed cannot run this query: {error.cause}"])

    def _clauses(self) -> "Clause":
        from askback.problems.explain.clauses import Analyst
        from askback.problems.explain.hit_sets import HitSets

        tree = resolve(self.origin.store, self._query, unknown=Unknown.EMPTY).tree
        sets = HitSets(self.origin.store, [tree], (self.origin.within or self.subset).weights)
        if self.origin.within:
            sets.confine(self.origin.within.weights)
        return Analyst(sets, sets.bits(self.subset.weights), None, lambda _: None, None).tree(tree)
