"""Documents and their sets: in, out, and what there is."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from askback.corpus.calls import Calls, SubsetLike
from askback.paths import user_path
from askback.problems.steady import steady

if TYPE_CHECKING:
    from askback.problems.export import Exported
    from askback.problems.info import Info
    from askback.problems.load.result import LoadResult
    from askback.problems.load.vocabulary import VocabularyResult
    from askback.problems.sets import SetInfo
    from askback.records import Document


class DocumentCalls(Calls):
    def load(
        self,
        source: Any = None,
        *,
        cypher: str | None = None,
        set: str | None = None,
        id: str | None = None,
        title: str | None = None,
        text: str | None = None,
        prefix: str = "",
        replace: bool = False,
        scheduler: Any = None,
    ) -> LoadResult:
        """Add or update documents from paths, dicts, a data frame, or the rows that `cypher` returns.

        `id`, `title` and `text` name columns. `scheduler` is the address of a Dask cluster, or its client.
        """
        from askback.formats import Columns
        from askback.problems.load.documents import load
        from askback.problems.load.feeds import cypher_feed, feeds_of

        columns = Columns(id, title, text)
        feeds = [cypher_feed(self.store, cypher, columns)] if cypher else feeds_of(source, columns)
        return load(self.store, feeds, set_name=set, prefix=prefix, replace=replace, scheduler=scheduler)

    def vocabulary(self, file: str | os.PathLike[str], *, replace: bool = False) -> VocabularyResult:
        """Add or update a vocabulary, and find its names in all documents."""
        from askback.problems.load.vocabulary import load_vocabulary

        return load_vocabulary(self.store, user_path(file), replace)

    @steady
    def remove(self, subset: SubsetLike) -> int:
        """Take documents out, with all that was derived from them. Return their number."""
        from askback.problems.load.removal import remove
        from askback.problems.subsets import select

        return remove(self.store, select(self.store, subset).ids)

    @steady
    def documents(self, subset: SubsetLike = None) -> list[Document]:
        from askback.problems.documents import documents
        from askback.problems.subsets import select_or_all

        if subset is None and not self.store.exists():
            return []
        return list(documents(self.store, select_or_all(self.store, subset).ids))

    @steady
    def info(self) -> Info:
        from askback.problems.info import info

        return info(self.store)

    @steady
    def export(
        self,
        subset: SubsetLike,
        file: str | os.PathLike[str],
        *,
        format: str | None = None,
        replace: bool = False,
    ) -> Exported:
        """Write documents, their ids or their graph to a file, in the format that its name tells."""
        from askback.problems.export import export

        return export(self.store, subset, user_path(file), format, replace)

    @steady
    def to_pandas(self, subset: SubsetLike = None) -> Any:
        """A data frame with a row for each document."""
        from askback.problems.export import to_pandas

        return to_pandas(self.store, subset)

    @steady
    def to_networkx(self, subset: SubsetLike = None) -> Any:
        """The documents with their entities and sets, as a networkx graph."""
        from askback.problems.export import to_networkx

        return to_networkx(self.store, subset)

    @steady
    def to_py2neo(self, subset: SubsetLike = None) -> Any:
        """The same graph as a py2neo subgraph. Needs the `py2neo` extra."""
        from askback.problems.export import to_py2neo

        return to_py2neo(self.store, subset)

    @steady
    def sets(self) -> list[SetInfo]:
        from askback.problems.sets import all_sets

        return all_sets(self.store) if self.store.exists() else []

    @steady
    def save_set(self, name: str, subset: SubsetLike, *, replace: bool = False) -> None:
        from askback.problems.sets import save
        from askback.problems.subsets import select

        chosen = select(self.store, subset)
        save(self.store, name, chosen.weights, chosen.definition, replace)

    def rename_set(self, name: str, new: str, *, replace: bool = False) -> None:
        from askback.problems.sets import rename

        rename(self.store, name, new, replace)

    def delete_set(self, name: str) -> None:
        """Forget a set. Its documents stay."""
        from askback.problems.sets import delete

        delete(self.store, name)
