"""A session that numbers its searches and pages through the last one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

import click

from askback.cli.commands.search import PAGE, listing
from askback.cli.output import echo, one_line, table
from askback.cli.session import Session
from askback.errors import UsageError
from askback.problems.resolve.reading import as_typed
from askback.problems.search import SearchResult
from askback_grammar.tree import Query

T = TypeVar("T")


@dataclass
class Search:
    number: int
    count: int
    query: Query


@dataclass
class _Paging:
    found: SearchResult
    shown: int
    where: tuple[str | None, str | None]


@dataclass
class ShellSession(Session):
    """`foreign` tells that the current command reads another dialect."""

    foreign: bool = False
    searches: list[Search] = field(default_factory=list)
    _paging: _Paging | None = None

    def show(self, result: T, render: Callable[[T], str]) -> None:
        super().show(result, render)
        if isinstance(result, SearchResult):
            self._remember(result)

    def _remember(self, found: SearchResult) -> None:
        number = len(self.earlier) + 1
        # A foreign strategy may name headings that the corpus lacks, which askback's own language refuses.
        self.earlier[number] = found.query if self.foreign else as_typed(found.query)
        self.searches.append(Search(number, found.count, found.query))
        self._paging = _Paging(found, len(found.ids), (self.db, self.namespace))
        hint = " Type more for the next hits." if 0 < len(found.ids) < found.count else ""
        echo(click.style(f"This is #{number}.{hint}", dim=True), err=True)

    def more(self, size: int = PAGE) -> None:
        paging = self._paging
        if paging is None or paging.shown >= paging.found.count:
            raise UsageError("there are no more hits to show" if paging else "no search has run yet")
        self.db, self.namespace = paging.where
        found, first = paging.found, paging.shown
        if len(found.ids) < found.count:
            found = paging.found = self.corpus.search(found.query)
        page = found.ids[first : first + size]
        paging.shown += len(page)
        place = f"Hits {first + 1:,} to {paging.shown:,} of {found.count:,}."
        self.show({"ids": page}, lambda _: listing(self, found, page) + place)

    def history(self) -> None:
        rows = [(f"#{each.number}", each.count, one_line(str(each.query))) for each in self.searches]
        self.show(
            self.searches,
            lambda _: table(rows, ">><", ("search", "hits", "query")) if rows else "No search has run yet.",
        )
