from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property

from askback.errors import QueryError, StoreError
from askback.language.entities.mention import UNLISTED
from askback.language.inflections import inflections
from askback.problems.documents import ids_by_alias
from askback.problems.languages import foreign_languages
from askback.problems.resolve.analysed import resolve_frame, resolve_pattern
from askback.problems.resolve.catch_up import CatchUp
from askback.problems.resolve.concepts import Concepts, linked
from askback.problems.resolve.fields import PROSE_FIELDS, FieldValues
from askback.problems.resolve.reading import is_foreign, pointing_into, read_strategy
from askback.problems.resolve.text import ZONES, Forms, resolve_text, with_forms
from askback.problems.wording import counted, listed, nearest, suggestion
from askback.records import BIBLIOGRAPHIC_FIELDS
from askback.store import Row, Store
from askback_grammar.dialects import Line
from askback_grammar.resolved import Linked, Phrases, Scalar, Stated, Values, Words
from askback_grammar.tree import (
    Concept,
    Frame,
    Near,
    Pattern,
    Query,
    Range,
    SavedSet,
    Text,
    children,
    leaves,
    map_leaves,
)

_FIELD_SPELLINGS = {"author": "authors", "keyword": "keywords", "label": "labels"}


@dataclass(frozen=True)
class ResolvedQuery:
    """`notes` tell the user of every repair, approximation and name that the corpus lacks."""

    tree: Query
    notes: list[str]
    lines: tuple[Line, ...] = ()


class Unknown(Enum):
    """What becomes of a tag, set or field that the corpus lacks."""

    REFUSED = "is refused"
    EMPTY = "matches nothing"
    TRUSTED = "is taken as typed"


def resolve(
    store: Store | None,
    query: str | Query,
    dialect: str | None = None,
    earlier: Mapping[int, Query] | None = None,
    forms: Forms = inflections,
    *,
    unknown: Unknown | None = None,
    with_lines: bool = False,
    languages: Sequence[str] | None = None,
    among: Collection[str] | None = None,
    whole_values: dict[str, bool] | None = None,
) -> ResolvedQuery:
    """Parse and resolve. A strategy written for another database may name what this corpus lacks.

    Without a store, names are taken on trust: enough to translate a query, not to run it.
    Words are inflected in English and in `languages`, which are usually the corpus's.
    With `among`, the tree holds only for those documents, which a load has just brought. `whole_values`
    then remembers of each `field:text` whether any document has that whole value.
    """
    foreign = is_foreign(dialect)
    with pointing_into(query):
        strategy = read_strategy(query, dialect, earlier)
        lines = strategy.lines if with_lines else ()
        trees = [strategy.query, *(line.query for line in lines)]
        unknown = unknown or (Unknown.EMPTY if foreign else Unknown.REFUSED)
        if languages is None:
            languages = foreign_languages(store) if store and forms is inflections else ()
        resolver = _Resolver(store, trees, forms, unknown, foreign, languages, among)
        resolver.whole_values = {} if whole_values is None else whole_values
        tree, *line_trees = map(resolver.resolved, trees)
    return ResolvedQuery(
        tree,
        list(dict.fromkeys([*(note.message for note in strategy.notes), *resolver.notes])),
        tuple(replace(line, query=tree) for line, tree in zip(lines, line_trees, strict=True)),
    )


def _check_proximity(query: Query) -> None:
    if not isinstance(query, Near):
        for child in children(query):
            _check_proximity(child)
    elif (
        len(zones := {leaf.zone if isinstance(leaf, Words) else None for leaf in leaves(query)}) > 1
        or None in zones
    ):
        raise QueryError(
            "both sides of NEAR must be in the same place: the title, the text, or either",
            "write title:(a NEAR/3 b), or leave the fields out",
            code="proximity",
            span=query.span,
        )


