"""From a text to its mentions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from askback.language.entities.abbreviations import abbreviations, resolved
from askback.language.entities.lessons import Lessons
from askback.language.entities.mention import Coordination, Mention, without_overlaps
from askback.language.entities.names import TaughtNames, Vocabulary
from askback.language.entities.unlisted import unlisted_mentions
from askback.language.languages import ENGLISH, language_named

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from askback.language.entities.tagged import TaggedMentions


class Recogniser:
    """Can be sent to another process, where it builds its tables on first use."""

    def __init__(
        self, vocabulary: Vocabulary, lessons: Lessons | None = None, all_kinds: bool = False
    ) -> None:
        """Lessons give the gold's kinds and, with `all_kinds`, leave the vocabulary's others as they are."""
        self.all_kinds = all_kinds
        self.vocabulary = vocabulary
        self.lessons = lessons

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Recogniser, (self.vocabulary, self.lessons, self.all_kinds)

    def showing(self, all_kinds: bool) -> Recogniser:
        """The same but for `all_kinds`, with the tables that this one has built."""
        twin = Recogniser(self.vocabulary, self.lessons, all_kinds)
        twin._taught, twin._tagged = self._taught, self._tagged
        return twin

    @property
    def needs_parse(self) -> bool:
        """With neither a vocabulary nor lessons, all comes from spaCy's analysis."""
        return not self.vocabulary.concepts and not self.lessons

    @cached_property
    def kinds(self) -> set[str]:
        """Those that it can give, or none where they are the spaCy model's."""
        own = {concept.kind for concept in self.vocabulary.concepts.values()}
        if not (lessons := self.lessons):
            return own
        others = own - lessons.kinds.keys() if self.all_kinds else ()
        tagged = lessons.tagger.kinds if lessons.tagger else ()
        return {*lessons.kinds.values(), *(synonym[1] for synonym in lessons.synonyms), *tagged, *others}

    @cached_property
    def _taught(self) -> TaughtNames | None:
        return TaughtNames(self.lessons, self.vocabulary.concepts) if self.lessons else None

    @cached_property
    def _tagged(self) -> TaggedMentions | None:
        if not self.lessons or not self.lessons.tagger:
            return None
        from askback.language.entities.tagged import TaggedMentions

        return TaggedMentions(self.lessons.tagger, self.vocabulary.concepts)

    def find(
        self,
        text: str,
        doc: Doc | None = None,
        coordinations: Iterable[Coordination] = (),
        language: str | None = None,
    ) -> list[Mention]:
        """In the order of the text. Only the mentions that an ellipsis hides overlap others."""
        defined = abbreviations(text)
        if self.needs_parse:
            return resolved(text, unlisted_mentions(text, doc, defined), defined) if doc is not None else []
        listed = self.vocabulary.find(text, language or language_named(doc and doc.lang_) or ENGLISH)
        found = plain = resolved(text, listed, defined)
        if self._taught:
            found = resolved(text, self._taught.find(text, listed), defined)
            if self._tagged:
                found = self._tagged.find(text, plain, found, defined)
            found = self._with_other_kinds(found, plain)
        return sorted([*found, *self._elided(text, coordinations, found)], key=lambda m: (m.start, m.end))

    def _corrected(self, text: str, listed: list[Mention]) -> list[Mention]:
        return self._with_other_kinds(self._taught.find(text, listed), listed) if self._taught else listed

    def _with_other_kinds(self, taught: list[Mention], listed: list[Mention]) -> list[Mention]:
        if not self.all_kinds or not self.lessons:
            return taught
        return without_overlaps(taught + [m for m in listed if m.kind not in self.lessons.kinds])

    def _elided(
        self, text: str, coordinations: Iterable[Coordination], found: list[Mention]
    ) -> Iterator[Mention]:
        """The "B cells" in "B and T cells". Its offsets are those of the whole coordination."""
        for coordination in coordinations:
            start, end = coordination.start, coordination.end
            known = {m.entity for m in found if m.start < end and start < m.end}
            for phrase in coordination.expansions:
                for mention in self._corrected(phrase, self.vocabulary.find(phrase)):
                    if mention.entity not in known and mention.text not in text[start:end]:
                        known.add(mention.entity)
                        yield replace(mention, start=start, end=end, text=text[start:end], match="ellipsis")
