"""Entities where there is no vocabulary: spaCy's, and the noun phrases that a document repeats."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from askback.language.entities.abbreviations import Abbreviation
from askback.language.entities.mention import Mention, unlisted_id, without_overlaps
from askback.language.languages import ENGLISH, language_named, stop_words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_AMOUNTS = frozenset("CARDINAL DATE MONEY ORDINAL PERCENT QUANTITY TIME".split())
_KINDS = {
    "org": "organisation",
    "gpe": "place",
    "loc": "place",
    "fac": "place",
    "norp": "group",
    "per": "person",
    "work_of_art": "work",
}
_TITLES = frozenset("Mr Mrs Ms Miss Dr Prof Sir".split())
_PHRASE = "phrase"
_NAME_CONFIDENCE = 0.7
_DEFINED_CONFIDENCE = 0.8
_MOST_WORDS = 8


def unlisted_mentions(text: str, doc: Doc, defined: list[Abbreviation]) -> list[Mention]:
    long_forms = [
        _mention(text, start, end, _PHRASE, _DEFINED_CONFIDENCE, _PHRASE) for _, start, end, _ in defined
    ]
    names = _with_full_names(list(_names(text, doc)))
    named = {(name.start, name.end) for name in names}
    long_forms = [form for form in long_forms if (form.start, form.end) not in named]
    return without_overlaps([*long_forms, *names, *_recurring_phrases(text, doc)])


def _mention(text: str, start: int, end: int, kind: str, confidence: float, match: str) -> Mention:
    written = text[start:end]
    return Mention(
        start, end, written, kind, unlisted_id(written), " ".join(written.split()), confidence, match
    )


def _bounds(span: Span) -> tuple[int, int] | None:
    """The offsets of a phrase, without the articles, numbers and marks around it."""
    tokens, stops = list(span), stop_words(language_named(span.doc.lang_) or ENGLISH)
    while tokens and (
        (tokens[0].lower_ in stops and not (len(tokens[0]) > 1 and tokens[0].is_upper))
        or tokens[0].like_num
        or tokens[0].text.rstrip(".") in _TITLES
        or not any(map(str.isalnum, tokens[0].text))
    ):
        del tokens[0]
    while tokens and (tokens[-1].tag_ == "POS" or tokens[-1].is_punct or tokens[-1].is_space):
        del tokens[-1]
    if not 0 < len(tokens) <= _MOST_WORDS or (len(tokens) == 1 and len(tokens[0].text.rstrip(".")) == 1):
        return None
    return tokens[0].idx, tokens[-1].idx + len(tokens[-1])


def _names(text: str, doc: Doc) -> Iterator[Mention]:
    for span in doc.ents:
        if span.label_ not in _AMOUNTS and (bounds := _bounds(span)):
            label = span.label_.lower()
            yield _mention(text, *bounds, _KINDS.get(label, label), _NAME_CONFIDENCE, "model")


def _with_full_names(names: list[Mention]) -> list[Mention]:
    """After "Ada Lovelace", "Lovelace" is she, unless the text has another."""
    people: dict[str, dict[str, Mention]] = defaultdict(dict)
    for name in names:
        if name.kind == "person" and " " in name.name and " - " not in name.name:
            people[name.name.split()[-1]].setdefault(name.entity, name)
    full = {surname: next(iter(bearers.values())) for surname, bearers in people.items() if len(bearers) == 1}
    return [
        Mention(n.start, n.end, n.text, person.kind, person.entity, person.name, n.confidence, n.match)
        if n.kind != "place" and (person := full.get(n.name))
        else n
        for n in names
    ]


def _recurring_phrases(text: str, doc: Doc) -> Iterator[Mention]:
    """Counted within the document, so that its mentions do not depend on what else is loaded."""
    if not doc.has_annotation("DEP") or doc.vocab.get_noun_chunks is None:
        return
    uses: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for chunk in doc.noun_chunks:
        if chunk.root.pos_ != "PRON" and (bounds := _bounds(chunk)):
            uses[unlisted_id(text[slice(*bounds)])].append(bounds)
    for places in uses.values():
        if len(places) > 1:
            confidence = round(0.7 * (1 - 1 / (len(places) + 1)), 3)
            yield from (_mention(text, *bounds, _PHRASE, confidence, _PHRASE) for bounds in places)
