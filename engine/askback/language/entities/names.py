"""The names of a vocabulary in a text, and the same as gold annotations have corrected them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from askback.language.entities.lessons import Lessons
from askback.language.entities.mention import Concept, Mention, without_overlaps
from askback.language.gazetteer import Gazetteer, singular_key


class Vocabulary:
    def __init__(self, concepts: Iterable[Concept], match: str) -> None:
        self.concepts = {concept.id: concept for concept in concepts}
        self.match = match

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """The gazetteer is quicker to build than to send."""
        return Vocabulary, (list(self.concepts.values()), self.match)

    @cached_property
    def _gazetteer(self) -> Gazetteer:
        return Gazetteer(((c.id, c.name, c.synonyms) for c in self.concepts.values()), self.match)

    def find(self, text: str, language: str = "en") -> list[Mention]:
        """A name that several concepts share goes to the first, with less confidence."""
        found = []
        for start, end, entities, match, confidence in self._gazetteer.reading(language).find(text):
            id, name, kind, _, _ = self.concepts[entities[0]]
            confidence = round(confidence * (1 + 1 / len(entities)) / 2, 3)
            found.append(Mention(start, end, text[start:end], kind, id, name, confidence, match))
        return found


class TaughtNames:
    def __init__(self, lessons: Lessons, concepts: Mapping[str, Concept]) -> None:
        self._lessons = lessons
        self._concepts = concepts
        numbered = enumerate(lessons.synonyms)
        self._gazetteer = Gazetteer((f"{number:09}", synonym[0], ()) for number, synonym in numbered)

    def synonyms(self, text: str) -> list[Mention]:
        found = []
        for start, end, numbers, _, share in self._gazetteer.find(text):
            spelling, kind, entity, confidence = self._lessons.synonyms[int(numbers[0])]
            name = self._concepts[entity].name if entity in self._concepts else spelling
            confidence = round(confidence * share, 3)
            found.append(Mention(start, end, text[start:end], kind, entity, name, confidence, "synonym"))
        return found

    def corrected(self, listed: Iterable[Mention]) -> list[Mention]:
        """Those of the vocabulary's mentions that the gold would mark, under its kinds."""
        kinds, thresholds = self._lessons.kinds, self._lessons.thresholds
        return [
            replace(mention, kind=kind)
            for mention in listed
            if (kind := kinds.get(mention.kind))
            and mention.confidence >= thresholds.get(kind, 0)
            and singular_key(mention.text) not in self._lessons.blocked
        ]

    def find(self, text: str, listed: Iterable[Mention]) -> list[Mention]:
        both = [*self.synonyms(text), *self.corrected(listed)]
        return without_overlaps(sorted(both, key=lambda mention: mention.start - mention.end))
