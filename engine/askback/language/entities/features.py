"""What the tagger sees of a text.

A text becomes columns with a cell for each token, and each cell stands for some features. Cells recur, so the
tagger adds up the weights of each only once.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from askback.language.entities.abbreviations import Abbreviation
from askback.language.entities.hierarchy import Hierarchy
from askback.language.entities.mention import Concept, Mention
from askback.language.gazetteer import singular
from askback.language.words import tokenize

_TOKEN = re.compile(r"[^\W_]+|\S|\f")
_RUN = re.compile(r"(.)\1+")
_SHAPES = str.maketrans(
    {c: "A" if c.isupper() else "a" if c.islower() else "0" for c in map(chr, range(0x500)) if c.isalnum()}
)
_WORD_COLUMNS = {"word": 0, "before": -1, "after": 1, "before2": -2, "after2": 2}
COLUMNS = (*_WORD_COLUMNS, "listed", "listed_around", "taught", "taught_around", "abbreviation")
_ENDING = 4


class Lexicon:
    """What a vocabulary tells of single words, and of its concepts' places in its hierarchy."""

    def __init__(self, concepts: Mapping[str, Concept]) -> None:
        self._concepts = concepts
        self._kinds: dict[str, Counter[str]] = defaultdict(Counter)
        for _, name, kind, synonyms, _ in concepts.values():
            for word in set(tokenize(" ".join((name, *synonyms)))):
                self._kinds[singular(word)][kind] += 1
        self._endings: dict[str, Counter[str]] = defaultdict(Counter)
        for word, kinds in self._kinds.items():
            if len(word) > _ENDING + 1:
                kind = max(kinds, key=kinds.__getitem__)
                for edge in _edges(word):
                    self._endings[edge][kind] += 1
        self.word = lru_cache(maxsize=1 << 16)(self._word)
        self._hierarchy = Hierarchy({id: concept.broader for id, concept in concepts.items()})

    def _word(self, word: str) -> list[str]:
        """The kinds of the concepts whose names have this word, or words that start or end as it does."""
        key = singular(word)
        features = [f"in={share}" for share in _shares(self._kinds.get(key))] or ["in=none"]
        if len(key) > _ENDING + 1:
            known = key in self._kinds
            for number, edge in enumerate(_edges(key)):
                features += [
                    f"edge{number}{known:d}={share}" for share in _shares(self._endings.get(edge))[:1]
                ]
        return features

    def concept(self, id: str) -> list[str]:
        if id not in self._concepts:
            return []
        ancestors = self._hierarchy.lineage(id)
        return [
            f"depth={self._concepts[id].kind}{min(len(ancestors), 6)}",
            *(f"under={a}" for a in sorted(ancestors)),
        ]


def _edges(word: str) -> tuple[str, ...]:
    return "-" + word[-_ENDING:], "-" + word[-_ENDING - 2 :], word[: _ENDING + 1] + "-"


def _shares(kinds: Counter[str] | None) -> list[str]:
    if not kinds:
        return []
    total = kinds.total()
    return [
        f"{kind}{3 * count // total}{'+' * (count > 3)}"
        for kind, count in sorted(kinds.items(), key=lambda item: -item[1])[:2]
    ]


@lru_cache(maxsize=1 << 17)
def _shape(token: str) -> str:
    return _RUN.sub(r"\1\1", token.translate(_SHAPES))


class Sheet:
    """`listed` are the vocabulary's mentions and `taught` the corrected ones, both with abbreviations."""

    def __init__(
        self, text: str, listed: Sequence[Mention], taught: Sequence[Mention], defined: Sequence[Abbreviation]
    ) -> None:
        found = list(_TOKEN.finditer(text))
        self.starts, self.ends = [token.start() for token in found], [token.end() for token in found]
        self.tokens = tokens = [token[0] for token in found]
        count = len(tokens)
        padded = ["", "", *tokens, "", ""]
        self.columns = [padded[2 + step : 2 + step + count] for step in _WORD_COLUMNS.values()]
        places, details, lessons, roles = ([""] * count for _ in range(4))
        for mention in listed:
            for token, place in self._places(mention.start, mention.end):
                places[token] = f"{place}\t{mention.kind}"
                details[token] = f"{place}\t{mention.kind}\t{mention.match}\t{mention.entity}"
        for mention in taught:
            trust = f"{mention.match}{int(mention.confidence * 5)}"
            for token, place in self._places(mention.start, mention.end):
                lessons[token] = f"{place}\t{mention.kind}\t{trust}"
        for abbreviation in defined:
            head = text[abbreviation.start : abbreviation.end].split()[-1].lower()
            for token, place in self._places(abbreviation.start, abbreviation.end):
                roles[token] = f"long{place}"
            for start, end in abbreviation.uses:
                for token, place in self._places(start, end):
                    roles[token] = f"short{place}\t{head}"
        self.columns += [
            details,
            list(map("|".join, zip(["", *places], places, [*places[1:], ""], strict=False))),
            lessons,
            list(map("|".join, zip(["", *lessons], lessons, [*lessons[1:], ""], strict=False))),
            roles,
        ]

    def tokens_of(self, start: int, end: int) -> range:
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def _places(self, start: int, end: int) -> list[tuple[int, str]]:
        """The tokens of a span: a single one, or the beginning, inside and end."""
        tokens = self.tokens_of(start, end)
        places = "S" if len(tokens) == 1 else "B" + "I" * (len(tokens) - 2) + "E"
        return list(zip(tokens, places, strict=False))


def features_of(column: str, cell: str, lexicon: Lexicon) -> list[str]:
    if column in _WORD_COLUMNS:
        features = _word_features(cell, abs(_WORD_COLUMNS[column]), lexicon)
    elif not cell:
        features = [""]
    elif column == "listed":
        place, kind, match, entity = cell.split("\t", 3)
        features = [f"{place} {kind}", f"{place} {kind} {match}", *lexicon.concept(entity)]
    elif column == "taught":
        features = [cell, cell.rpartition("\t")[0]]
    elif column in ("listed_around", "taught_around"):
        before, own, after = ("\t".join(part.split("\t")[:2]) for part in cell.split("|")[:3])
        features = [f"<{before}", f">{after}", f"{before}<{own}", f"{own}>{after}"]
    else:
        role, _, head = cell.partition("\t")
        features = [role, head, head[-3:], *(lexicon.word(head) if head else ())]
    return [f"{column}:{feature}" for feature in features]


def _word_features(token: str, distance: int, lexicon: Lexicon) -> list[str]:
    word, shape = token.lower(), _shape(token)
    features = [f"={singular(word)}", f"shape={shape}"]
    if distance < 2 and any(map(str.isalpha, word)):
        features += [f"-{word[-3:]}", *lexicon.word(word)[: 2 if distance else None]]
    if not distance:
        marked = f"<{word[:40]}>"
        features += [f"as={token}", f"length={shape[:2]}{min(len(word), 12)}", marked[:3], marked[-3:]]
        features += [marked[at : at + size] for size in (3, 4) for at in range(len(marked) - size + 1)]
        features += [marked[:5], marked[-5:], marked[-6:]]
    return features
