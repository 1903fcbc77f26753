"""From a text to its mentions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from askback.language.entities.abbreviations import abbreviations, resolved
from askback.language.entities.mention import Concept, Coordination, Mention
from askback.language.entities.unlisted import unlisted_mentions
from askback.language.gazetteer import Gazetteer

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Recogniser:
    def __init__(self, concepts: Iterable[Concept], match: str = "lemma") -> None:
        self.concepts = {concept.id: concept for concept in concepts}
        self.match = match

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Recogniser, (list(self.concepts.values()), self.match)

    @property
    def needs_parse(self) -> bool:
        return not self.concepts

    @cached_property
    def _gazetteer(self) -> Gazetteer:
        return Gazetteer(((c.id, c.name, c.synonyms) for c in self.concepts.values()), self.match)

    def find(
        self, text: str, doc: Doc | None = None, coordinations: Iterable[Coordination] = ()
    ) -> list[Mention]:
        defined = abbreviations(text)
        if self.needs_parse:
            return resolved(text, unlisted_mentions(text, doc, defined), defined) if doc is not None else []
        found = resolved(text, self._listed(text), defined)
        return sorted([*found, *self._elided(text, coordinations, found)], key=lambda m: (m.start, m.end))

    def _listed(self, text: str) -> list[Mention]:
        found = []
        for start, end, entities, match, confidence in self._gazetteer.find(text):
            c = self.concepts[entities[0]]
            found.append(Mention(start, end, text[start:end], c.kind, c.id, c.name, confidence, match))
        return found

    def _elided(
        self, text: str, coordinations: Iterable[Coordination], found: list[Mention]
    ) -> Iterator[Mention]:
        for coordination in coordinations:
            start, end = coordination.start, coordination.end
            known = {m.entity for m in found if m.start < end and start < m.end}
            for phrase in coordination.expansions:
                for mention in self._listed(phrase):
                    if mention.entity not in known and mention.text not in text[start:end]:
                        known.add(mention.entity)
                        yield replace(mention, start=start, end=end, text=text[start:end], match="ellipsis")
