"""From texts to their analyses."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from askback.language.ellipses import Coordination, find_coordinations
from askback.language.frames.terms import placed_frames
from askback.language.languages import ENGLISH, LANGUAGES
from askback.language.parsing import model_for
from askback.problems.analyze.passages import LONGEST_PASSAGE, Passage, passages
from askback.problems.analyze.results import Analysis, Claim, Elision, Naming, Sentence, Source, Word
from askback.store import Store

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

    from askback.language.ellipses.table import PhraseTable
    from askback.problems.entities import Mention, Recogniser
    from askback.problems.relations import Extractor

# Each takes in those before it.
Depth = Literal["frames", "ellipses", "entities", "relations"]

# Larger batches fall out of the processor's cache.
_BATCH = 16


@dataclass(frozen=True)
class Analyser:
    """Can be sent to another process."""

    model: str | None
    depth: Depth = "frames"
    table: PhraseTable | None = None
    recogniser: Recogniser | None = None
    extractor: Extractor | None = None

    @classmethod
    def of(cls, store: Store, model: str | None, depth: Depth) -> Analyser:
        if depth == "frames":
            return cls(model)
        from askback.problems.ellipses import phrase_table

        if depth == "ellipses":
            return cls(model, depth, phrase_table(store))
        from askback.problems.entities import recogniser
        from askback.problems.relations import extractor

        return cls(
            model,
            depth,
            phrase_table(store),
            recogniser(store),
            extractor(store) if depth == "relations" else None,
        )

    def analyse(self, sources: Sequence[Source]) -> list[Analysis]:
        analyses = {source.id: Analysis(source.id) for source in sources}
        for source, passage, doc in self.parsed(sources):
            self._read(passage, doc, analyses[source.id], source.with_trees)
        return list(analyses.values())

    def parsed(self, sources: Sequence[Source]) -> Iterator[tuple[Source, Passage, Doc]]:
        """Language by language, and within one in the order of `sources`."""
        for language in dict.fromkeys(source.language for source in sources):
            own = [source for source in sources if source.language == language]
            yield from self._parsed(own, model_for(language, self.model))

    def _parsed(self, sources: Sequence[Source], model: Language) -> Iterator[tuple[Source, Passage, Doc]]:
        pieces = [(source, passage) for source in sources for passage in passages(source.title, source.text)]
        # spaCy's entities take half of its time, and serve only where there is no vocabulary.
        unneeded = [] if self.recogniser and self.recogniser.needs_parse else ["ner"]
        longest = max((len(passage.text) for _, passage in pieces), default=1)
        docs = model.pipe(
            (passage.tokenized(model) for _, passage in pieces),
            batch_size=max(1, min(_BATCH, 3 * LONGEST_PASSAGE // longest)),
            disable=unneeded,
        )
        return ((source, passage, doc) for (source, passage), doc in zip(pieces, docs, strict=True))

    def _read(self, passage: Passage, doc: Doc, analysis: Analysis, with_trees: bool) -> None:
        # Ellipses are resolved by what was learned from English.
        is_english = doc.lang_ == ENGLISH or doc.lang_ not in LANGUAGES
        coordinations = find_coordinations(doc, self.table) if self.depth != "frames" and is_english else []
        coordinations = [each for each in coordinations if not each.start < passage.body <= each.end]
        mentions = self.recogniser.find(passage.text, doc, coordinations) if self.recogniser else []
        mentions = [each for each in mentions if not each.start < passage.body <= each.end]
        spans = _sentence_spans(doc, [*coordinations, *mentions])
        sentences = [_sentence(passage, span, with_trees) for span in spans]
        first_tokens, starts = [span.start for span in spans], [span.start_char for span in spans]

        def around(position: int) -> Sentence:
            return sentences[max(0, bisect_right(starts, position) - 1)]

        for token, frame in placed_frames(doc):
            frames = sentences[max(0, bisect_right(first_tokens, token) - 1)].frames
            if frame not in frames:
                frames.append(frame)
        for each in coordinations:
            elision = Elision(passage.text[each.start : each.end], each.expression, list(each.expansions))
            around(each.start).ellipses.append(elision)
        for mention in mentions:
            around(mention.start).mentions.append(_naming(passage, doc, mention))
        for found in self.extractor.extract(doc, mentions) if self.extractor else ():
            evidence = list(dict.fromkeys(around((start + end) // 2).text for start, end in found.evidence))
            analysis.relations.append(
                Claim(found.subject, found.predicate, found.object, found.negated, found.confidence, evidence)
            )
        analysis.sentences += sentences


def _sentence_spans(doc: Doc, whole: Sequence[Coordination | Mention]) -> list[Span]:
    """The parser's sentences, trimmed, but none ends within a name, as it might after the E. of E. coli."""
    inner = {position for each in whole for position in range(each.start + 1, each.end)}
    starts = [sentence.start for sentence in doc.sents if sentence.start_char not in inner]
    spans = []
    for start, end in pairwise([*starts, len(doc)]):
        while start < end and doc[start].is_space:
            start += 1
        while start < end and doc[end - 1].is_space:
            end -= 1
        if start < end:
            spans.append(doc[start:end])
    return spans


def _sentence(passage: Passage, span: Span, with_trees: bool) -> Sentence:
    field, start = passage.place(span.start_char)
    text = passage.text[span.start_char : span.end_char]
    root = span.root
    shape = " ".join(
        token.dep_ for token in (*root.lefts, root, *root.rights) if not (token.is_punct or token.is_space)
    )
    words = _words(span, start - span.start_char) if with_trees else []
    return Sentence(field, start, start + len(text), text, shape, [], [], [], words)


def _words(span: Span, shift: int) -> list[Word]:
    tokens = [token for token in span if not token.is_space]
    places = {token.i: place for place, token in enumerate(tokens)}
    return [
        Word(
            token.text,
            token.lemma_,
            token.pos_,
            token.dep_,
            next((places[above.i] for above in token.ancestors if above.i in places), -1),
            token.idx + shift,
        )
        for token in tokens
    ]


def _naming(passage: Passage, doc: Doc, mention: Mention) -> Naming:
    _, start = passage.place(mention.start)
    span = doc.char_span(mention.start, mention.end, alignment_mode="expand")
    return Naming(
        start,
        start + mention.end - mention.start,
        passage.text[mention.start : mention.end],
        mention.kind,
        mention.entity,
        mention.name,
        mention.confidence,
        span.root.dep_ if span else "",
    )
