"""The evidence for a reading. Each feature is a string, and its weight is in data/readings.tsv."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from askback.language.ellipses.conjuncts import Conjunct
from askback.language.ellipses.lexicon import Word, word
from askback.language.ellipses.readings import Cut
from askback.language.ellipses.syntax import Syntax

if TYPE_CHECKING:
    from askback.language.ellipses.table import PhraseTable


class Placed(NamedTuple):
    written: str
    word: Word
    token: int
    tag: str


class Side(NamedTuple):
    """A cut, the words that it leaves to its conjunct, and what speaks for it."""

    cut: Cut
    own: list[Placed]
    features: list[str]


class Evidence:
    def __init__(self, conjuncts: Sequence[Conjunct], syntax: Syntax, table: PhraseTable | None) -> None:
        self.conjuncts, self.syntax, self.table = conjuncts, syntax, table
        self.words = [[self._placed(c, start, end) for start, end in c.words] for c in conjuncts]
        first, last = conjuncts[0], conjuncts[-1]
        self.previous = syntax.token(first.start) - 1
        self.next = syntax.token(last.start + len(last.text) - 1) + 1
        self.lengths = f"{min(len(first.words), 4)} {min(len(last.words), 4)}"
        self.hyphens = f"{conjuncts[-2].suspended:d}{last.text[0] == '-':d}"
        self._closing_share = self._share(self.words[0][-1].word.head_key, closing=True)
        self._opening_share = self._share(self.words[-1][0].word.first_key, closing=False)

    def closing(self, cut: Cut) -> Side:
        """For sharing the end of the last conjunct, from `cut` on."""
        own, shared = self._divide(-1, cut)
        far, near, head = self.words[0][-1], own[-1], self.words[-1][-1]
        a, b, h = far.word, near.word, head.word
        syntax, last = self.syntax, self.conjuncts[-1]
        found = [
            f"hyphens {cut.kind} {self.hyphens}",
            f"shapes {a.shape} {b.shape}",
            f"kinds {a.kind} {b.kind}",
            f"groups {a.group} {b.group}",
            f"tags {far.tag} {near.tag}",
            f"conjoined {syntax.head(near.token) == far.token} {syntax.role(near.token)}",
            *_likeness(a, b),
        ]
        if len(self.words) > 2:
            found += [f"middle {feature}" for feature in _likeness(self.words[-2][-1].word, b)]
        if not shared:
            return Side(cut, own, [f"whole: {feature}" for feature in found])
        s = shared[0].word
        found += [
            f"lengths {self.lengths}",
            f"length {min(len(shared), 4)}",
            f"list {min(len(self.words), 4)} {min(max(map(len, self.words[:-1])), 3)}",
            f"conjunction {last.before} {last.determiner}",
            f"far {a.head}",
            f"far ending {a.ending}",
            f"far kind {a.kind}",
            f"far tag {far.tag}",
            f"far role {syntax.role(far.token)}",
            f"far and head {a.kind} {h.kind}",
            f"far and head tags {far.tag} {head.tag}",
            f"near {b.head}",
            f"near ending {b.ending}",
            f"near and shared {b.kind} {s.kind}",
            f"near and shared tags {near.tag} {shared[0].tag}",
            f"shared {s.first}",
            f"shared group {s.group} {len(shared) > 1}",
            f"three groups {a.group} {b.group} {s.group}",
            f"shared shape {cut.kind} {s.shape}",
            f"head {h.head}",
            f"head ending {h.ending}",
            f"previous {syntax.written(self.previous).lower()}",
            f"next {syntax.tag(self.next)}",
            f"repeats {self._repeats(shared, self.words[:-1])}",
        ]
        if len(self.words) > 2:
            found.append(f"middle kind {self.words[-2][-1].word.kind}")
        if table := self.table:
            keys = _keys(shared)
            found += self._attested(
                [(_keys(words), keys) for words in self.words[:-1]], a.head_key, s.first_key
            )
            found += [
                f"far closes {self._closing_share}",
                f"near closes {self._share(b.head_key, closing=True)}",
                f"shared opens {self._share(s.first_key, closing=False)}",
                *_bond(table, b, s),
            ]
        return Side(cut, own, [f"end: {feature}" for feature in found])

    def opening(self, cut: Cut) -> Side:
        """For sharing the beginning of the first conjunct, up to `cut`."""
        shared, own = self._divide(0, cut)
        near, far = own[0], self.words[-1][0]
        a, b = near.word, far.word
        found = [
            f"hyphens {cut.kind} {self.hyphens}",
            f"shapes {a.shape} {b.shape}",
            f"kinds {a.kind} {b.kind}",
            f"groups {a.group} {b.group}",
            f"tags {near.tag} {far.tag}",
            *_likeness(a, b),
        ]
        if not shared:
            return Side(cut, own, [f"apart: {feature}" for feature in found])
        p, last = shared[-1].word, self.conjuncts[-1]
        found += [
            f"lengths {self.lengths}",
            f"length {min(len(shared), 3)}",
            f"list {min(len(self.words), 4)}",
            f"conjunction {last.before} {last.determiner}",
            f"far {b.first}",
            f"far ending {b.ending}",
            f"far shape {cut.kind} {b.shape}",
            f"far alone {b.kind} {len(last.words) == 1}",
            f"near {a.first}",
            f"near shape {cut.kind} {a.shape}",
            f"shared {p.head}",
            f"shared kind {p.kind}",
            f"far group {b.group}",
            f"near group {a.group}",
            f"three groups {p.group} {a.group} {b.group}",
            f"shared and near {p.kind} {a.kind}",
            f"shared and far {p.kind} {b.kind}",
            f"shared tag {shared[-1].tag}",
            f"shared role {self.syntax.role(shared[-1].token)}",
            f"previous {self.syntax.written(self.previous).lower()}",
            f"next {self.syntax.tag(self.next)}",
            f"repeats {self._repeats(shared, self.words[1:])}",
        ]
        if table := self.table:
            keys = _keys(shared)
            found += self._attested(
                [(keys, _keys(words)) for words in self.words[1:]], p.head_key, b.first_key
            )
            found += [
                f"far opens {self._opening_share}",
                f"near opens {self._share(a.first_key, closing=False)}",
                f"shared closes {self._share(p.head_key, closing=True)}",
                *_bond(table, p, a),
            ]
        return Side(cut, own, [f"beginning: {feature}" for feature in found])

    def balance(self, opening: Side, closing: Side) -> list[str]:
        """Whether the conjuncts that two cuts leave are alike."""
        first, last = opening.own, closing.own
        cuts = f"{opening.cut.kind != 'none':d}{closing.cut.kind != 'none':d}"
        found = [
            f"cuts {opening.cut.kind} {closing.cut.kind}",
            f"lengths {cuts} {min(len(first), 4)} {min(len(last), 4)}",
        ]
        if len(first) == len(last):
            pairs = list(zip(first, last, strict=True))
            found += [
                f"same kinds {cuts} {all(a.word.kind == b.word.kind for a, b in pairs)}",
                f"same tags {cuts} {first[0].tag != '?' and all(a.tag == b.tag for a, b in pairs)}",
            ]
        if len(first) + len(last) < 6:
            found.append(
                f"groups {[own.word.group for own in first]} {[own.word.group for own in last]}".replace(
                    "'", ""
                )
            )
        if len(first) == 1:
            found.append(f"lone first {cuts} {first[0].word.kind}")
        if len(last) == 1:
            found.append(f"lone last {cuts} {last[0].word.kind}")
        if len(self.words) > 2:
            middle = len(self.words[1])
            found.append(f"as long as the middle {cuts} {len(first) == middle} {len(last) == middle}")
        return found

    def _placed(self, conjunct: Conjunct, start: int, end: int) -> Placed:
        token = self.syntax.token(conjunct.start + end - 1)
        written = conjunct.text[start:end]
        return Placed(written, word(written), token, self.syntax.tag(token))

    def _divide(self, place: int, cut: Cut) -> tuple[list[Placed], list[Placed]]:
        conjunct, words = self.conjuncts[place], self.words[place]
        for number, (start, end) in enumerate(conjunct.words):
            if cut.at <= start:
                return words[:number], words[number:]
            if cut.at < end:
                left, right = self._placed(conjunct, start, cut.at), self._placed(conjunct, cut.at, end)
                return [*words[:number], left], [right, *words[number + 1 :]]
        return words, []

    @staticmethod
    def _repeats(shared: list[Placed], others: list[list[Placed]]) -> bool:
        """Whether sharing would say a word twice."""
        return not set(_keys(shared)).isdisjoint(key for words in others for key in _keys(words))

    def _attested(self, gaps: list[tuple[list[int], list[int]]], left: int, right: int) -> list[str]:
        """Whether the corpus has the phrases that sharing would make. Absence tells only of common words."""
        assert self.table
        matches = [self.table.scattered(*gap) for gap in gaps]
        count, before, after = max(matches)
        if not count:
            return [f"unattested {_magnitude(min(self.table.uses(left), self.table.uses(right)))}"]
        return [
            "attested",
            *(f"attested {least} times" for least in (2, 4, 8, 16) if count >= least),
            f"attested words {before} {after}",
            f"attested for all {min(matches)[0] > 0}",
            f"attested share {_magnitude(min(self.table.uses(left), self.table.uses(right)) // count)}",
        ]

    def _share(self, key: int, closing: bool) -> str:
        """How often a word closes or opens its phrase: "lymphoid" hardly ever closes one."""
        if not self.table or (uses := self.table.uses(key)) < 3:
            return "?"
        edges = self.table.closes(key) if closing else self.table.opens(key)
        return f"{int(6 * (edges / uses) ** 0.5)} {'often' if uses > 9 else 'seldom'}"


def _keys(words: list[Placed]) -> list[int]:
    return [key for placed in words for key in placed.word.keys]


def _magnitude(count: int) -> int:
    return min(count.bit_length(), 8)


def _bond(table: PhraseTable, left: Word, right: Word) -> list[str]:
    """How firmly two neighbours hold together. The text at hand may itself be their one use."""
    together = table.count((left.keys[-1], right.keys[0]))
    if together < 2:
        return ["no bond"]
    return [
        f"bond of the left {_magnitude(table.uses(left.head_key) // together)}",
        f"bond of the right {_magnitude(table.uses(right.first_key) // together)}",
    ]


def _likeness(a: Word, b: Word) -> list[str]:
    return [
        f"same word {a.keys[-1] == b.keys[-1]} {a.keys[0] == b.keys[0]}",
        f"same outline {a.outline == b.outline} {a.outline == 'a'}",
        f"same kind {a.kind == b.kind}",
        f"same ending {min(Postfix.similarity(a.head, b.head), 4)}",
        f"same start {min(Prefix.similarity(a.first, b.first), 3)}",
    ]