class _Resolver:
    def __init__(
        self,
        store: Store | None,
        trees: list[Query],
        forms: Forms,
        unknown: Unknown,
        foreign: bool,
        languages: Sequence[str],
        among: Collection[str] | None,
    ) -> None:
        self.among = among
        self.whole_values: dict[str, bool] = {}
        self.corpus = store
        self.trees = trees
        self.forms = forms
        self.languages = languages
        self.unknown = unknown
        self.foreign = foreign
        self.notes: list[str] = []
        # A query that is only to be translated needs no hits.
        self.catch_up = (
            CatchUp(store, self.notes, among) if store and unknown is not Unknown.TRUSTED else None
        )
        self._done: dict[int, Query] = {}  # the lines of a strategy share their leaves

    @property
    def store(self) -> Store:
        assert self.corpus
        return self.corpus

    @cached_property
    def state(self) -> Row:
        return self.store.state()

    @cached_property
    def concepts(self) -> Concepts:
        check_links_complete(self.state)
        wanted = frozenset(leaf for leaf in self.leaves() if isinstance(leaf, Concept) and leaf.name != "*")
        return self.store.cached(wanted, lambda: Concepts(self.store, list(wanted)))

    @cached_property
    def aliases(self) -> dict[str, list[str]]:
        ids = {leaf.text for leaf in self.leaves() if isinstance(leaf, Text) and leaf.field == "id"}
        return ids_by_alias(self.store, [*ids, *map(str.lower, ids)])

    def leaves(self) -> Iterator[Query]:
        return (leaf for tree in self.trees for leaf in leaves(tree))

    def resolved(self, tree: Query) -> Query:
        def once(leaf: Query) -> Query:
            if id(leaf) not in self._done:
                self._done[id(leaf)] = self.caught_up(self.leaf(leaf))
            return self._done[id(leaf)]

        resolved = map_leaves(tree, once)
        _check_proximity(resolved)
        return resolved

    def leaf(self, leaf: Query) -> Query:
        match leaf:
            case Words():
                return with_forms(leaf, self.forms, self.languages)
            case Text(field=field) if field in ZONES:
                return resolve_text(leaf, self.forms, self.languages)
            case Text() | Range():
                return self.field(leaf) if self.corpus else Values(str(leaf.field), (), written=leaf)
            case Concept():
                return linked(leaf, self.entities(leaf) if self.corpus else [])
            case SavedSet() if self.corpus:
                return self.saved_set(leaf)
            case (Frame() as frame) | Stated(written=Frame() as frame):
                return resolve_frame(frame, self.forms, self.notes, self.languages)
            case (Pattern() as pattern) | Phrases(written=Pattern() as pattern):
                return resolve_pattern(pattern, self.forms, self.languages)
        return leaf

    def caught_up(self, leaf: Query) -> Query:
        """With the documents that would match, had `analyze` read them."""
        if self.catch_up and isinstance(leaf, Stated | Phrases | Linked):
            return self.catch_up.completed(leaf)
        return leaf

    def lacks(self, leaf: Query, kind: str, cause: str, fix: str) -> None:
        if self.unknown is Unknown.REFUSED:
            raise QueryError(cause, fix, code=f"unknown-{kind}", span=leaf.span)
        self.notes.append(
            f"{cause}, so it {self.unknown.value}" + (f"; {fix}" if fix.startswith("try") else "")
        )

    def entities(self, concept: Concept) -> list[Row]:
        rows = self.concepts.find(concept)
        if not rows and concept.kind == "entity" and self.catch_up:
            rows = self.catch_up.entities_named(concept.name)
        if not rows and concept.name != "*":
            known = [
                name
                for id, name, vocabulary, *_ in all_entities(self.store)
                if vocabulary or id.startswith(UNLISTED) == (concept.kind == "entity")
            ]
            fix = (
                suggestion(concept.name, known, "tags")
                if known
                else "load a vocabulary: askback vocabulary FILE"
            )
            heading, _, qualifier = concept.name.rpartition("/")
            if concept.kind == "tag" and heading.casefold() in map(str.casefold, known):
                fix = f"try {replace(concept, name=heading, qualifiers=(qualifier,))}"
            if concept.kind == "entity" and self.catch_up:
                fix += self.catch_up.advice()
            self.lacks(concept, concept.kind, f"no {concept.kind} is named {concept.name!r}", fix)
        return rows

    def saved_set(self, leaf: SavedSet) -> Query:
        names = self.state and self.store.cached("set names", lambda: self.store.value("sets.names"))
        alike = [name for name in names if name.casefold() == leaf.name.casefold()]
        if leaf.name not in names and len(alike) != 1:
            self.lacks(leaf, "set", f"no set is named {leaf.name!r}", suggestion(leaf.name, names, "sets"))
        return replace(leaf, name=alike[0]) if len(alike) == 1 else leaf

    def field(self, leaf: Text | Range) -> Query:
        known = [*self.state["fields"], "id"]
        name = str(leaf.field)
        name = name if name in known else _FIELD_SPELLINGS.get(name, name)
        if name not in known:
            fix = suggestion(name, [*known, "title", "text", "tag", "entity"], "fields")
            cause = (
                f"no document has the field {name!r}"
                if name in BIBLIOGRAPHIC_FIELDS
                else f"no field is named {name!r}"
            )
            self.lacks(leaf, "field", cause, "" if self.foreign else fix)
            return Values(name, (), written=leaf)
        if name == "id" and isinstance(leaf, Text) and "*" not in leaf.text:
            aliased = self.aliases.get(leaf.text) or self.aliases.get(leaf.text.lower(), [])
            return Values(name, (leaf.text, *aliased), written=leaf)
        values = self.values(leaf, name)
        if values.has_others:
            raise QueryError(
                f"the field {name} holds dates, points or bytes of Cypher's own, which a query cannot match",
                f"store them as text, as in SET d.{name} = toString(d.{name})",
                code="range",
                span=leaf.span,
            )
        found = values.within(leaf) if isinstance(leaf, Range) else self.matching(leaf, name, values)
        return Values(name, tuple(found), written=leaf)

    def values(self, leaf: Text | Range, name: str) -> FieldValues:
        if self.among is None:
            return field_values(self.store, name)
        values = FieldValues(self.store.value("routes.field_values", ids=list(self.among), field=name))
        if isinstance(leaf, Range) or name in PROSE_FIELDS or "*" in leaf.text or values.equal_to(leaf.text):
            return values
        # Part of a value matches only where no document at all has the whole.
        if not values.holding(leaf):
            return values
        if (term := f"{name}:{leaf.text}") not in self.whole_values:
            self.whole_values[term] = bool(field_values(self.store, name).equal_to(leaf.text))
        return FieldValues([]) if self.whole_values[term] else values

    def matching(self, leaf: Text, name: str, values: FieldValues) -> list[Scalar]:
        """A whole value where the field has it, and otherwise the values that hold these words."""
        if name in PROSE_FIELDS or (self.foreign and name == "mesh"):
            return values.holding(leaf)
        if whole := values.equal_to(leaf.text):
            return whole
        holding = values.holding(leaf)
        if holding and "*" not in leaf.text:
            self.notes.append(
                f"{leaf} is no whole value; it is part of {counted(len(holding), 'value')}: {listed(holding, 3)}"
            )
        elif not holding and not self.foreign:
            close = nearest(leaf.text, map(str, values.values))
            self.notes.append(
                f"no document has {leaf}" + (f"; try {' or '.join(map(repr, close))}" if close else "")
            )
        return holding


def field_values(store: Store, name: str) -> FieldValues:
    return store.cached(
        ("values", name), lambda: FieldValues(store.value("documents.field_values", field=name))
    )


def all_entities(store: Store) -> list[tuple[str, str, str | None, str, list[str]]]:
    """Each entity's id, name, vocabulary, kind and broader ids."""
    return store.cached(
        "entities", lambda: sorted(map(tuple, store.value("entities.all")), key=lambda row: row[0])
    )


def check_links_complete(state: Row) -> None:
    if file := state.get("relinking"):
        raise StoreError(
            f"the vocabulary {file} is not fully loaded, so tags and entities would give wrong answers",
            "wait for it or, if it was interrupted, run askback vocabulary on it again",
        )
