"""Cuts the passage with the most of a query's terms out of a text."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain

from askback.language.words import tokenize, tokens_with_offsets
from askback.problems.analyze.evidence import evidence
from askback.problems.snippets.positions import Finder, Found
from askback.store import Row, Store
from askback_grammar.resolved import Phrases, Token, Words
from askback_grammar.tree import Query, any_of, leaves

SNIPPET_WORDS = 26
TITLE_WORDS = 40
WORDS_BEFORE = 5
LONGEST_EXCERPT = 400  # characters; a text without spaces is one word

_tokens_of = lru_cache(maxsize=1 << 15)(tokenize)


@lru_cache(maxsize=1 << 10)
def _offsets_in(word: str) -> list[tuple[str, int, int]]:
    return list(tokens_with_offsets(word))


@dataclass(frozen=True)
class Excerpt:
    """`marks` are half-open offsets into `text`, in order and apart."""

    text: str
    marks: list[tuple[int, int]]


@dataclass(frozen=True)
class Hit:
    id: str
    title: Excerpt
    snippet: Excerpt
    reasons: tuple[str, ...] = ()  # how an ellipsis says what a pattern asks for


def hits(store: Store, query: Query, ids: Sequence[str], texts: Sequence[Row] = ()) -> list[Hit]:
    """These documents, with the words of the resolved `query` marked. `texts` are theirs, if at hand."""
    rows = texts or (store.read("documents.texts", ids=list(ids)) if ids else [])
    patterns = [leaf for leaf in leaves(query) if isinstance(leaf, Phrases)] if ids else []
    ellipses = [found for pattern in patterns for found in evidence(store, ids, pattern)]
    marker = Marker(query, [found.elided for found in ellipses])
    return [
        Hit(
            row["id"],
            marker.title(row["title"] or ""),
            marker.snippet(row["text"] or ""),
            tuple(dict.fromkeys(found.reason for found in ellipses if found.document == row["id"])),
        )
        for row in rows
    ]


class Marker:
    def __init__(self, query: Query, elided: Sequence[str] = ()) -> None:
        """The `elided` phrases are marked as well."""
        phrases = [tokens for tokens in map(tokenize, dict.fromkeys(elided)) if tokens]
        self.finder = Finder(
            any_of([query, *(Words(tuple(Token("exact", word) for word in words)) for words in phrases)])
        )

    def title(self, title: str) -> Excerpt:
        return self._excerpt(title, "title", TITLE_WORDS)

    def snippet(self, text: str) -> Excerpt:
        return self._excerpt(text, "text", SNIPPET_WORDS)

    def _excerpt(self, text: str, zone: str, length: int) -> Excerpt:
        words = text.split()
        tokens = list(map(_tokens_of, words))
        first_tokens = [0, *accumulate(map(len, tokens))]
        found = self.finder.find(list(chain.from_iterable(tokens)), zone)
        densest = bisect_right(first_tokens, _densest(found, length - WORDS_BEFORE)) - 1
        first = max(0, min(densest - WORDS_BEFORE, len(words) - length))
        last = min(first + length, len(words))
        passage = "…" * (first > 0) + " ".join(words[first:last]) + "…" * (last < len(words))
        starts = list(accumulate((len(word) + 1 for word in words[first:last]), initial=int(first > 0)))

        def place(token: int) -> tuple[int, int]:
            word = bisect_right(first_tokens, token) - 1
            offsets = _offsets_in(words[word]) or [("", 0, len(words[word]))]
            _, start, end = offsets[min(token - first_tokens[word], len(offsets) - 1)]
            return starts[word - first] + start, starts[word - first] + end

        marks: list[tuple[int, int]] = []
        for start, end, _ in found:
            start, end = max(start, first_tokens[first]), min(end, first_tokens[last])
            if start < end:
                left, right = place(start)[0], place(end - 1)[1]
                if marks and left <= marks[-1][1]:
                    left, right = marks[-1][0], max(right, marks.pop()[1])
                marks.append((left, right))
        return _shortened(Excerpt(passage, marks))


def _densest(found: Sequence[Found], width: int) -> int:
    """The token at which the stretch with the most different terms starts."""

    def variety(first: int) -> int:
        return len(
            {each.term for each in found[first : first + width] if each.end <= found[first].start + width}
        )

    return found[max(range(len(found)), key=variety)].start if found else 0


def _shortened(excerpt: Excerpt) -> Excerpt:
    if len(excerpt.text) <= LONGEST_EXCERPT:
        return excerpt
    start = max(0, excerpt.marks[0][0] - LONGEST_EXCERPT // 10) if excerpt.marks else 0
    end = start + LONGEST_EXCERPT // 2
    shift = start - (start > 0)
    return Excerpt(
        "…" * (start > 0) + excerpt.text[start:end] + "…" * (end < len(excerpt.text)),
        [(left - shift, min(right, end) - shift) for left, right in excerpt.marks if left < end],
    )
