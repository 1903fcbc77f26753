"""Cuts the passage with the most of a query's terms out of a text."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain

from askback.language.words import tokenize, tokens_with_offsets
from askback.language.wrappers import deepest_meet, within
from askback.problems.analyze.evidence import evidence
from askback.problems.snippets.positions import Finder, Found
from askback.store import Row, Store
from askback_grammar.resolved import Phrases, Token, Words
from askback_grammar.tree import Query, any_of, leaves

SNIPPET_WORDS = 26
TITLE_WORDS = 40
SENTENCE_WORDS = 150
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
    elided = [found.elided for found in ellipses]
    markers = {code: Marker(query, elided, code) for code in {row["language"] for row in rows}}
    return [
        Hit(
            row["id"],
            markers[row["language"]].title(row["title"] or ""),
            markers[row["language"]].snippet(row["text"] or ""),
            tuple(dict.fromkeys(found.reason for found in ellipses if found.document == row["id"])),
        )
        for row in rows
    ]


class Marker:
    def __init__(self, query: Query, elided: Sequence[str] = (), language: str | None = None) -> None:
        """For texts in `language`. The `elided` phrases are marked as well."""
        phrases = [tokens for tokens in map(tokenize, dict.fromkeys(elided)) if tokens]
        self.finder = Finder(
            any_of([query, *(Words(tuple(Token("exact", word) for word in words)) for words in phrases)]),
            language,
        )

    def title(self, title: str) -> Excerpt:
        return self._excerpt(title, "title", TITLE_WORDS)

    def snippet(self, text: str) -> Excerpt:
        return self._excerpt(text, "text", SNIPPET_WORDS)

    def sentence(self, sentence: str) -> Excerpt:
        """Whole, unless it is too long to be a real one."""
        return self._excerpt(sentence, "text", SENTENCE_WORDS, SENTENCE_WORDS * 15)

    def _excerpt(self, text: str, zone: str, length: int, longest: int = LONGEST_EXCERPT) -> Excerpt:
        words = text.split()
        tokens = list(map(_tokens_of, words))
        first_tokens = [0, *accumulate(map(len, tokens))]
        found = self.finder.find(list(chain.from_iterable(tokens)), zone)
        first = 0
        if len(words) > length:
            densest = bisect_right(first_tokens, _densest(found, (length - WORDS_BEFORE - 1) // 2)) - 1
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
        before, after = first_tokens[first], first_tokens[last]
        for start, end, _ in found if before < after else ():
            if start < after and end > before:
                left, right = place(max(start, before))
                if end > start + 1:
                    right = place(min(end, after) - 1)[1]
                if marks and left <= marks[-1][1]:
                    left, right = marks[-1][0], max(right, marks.pop()[1])
                marks.append((left, right))
        return Excerpt(passage, marks) if len(passage) <= longest else _shortened(Excerpt(passage, marks))


def _densest(found: Sequence[Found], width: int) -> int:
    """The first match within `width` of the place where the wrappers of the most terms meet."""
    if not found:
        return 0
    starts, ends = defaultdict(list), defaultdict(list)
    for start, end, term in found:
        starts[term].append(start)
        ends[term].append(end - 1)
    if len(starts) == 1:
        return found[0].start
    length = max(map(max, ends.values())) + 1

    def kept(term: int) -> int:
        """A phrase must fit with both its ends."""
        near_start = within(starts[term], width, length)
        return near_start if starts[term] == ends[term] else near_start & within(ends[term], width, length)

    centre = deepest_meet(map(kept, starts))
    return next(each.start for each in found if each.start >= centre - width)


def _shortened(excerpt: Excerpt) -> Excerpt:
    start = max(0, excerpt.marks[0][0] - LONGEST_EXCERPT // 10) if excerpt.marks else 0
    end = start + LONGEST_EXCERPT // 2
    shift = start - (start > 0)
    return Excerpt(
        "…" * (start > 0) + excerpt.text[start:end] + "…" * (end < len(excerpt.text)),
        [(left - shift, min(right, end) - shift) for left, right in excerpt.marks if left < end],
    )
