"""A text's sentences, each with its terms and with how much it shares with the title and with the others."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

from askback.language.sentence_breaks import sentence_spans
from askback.language.stems import STOP_MARK, stems
from askback.language.words import tokenize


@dataclass
class Sentence:
    start: int
    end: int
    text: str
    tokens: list[str]
    terms: frozenset[str]
    title_share: float = 0.0
    centrality: float = 0.0


def terms_of(tokens: list[str], language: str) -> frozenset[str]:
    return frozenset(stem for stem in stems(tokens, language) if not stem.startswith(STOP_MARK))


def sentences_of(title: str, text: str, language: str) -> list[Sentence]:
    """Those without a word are left out."""
    sentences = [
        Sentence(start, end, text[start:end], tokens, terms_of(tokens, language))
        for start, end in sentence_spans(text)
        if (tokens := tokenize(text[start:end]))
    ]
    in_title = terms_of(tokenize(title), language)
    spread = Counter(term for sentence in sentences for term in sentence.terms)
    whole = sqrt(sum((count - 1) ** 2 for count in spread.values())) or 1
    for sentence in sentences:
        sentence.title_share = len(sentence.terms & in_title) / (len(in_title) or 1)
        shared = sum(spread[term] - 1 for term in sentence.terms)
        sentence.centrality = shared / whole / sqrt(len(sentence.terms) or 1)
    return sentences
