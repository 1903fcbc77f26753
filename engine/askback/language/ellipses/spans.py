"""Where the coordinated noun phrases of a parsed text begin and end.

The parser's own brackets are often wrong in technical prose, so they are evidence and no more.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from askback.language.ellipses.conjuncts import CONJUNCTION
from askback.language.ellipses.lexicon import Word, is_content, word
from askback.language.ellipses.syntax import Syntax
from askback.language.ellipses.weights import score

# A place where the phrase may begin or end, and what speaks for it.
Edge = tuple[int, list[str]]

MAX_WORDS = 14  # on either side of the conjunction
LEAST_NOMINAL = -1.5  # log odds

_CONJUNCTION = re.compile(rf"[ \n-](?=[aonbvrAO])(?P<word>{CONJUNCTION}|And|Or)(?=\s|-\w)")
_WORD = re.compile(r"(?:\([^()]{1,30}\)|[^\s()])+")
_ARTICLES = ("a", "an", "the")
_MODIFIERS = frozenset("up down over under one two three four five six seven eight nine ten i".split())


def conjunctions(syntax: Syntax) -> Iterator["Conjunction"]:
    return (Conjunction(syntax, *found.span("word")) for found in _CONJUNCTION.finditer(syntax.text))


def _best(edges: list[Edge]) -> int:
    return edges[0][0] if len(edges) == 1 else max(edges, key=lambda edge: score("spans", edge[1]))[0]


class Conjunction:
    def __init__(self, syntax: Syntax, start: int, end: int) -> None:
        self.syntax, self.start, self.end = syntax, start, end
        self.token = syntax.token(start)
        self.comma = syntax.written(self.token - 1) == ","
        self.left, self.right = self.token - 1 - self.comma, syntax.token(end - 1) + 1
        self.governor = syntax.head(self.token)
        self.left_word, self.right_word = word(syntax.written(self.left)), word(syntax.written(self.right))

    def span(self) -> tuple[int, int] | None:
        """The likeliest noun phrase around it, unless it hardly joins nouns."""
        if score("spans", self.features) < LEAST_NOMINAL:
            return None
        starts, ends = self.starts(), self.ends()
        if not starts or not ends:
            return None
        end = _best(ends)
        if end == self.syntax.end(self.right) and self.right_word.group == "index":
            # "A, C and E" need the word before them.
            starts = [start for start in starts if self._word_at(start[0]).group != "index"] or starts
        return _best(starts), end

    def _word_at(self, offset: int) -> Word:
        return word(self.syntax.written(self.syntax.token(offset)))

    def confirmation(self, start: int, end: int) -> list[str]:
        """For a span's being one phrase, and not the end of one and the start of the next."""
        syntax = self.syntax
        first, last = syntax.token(start), syntax.token(end - 1)
        before, after = syntax.written(first - 1).lower(), syntax.written(last + 1).lower()
        roots = [token for token in range(first, last + 1) if not first <= syntax.head(token) <= last]
        return [
            *self.features,
            f"before {before}",
            f"after {after}",
            f"between {syntax.tag(first - 1)[:2]} {syntax.tag(last + 1)[:2]} {before == after}",
            f"after tag {syntax.tag(last + 1)}",
            f"first tag {syntax.tag(first)}",
            f"last tag {syntax.tag(last)}",
            f"left and last {syntax.tag(self.left)} {syntax.tag(last)}",
            f"left role {syntax.role(self.left)}",
            f"last role {syntax.role(last)}",
            f"roles {syntax.role(self.left)} {syntax.role(last)}",
            f"roots {min(len(roots), 3)}",
            f"governor within {first <= self.governor <= last}",
            f"groups {self.left_word.group} {self.right_word.group}",
            f"tokens {min(self.token - first, 4)} {min(last - self.token, 4)}",
        ]

    @cached_property
    def features(self) -> list[str]:
        """For its joining nouns or their modifiers, rather than verbs, clauses or longer phrases."""
        syntax, left, right = self.syntax, self.left, self.right
        reach = min(self.token - self.governor, 8)
        return [
            f"nominal: conjunction {syntax.text[self.start : self.end].lower()} {self.comma}",
            f"nominal: governor {syntax.tag(self.governor)} {self.comma}",
            f"nominal: reach {reach} {self.comma}",
            f"nominal: left {syntax.tag(left)}",
            f"nominal: right {syntax.tag(right)}",
            f"nominal: right role {syntax.role(right)}",
            f"nominal: right word {self.right_word.head}",
            f"nominal: then {syntax.tag(right)[:2]} {syntax.tag(right + 1)}",
            f"nominal: kinds {self.left_word.kind} {self.right_word.kind}",
            f"nominal: hyphen {syntax.written(left).endswith('-') or syntax.written(right).startswith('-')}",
        ]

    def starts(self) -> list[Edge]:
        syntax, edges, commas, length = self.syntax, list[Edge](), 0, 0
        window = max(0, self.start - 12 * MAX_WORDS)
        words = list(_WORD.finditer(syntax.text, window, self.start))[bool(window) :][-MAX_WORDS:]
        for place in reversed(range(len(words))):
            found = words[place]
            if found[0] == "-":
                continue
            if not _is_inner(found[0]) or _ends_sentence(found[0], syntax.text, found.end()):
                break
            if syntax.text.startswith(("(", ")"), found.end()):
                break
            if edges and found[0].endswith(","):
                commas, length = commas + 1, 0
            length += 1
            token, first = syntax.token(found.start()), word(found[0].rstrip(","))
            before = words[place - 1][0].lower() if place else ""
            listed = before.endswith(",")
            previous = word(words[place - 1][0].rstrip(",")) if place else first
            outside = "," if listed else before if not _is_inner(before) else syntax.tag(token - 1)
            inside = token <= syntax.head(token - 1 - listed) < self.token + 5
            features = [
                f"start: length {min(length, 5)} {min(commas, 2)}",
                f"start: commas {min(commas, 2)} {self.comma}",
                f"start: word {first.first}",
                f"start: after {outside}",
                f"start: after word {previous.head}",
                f"start: kinds {listed or previous.kind} {first.kind}",
                f"start: groups {listed or previous.group} {first.group} {self.right_word.group}",
                f"start: first of indexes {first.group == 'index' == self.right_word.group} {listed}",
                f"start: tag {syntax.tag(token)} {length == 1}",
                f"start: role {syntax.role(token)}",
                f"start: after role {syntax.role(token - 1 - listed)} {inside} {listed}",
                f"start: governor {token <= self.governor}",
                f"start: as right {first.first == self.right_word.first} {first.kind == self.right_word.kind}",
                f"start: list goes on {listed and previous.kind == self.left_word.kind} {listed}",
                f"start: hyphen {found[0][0] == '-'} {before.endswith(('-', '-,'))}",
            ]
            if found[0][0] not in "([" and before != "-":
                edges.append((found.start() + (found[0][0] in '"“'), features))
            if syntax.text.endswith(("(", ")"), 0, found.start()):
                break
        return edges

    def ends(self) -> list[Edge]:
        syntax, edges = self.syntax, list[Edge]()
        for place, found in enumerate(_WORD.finditer(syntax.text, self.end, self.end + 12 * MAX_WORDS)):
            if syntax.text[found.start() - 1] in "()" or syntax.text.startswith("(", found.end()):
                break
            if (not place and found[0] in _ARTICLES) or _is_initial(found[0], syntax.text, found.end()):
                continue
            written = found[0].rstrip(',.;:?!"”]')
            if not written or not _is_inner(written):
                break
            end = found.start() + len(written)
            token, last = syntax.token(end - 1), word(written)
            following = syntax.written(token + 1)
            features = [
                f"end: length {min(len(edges), 5)}",
                f"end: word {last.head}",
                f"end: kinds {last.kind} {word(following).kind}",
                f"end: tags {syntax.tag(token)} {syntax.tag(token + 1)}",
                f"end: before {following.lower()}",
                f"end: role {syntax.role(token)} {syntax.head(token) > token}",
                f"end: before role {syntax.role(token + 1)}",
                f"end: as left {last.head == self.left_word.head} {last.kind == self.left_word.kind}",
            ]
            edges.append((end, features))
            if written != found[0]:
                break
        return edges


def _is_inner(written: str) -> bool:
    """Whether a word can stand within a noun phrase. In capitals, "NO" and "A" are names."""
    plain = written.rstrip(",").lower()
    return is_content(plain) or plain in _MODIFIERS or written.isupper()


def _ends_sentence(written: str, text: str, end: int) -> bool:
    stopped = written.endswith((".", ";", ":", "?", "!")) or text.startswith("\n\n", end)
    return stopped and not _is_initial(written, text, end)


def _is_initial(written: str, text: str, end: int) -> bool:
    """The "E." of "E. coli"."""
    return written[1:] == "." and written[0].isupper() and text[end + 1 : end + 2].islower()
