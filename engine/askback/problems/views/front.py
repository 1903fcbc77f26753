"""`corpus.views`: a thin front on this folder. Only the two that take an upload write."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from askback.problems.completion import Completion
from askback.problems.describe.options import Options
from askback.problems.describe.result import Description
from askback.problems.load.result import LoadResult
from askback.problems.load.vocabulary import VocabularyResult
from askback.problems.snippets import Hit
from askback.problems.steady import steady
from askback.problems.subsets import Subset
from askback.problems.views import (
    diagram,
    document,
    document_graph,
    editing,
    entity_graph,
    expansion,
    facets,
    listing,
    overview,
    subset_graph,
    suggestions,
    uploads,
)
from askback.problems.views.graph import Graph
from askback.store import Store
from askback_grammar.tree import Query


class Views:
    def __init__(self, store: Store) -> None:
        self.store = store

    def overview(self) -> overview.Overview:
        """Quick, and no error where nothing has been loaded."""
        return overview.overview(self.store)

    def complete(self, text: str, limit: int = 8, *, entity: bool = False) -> list[Completion]:
        """How a query that ends with `text` may go on or, with `entity`, which entity `text` begins to name."""
        return suggestions.complete(self.store, text, limit, entity)

    @steady
    def page(
        self, query: str, dialect: str | None = None, start: int = 0, limit: int = 20
    ) -> listing.HitPage:
        """Some of a query's hits, best first, with their matches marked."""
        return listing.page(self.store, query, dialect, start, limit)

    def excerpts(self, ids: Sequence[str], query: str | None = None) -> list[Hit]:
        """These documents, with the words of `query` marked."""
        return listing.excerpts(self.store, ids, query)

    @steady
    def facets(self, query: str, dialect: str | None = None, limit: int = 12) -> facets.Facets:
        """The commonest values, tags, entities and sets among a query's hits."""
        return facets.facets(self.store, query, dialect, limit)

    @steady
    def diagram(self, query: str | Query, subset: Any, within: Any = None) -> diagram.Diagram:
        """Any query as blocks, each with its hits and known documents, and the figures of the whole."""
        return diagram.diagram(self.store, query, subset, within)

    def edit(self, query: str | Query, place: Sequence[int] = (), term: str | None = None) -> Query:
        """The query with `term` for the block at `place`, or without that block."""
        return editing.edit(self.store, query, place, term)

    @steady
    def swaps(
        self,
        query: str | Query,
        subset: Any,
        place: Sequence[int] = (),
        within: Any = None,
        limit: int = 6,
        **options: Any,
    ) -> list[editing.Swap]:
        """The terms that would do best at `place`. `options` are those of `describe`."""
        return editing.swaps(self.store, query, place, subset, within, limit, Options(**options))

    def judged(self, subset: Any, relevant: Iterable[Any] = (), irrelevant: Iterable[Any] = ()) -> Subset:
        """The subset with documents marked in and out. It remembers what defined it."""
        return editing.judged(self.store, subset, relevant, irrelevant)

    @steady
    def report(self, subset: Any, query: str | None = None, within: Any = None, **options: Any) -> str:
        """The page of `describe --report`; with `query`, for that one in place of the one found."""
        return self.description(subset, query, within, **options).to_html()

    def description(
        self, subset: Any, query: str | None = None, within: Any = None, **options: Any
    ) -> Description:
        return editing.description(self.store, subset, query, within, Options(**options))

    @steady
    def document(
        self, id: str | int, query: str | None = None, analyse: bool = True
    ) -> document.MarkedDocument:
        """With entities, frames and ellipses marked. Unless `analyse` is off, it is analysed in memory if need be."""
        return document.marked(self.store, id, query, analyse)

    @steady
    def subset_graph(self, subset: Any, within: Any = None, words: bool = False, limit: int = 40) -> Graph:
        """The graph of `describe --method tree`, on its `limit` largest nodes."""
        return subset_graph.subset_graph(self.store, subset, within, words, limit)

    @steady
    def entity_graph(self, entity: str | None = None, limit: int = 20) -> Graph:
        """An entity's relations, broader and narrower concepts, companions and documents."""
        return entity_graph.named_entity_graph(self.store, entity, limit)

    @steady
    def document_graph(self, id: str | int | None = None, limit: int = 60) -> Graph:
        """A document's SDAs, and the entities that they denote."""
        return document_graph.document_graph(self.store, id, limit)

    @steady
    def expand(self, node: str, limit: int = 8) -> Graph:
        """The neighbours of the node that has this `key`."""
        return expansion.expand(self.store, node, limit)

    def members(self, file: Path) -> uploads.Members:
        """The stored documents that an uploaded file of ids or of documents names."""
        return uploads.members(self.store, file)

    def load(
        self,
        file: Path,
        *,
        set: str | None = None,
        id: str | None = None,
        title: str | None = None,
        text: str | None = None,
        prefix: str = "",
        replace: bool = False,
    ) -> LoadResult:
        """As `Corpus.load`, for a temporary copy of a file: it is known by its name and content, not its place."""
        return uploads.load_upload(self.store, file, (id, title, text), set, prefix, replace)

    def vocabulary(self, file: Path, *, replace: bool = False) -> VocabularyResult:
        return uploads.load_uploaded_vocabulary(self.store, file, replace)
