"""Boolean queries: running them, finding one for a subset, and reasoning about them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from askback.corpus.calls import Calls, SubsetLike
from askback.errors import UsageError
from askback.problems.drawing import reported
from askback.problems.steady import steady

if TYPE_CHECKING:
    from askback.problems.explain import Explanation
    from askback.problems.logic import Comparison, Simplified
    from askback.problems.search import SearchResult
    from askback.problems.translate import Translation
    from askback_grammar.tree import Query


class QueryCalls(Calls):
    @steady
    def search(
        self,
        query: str | Query,
        dialect: str | None = None,
        limit: int | None = None,
        *,
        save: str | None = None,
        replace: bool = False,
        earlier: Mapping[int, Query] | None = None,
    ) -> SearchResult:
        """The documents that match, best first. `save` keeps all as a set; `earlier` gives `#1` its meaning."""
        from askback.problems.search import search

        found = search(self.store, query, dialect, limit if save is None else None, earlier, ranked=True)
        if save is not None:
            from askback.problems import sets
            from askback.problems.definition import definition_of

            sets.save(
                self.store,
                save,
                dict.fromkeys(found.ids, 1.0),
                definition_of(self.store, found.query),
                replace,
            )
            found.ids = found.ids[:limit]
        return found

    @reported
    @steady
    def describe(
        self,
        subset: SubsetLike = None,
        *,
        by: str | None = None,
        within: SubsetLike = None,
        goal: str = "label",
        terms: int | None = None,
        recall: float | None = None,
        using: str | Iterable[str] | None = None,
        method: str = "best",
        keep: str | Iterable[str] = (),
        ban: str | Iterable[str] = (),
        no_not: bool = False,
        allow_not: bool = False,
        examples: bool = False,
        from_: str | Query | None = None,
        save: str | None = None,
        report: str | os.PathLike[str] | None = None,
        replace: bool = False,
    ) -> Any:
        """The short query that finds `subset`, as a `Description`.

        With `by`, a dict with one for each value of that field. `docs/describe.md` explains the options.
        """
        from askback.problems.describe.options import Options
        from askback.problems.describe.requests import describe, describe_by

        options = Options(goal, method, terms, recall, using, keep, ban, no_not, allow_not, examples, from_)
        if (subset is None) == (by is None) or (by is not None and save is not None):
            raise UsageError(
                "describe takes a subset, or else --by FIELD without --save", "give one of the two"
            )
        if by is not None:
            return describe_by(self.store, by, within, options)
        return describe(self.store, subset, within, options, save, replace)

    @steady
    def explain(
        self,
        query: str | Query,
        against: SubsetLike = None,
        document: str | int | None = None,
        dialect: str | None = None,
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Explanation:
        """Each clause with its hits; what it finds and loses of `against`; why `document` matches or not."""
        from askback.problems.explain import explain

        return explain(self.store, query, against, document, dialect, earlier)

    @steady
    def translate(
        self,
        query: str | Query,
        from_: str = "askback",
        to: str = "pubmed",
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Translation:
        """The query in another dialect, with notes on what cannot be carried over."""
        from askback.problems.translate import translate

        return translate(self.store, query, from_, to, earlier)

    @steady
    def simplify(
        self,
        query: str | Query,
        form: str | None = None,
        dialect: str | None = None,
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Simplified:
        """A shorter query with the same hits or, with `form`, its "cnf" or "dnf"."""
        from askback.problems.logic import simplify

        return simplify(self.store, query, form, dialect, earlier)

    @steady
    def compare(
        self,
        first: str | Query,
        second: str | Query,
        dialect: str | None = None,
        *,
        earlier: Mapping[int, Query] | None = None,
    ) -> Comparison:
        """Whether one query equals or implies the other, in logic and on this corpus."""
        from askback.problems.logic import compare

        return compare(self.store, first, second, dialect, earlier)
