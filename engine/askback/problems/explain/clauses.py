"""Walks a query from the top, and works out what each clause contributes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from operator import and_, or_

from askback.problems.explain.hit_sets import HitSets
from askback.problems.explain.results import Clause
from askback.problems.snippets import Excerpt
from askback_grammar.errors import Span
from askback_grammar.printer import as_written
from askback_grammar.resolved import Resolved
from askback_grammar.tree import And, Not, Or, Query, any_of


@dataclass(frozen=True)
class Analyst:
    """`known` and `document` are bits of `sets`. `pasted` is the text of a foreign strategy."""

    sets: HitSets
    known: int | None
    document: int | None
    evidence: Callable[[Query], Excerpt | None]
    pasted: str | None

    def tree(self, query: Query) -> Clause:
        missed = (self.known or 0) & ~self.sets.of(query)
        return self._clause(query, deciding=self.sets.everything, blamed=missed)

    def finds(self, hits: int) -> list[str] | None:
        return None if self.known is None else self.sets.ids(hits & self.known)

    def matches(self, hits: int) -> bool | None:
        return None if self.document is None else bool(hits & self.document)

    def _clause(self, query: Query, deciding: int, blamed: int) -> Clause:
        """On the documents `deciding`, the query follows this clause. It is `blamed` for those it loses."""
        hits = self.sets.of(query)
        clause = Clause(
            str(query), None, hits.bit_count(), finds=self.finds(hits), matches=self.matches(hits)
        )
        clause.loses = None if self.known is None else self.sets.ids(blamed)
        if span := self._one_pasted_term(query):
            clause.text = " ".join(str(self.pasted)[span.start : span.end].split())
        elif isinstance(query, Not):
            clause.operator, clause.parts = "NOT", [self._clause(query.part, deciding, blamed)]
        elif isinstance(query, And | Or):
            clause.operator = "AND" if isinstance(query, And) else "OR"
            clause.parts = self._parts(query, hits, deciding, blamed)
        if clause.matches and not clause.parts:
            clause.evidence = self.evidence(query)
        return clause

    def _parts(self, query: And | Or, hits: int, deciding: int, blamed: int) -> list[Clause]:
        parts = self._as_pasted(query.parts) if isinstance(query, Or) else query.parts
        own = [self.sets.of(part) for part in parts]
        join, neutral = (and_, self.sets.everything) if isinstance(query, And) else (or_, 0)
        before = list(accumulate(own, join, initial=neutral))
        after = list(accumulate(reversed(own), join, initial=neutral))[::-1]
        clauses = []
        for place, part in enumerate(parts):
            others = join(before[place], after[place + 1])
            clause = self._clause(part, deciding & ~(others ^ neutral), blamed & ~(own[place] ^ hits))
            clause.effect = (deciding & (others ^ hits)).bit_count()
            clauses.append(clause)
        return clauses

    def _as_pasted(self, parts: Sequence[Query]) -> list[Query]:
        """`a[tiab]` is read as two terms, for the text and the keywords, and shown as one."""
        runs = groupby(parts, lambda part: self._one_pasted_term(part) or object())
        return [any_of(run) for _, run in runs]

    def _one_pasted_term(self, query: Query) -> Span | None:
        if self.pasted is None:
            return None
        parts = query.parts if isinstance(query, Or) else (query,)
        spans = {as_written(part).span if isinstance(part, Resolved) else None for part in parts}
        return spans.pop() if len(spans) == 1 else None


def idle(clause: Clause) -> list[Clause]:
    """The largest clauses that could each be left out with no change to the hits."""
    if clause.effect == 0:
        return [clause]
    return [found for part in clause.parts for found in idle(part)]


def reasons(clause: Clause) -> list[Clause]:
    """The clauses to which the verdict on one document is owed."""
    if clause.operator == "NOT":
        return [clause]
    agreeing = [part for part in clause.parts if part.matches == clause.matches]
    if not agreeing or (clause.operator == "OR" and not clause.matches):
        return [clause]
    return [reason for part in agreeing for reason in reasons(part)]
