"""Turns subsets and options into a task for the search: which documents count, and which terms may be used."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from askback.errors import UsageError
from askback.language.frames.keys import head_key
from askback.language.words import name_key
from askback.problems.compiled import Array
from askback.problems.definition import Definition
from askback.problems.describe.fit.formula import AND, OR, Formula, join, length_of, matches_blank, negated
from askback.problems.describe.fit.task import Task
from askback.problems.describe.forms import clash_test
from askback.problems.describe.index.corpus_index import CorpusIndex
from askback.problems.describe.index.graph_terms import SourcedGroup
from askback.problems.describe.index.terms import Kind, TermGroup
from askback.problems.describe.options import MOST_TERMS, Options
from askback.problems.resolve import resolve
from askback.problems.search import matching_ids
from askback_grammar.resolved import Linked, Stated, Values, Words
from askback_grammar.tree import And, Concept, Not, Or, Query, Text, leaves


class Tasks:
    """Makes the tasks that share a universe and options."""

    def __init__(
        self,
        index: CorpusIndex,
        options: Options,
        universe: Array,
        definition: Definition,
        known_rows: Mapping[str, Array] | None = None,
    ) -> None:
        """A term of `keep` or `from_` is searched for in the store, unless `known_rows` has its documents."""
        self.index = index
        self.options = options
        self.universe = universe
        self.definition = definition
        self.terms = index.terms(options.sources)
        self._given: dict[Query, int] = {}
        self.kept = tuple(dict.fromkeys(self._given_term(self._resolved(term)) for term in options.keep))
        self.start = None if options.from_ is None else self._start(self._resolved(options.from_))
        if self._given:
            rows = [self._rows(query, known_rows or {}).tolist() for query in self._given]
            self.terms = self.terms.with_given(TermGroup.listing(Kind.GIVEN, list(self._given), rows))
        # A search may list several forms of a word, as librarians do.
        languages = index.text.stream.codes
        self.clash = (
            clash_test(self.terms, languages) if options.goal == "label" else lambda one, other: False
        )

    def task(self, weights: Array) -> Task:
        options = self.options
        longest = (
            options.longest
            if options.terms or self.start is None
            else length_of(self.start) + options.longest
        )
        return Task(
            self.terms,
            weights,
            self.universe,
            self.frequencies,
            self.allowed,
            longest,
            options.wanted_recall,
            options.negation,
            self.kept,
            self.start,
            self.clash,
        )

    @cached_property
    def frequencies(self) -> Array:
        everything = len(self.universe) == len(self.index.ids) and not self._given
        return self.terms.frequencies if everything else self.terms.tally(self.universe)

    @cached_property
    def allowed(self) -> Array:
        banned = [leaf for term in self.options.ban for leaf in leaves(self._resolved(term))]
        if both := [leaf for leaf in banned if self._given.get(leaf) in self.kept]:
            raise UsageError(f"{both[0]} is both kept and banned", "give it to one of --keep and --ban")
        barred = [self._barred(source, banned) for source in self.options.sources]
        return ~np.concatenate([*barred, np.ones(len(self._given), bool)])

    def _barred(self, source: str, banned: list[Query]) -> Array:
        group = self.index.group(source)
        if not isinstance(group, SourcedGroup):
            phrases = [term for term in banned if isinstance(term, Words)]
            return np.any(
                [np.zeros(len(group.kinds), bool), *(self.index.text.using(group, term) for term in phrases)],
                axis=0,
            )
        if source == "fields":
            unusable = set(self.definition.fields)
        elif source == "frames":
            unusable = {key for term in banned if isinstance(term, Stated) for key in term.keys}
            words = [_name(term.written) for term in banned if isinstance(term, Words)]
            unusable |= {head_key(word, code) for word in words for code in self.index.text.stream.codes}
        else:
            unusable = {id for term in banned if isinstance(term, Linked) for id in term.ids or ()}
            unusable |= self._barred_tags(group) if source == "tags" else set()
        barred = np.array([not sources.isdisjoint(unusable) for sources in group.sources], bool)
        if names := {_name(term.written) for term in banned if isinstance(term, Words | Values)}:
            barred |= np.array([_name(group.query(term)) in names for term in range(len(barred))], bool)
        return barred

    def _barred_tags(self, group: SourcedGroup) -> set[str]:
        """The tags that defined the subset, their broader and narrower ones, and unasked all but MeSH."""
        store = self.index.store
        if not store or not group.sources:
            return set()
        barred = set(store.value("entities.relatives", ids=list(self.definition.entities)))
        barred.update(store.value("entities.tagged_from", sources=list(self.definition.fields)))
        if self.options.using is None:
            headings = store.cached(
                "headings", lambda: set(store.value("entities.tagged_from", sources=["mesh"]))
            )
            barred.update(id for ids in group.sources if ids.isdisjoint(headings) for id in ids)
        return barred

    def _resolved(self, query: str | Query) -> Query:
        return resolve(self.index.store, query).tree

    def _rows(self, resolved: Query, known: Mapping[str, Array]) -> Array:
        if (rows := known.get(str(resolved))) is not None:
            return rows
        assert self.index.store
        return self.index.rows(matching_ids(self.index.store, resolved))

    def _given_term(self, query: Query) -> int:
        return self._given.setdefault(query, self.terms.indexed + len(self._given))

    def _start(self, query: Query) -> Formula:
        start = self._formula(query)
        if length_of(start) > MOST_TERMS:
            raise UsageError(
                f"a query to improve may have {MOST_TERMS} terms", "improve one part of it at a time"
            )
        if matches_blank(start):
            raise UsageError(
                f"{query} finds documents that have none of its terms",
                "start from a query without a bare NOT",
            )
        absent = [
            2 * term for term in self.kept if not any(self._given.get(leaf) == term for leaf in leaves(query))
        ]
        return join(OR, [start, *absent])

    def _formula(self, query: Query) -> Formula:
        match query:
            case And(parts) | Or(parts):
                return join(AND if isinstance(query, And) else OR, map(self._formula, parts))
            case Not(part):
                return negated(self._formula(part))
        return 2 * self._given_term(query)


def _name(term: Query | None) -> str:
    return name_key(
        term.name if isinstance(term, Concept) else term.text if isinstance(term, Text) else str(term)
    )
