"""The leaves of a resolved query. And, Or, Not, Near and SavedSet join them unchanged.

Each leaf keeps the one it was `written` as, so that it can be shown and exported.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from askback_grammar.tree import Query

Scalar = str | int | float | bool
Zone = Literal["any", "title", "text"]


@dataclass(frozen=True)
class Resolved(Query):
    written: Query | None = field(default=None, compare=False, repr=False, kw_only=True)
    # Documents that match as well, though the graph does not say so yet: they were analysed in memory.
    also: tuple[str, ...] = field(default=(), repr=False, kw_only=True)


class Inflection(NamedTuple):
    """What a word stands for in the documents of one language."""

    language: str
    lemma: str
    forms: tuple[str, ...]


@dataclass(frozen=True)
class Token:
    """One position of a phrase. `text` is folded: lower case, without accents or punctuation.

    An `inflected` token matches each of `forms`, which share the index key `lemma`. That holds in English
    documents, and `foreign` has the same for each other language of the corpus.
    A `pattern` holds the wildcards of `Text`. An `exact` token matches `text` alone.
    """

    kind: Literal["inflected", "exact", "pattern"]
    text: str
    lemma: str = ""
    forms: tuple[str, ...] = ()
    foreign: tuple[Inflection, ...] = ()

    @property
    def lemmas(self) -> tuple[str, ...]:
        return (self.lemma, *(each.lemma for each in self.foreign))

    def forms_in(self, language: str | None) -> tuple[str, ...]:
        """All that it matches in a document of that language, unless it is a pattern."""
        foreign = (each.forms for each in self.foreign if each.language == language)
        return next(foreign, self.forms) or (self.text,)


@dataclass(frozen=True)
class Words(Resolved):
    """Adjacent tokens within the title or within the text."""

    tokens: tuple[Token, ...]
    zone: Zone = "any"


@dataclass(frozen=True)
class Linked(Resolved):
    """Documents linked to one of the entities `ids`, or to a narrower one. None is any entity."""

    relationship: Literal["TAGGED", "MENTIONS"]
    ids: tuple[str, ...] | None
    names: tuple[str, ...] = ()
    narrower: bool = True
    major: bool = False
    qualifiers: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()  # where the entities come from: "mesh", "labels", another vocabulary


@dataclass(frozen=True)
class Values(Resolved):
    """Documents whose `field` holds one of `values`, spelled as they are stored."""

    field: str
    values: tuple[Scalar, ...]


@dataclass(frozen=True)
class Stated(Resolved):
    """Documents that state a frame whose key starts with one of `keys` or, without a head, holds one.

    `words` are those of the frame, to mark in a text.
    """

    keys: tuple[str, ...]
    has_head: bool
    zone: Zone = "any"
    words: tuple[Words, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Phrases(Resolved):
    """Documents that have one of the phrases `words`, or an ellipsis whose expansions hold one of `keys`."""

    keys: tuple[str, ...]
    zone: Zone = "any"
    words: tuple[Words, ...] = ()
