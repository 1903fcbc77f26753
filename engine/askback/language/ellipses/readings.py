"""The ways to read a coordination: how much of its beginning, and of its end, all conjuncts share.

Sharing is high attachment, and sharing nothing is low attachment.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from askback.language.ellipses.conjuncts import Conjunct
from askback.language.ellipses.lexicon import COMBINING_FORMS, GREEK, word
from askback_grammar.emsee.tree import GLUE, Expression, Sum, join, product

MAX_CUTS = 30  # of one conjunct: every pair of cuts is a reading

_HYPHEN = re.compile(r"(?<=\S)[-‐‑](?=.)")
_INDEX = re.compile(
    rf"(?<=[A-Za-z.])(?:\d+[A-Za-z]?|{GREEK})(?!\w)|(?<=[a-z\d])[A-Za-z](?!\w)(?<![a-z]{{2}})"
)
_BARE_INDEX = re.compile(rf"-?(?:\d+[A-Za-z]?|{GREEK}|[A-Za-z])(?!\w)")
_FORM = re.compile(rf"(?:{COMBINING_FORMS})", re.IGNORECASE)
_LONGEST_FORM = re.compile(
    rf"(?:{'|'.join(sorted(COMBINING_FORMS.split('|'), key=len, reverse=True))})(?=[a-z]{{3}})", re.IGNORECASE
)
_CORRELATIVE = re.compile(r"\b(?:both|either|neither)\s+(?:the\s+)?$|^(?:both|either|neither)\s+(?:the\s+)?")


class Cut(NamedTuple):
    """A place in the first or last conjunct where the shared words end or begin."""

    at: int
    kind: str  # none, space, hyphen or inside (a word)


def opening_cuts(conjuncts: Sequence[Conjunct]) -> list[Cut]:
    first, second = conjuncts[:2]
    cuts = [
        Cut(0, "none"),
        *(Cut(start, "space") for start, _ in first.words[1:] if first.text[start - 2] != "-"),
    ]
    cuts += [Cut(hyphen.end(), "hyphen") for hyphen in _HYPHEN.finditer(first.text)]
    if _BARE_INDEX.match(second.text):
        cuts += [Cut(index.start(), "inside") for index in _INDEX.finditer(first.text)]
    return [cut for cut in cuts[:MAX_CUTS] if _balanced(first.text[: cut.at])]


def closing_cuts(conjuncts: Sequence[Conjunct]) -> list[Cut]:
    previous, last = conjuncts[-2:]
    cuts = [Cut(len(last.text), "none"), *(Cut(end, "space") for _, end in last.words[:-1])]
    cuts += [Cut(hyphen.start(), "hyphen") for hyphen in _HYPHEN.finditer(last.text)]
    if previous.suspended or _FORM.fullmatch(previous.text, previous.words[-1][0]):
        cuts += [Cut(form.end(), "inside") for form in [_LONGEST_FORM.match(last.text)] if form]
    return [cut for cut in cuts[:MAX_CUTS] if _balanced(last.text[cut.at :])]


def _balanced(text: str) -> bool:
    return text.count("(") == text.count(")")


class Reading(NamedTuple):
    conjuncts: Sequence[Conjunct]
    opening: Cut
    closing: Cut
    margin: float = 0.0  # log odds against sharing nothing

    @property
    def elliptical(self) -> bool:
        return self.opening.kind != "none" or self.closing.kind != "none"

    def expression(self) -> Expression:
        return product(*self.parts())

    def parts(self) -> tuple[str, Sum, str]:
        """The shared beginning, the alternatives, and the shared end."""
        first, last = self.conjuncts[0], self.conjuncts[-1]
        beginning = _CORRELATIVE.sub("", first.text[: self.opening.at]).strip()
        end = (
            last.text[self.closing.at :].strip() + "-" * last.suspended if self.closing.kind != "none" else ""
        )
        own = [conjunct.text for conjunct in self.conjuncts]
        own[0], own[-1] = _CORRELATIVE.sub("", first.text[self.opening.at :]), last.text[: self.closing.at]
        self._complete_neighbours(own)
        if self.opening.kind in ("hyphen", "inside"):
            own[1:] = [text.removeprefix("-") or text for text in own[1:]]
        if self.closing.kind == "hyphen":
            own, end = self._hyphenated(own, end)
        elif self.closing.kind != "inside":
            dangling = [c.suspended and (c is not last or not end) for c in self.conjuncts]
            own = [text + "-" * hyphen for text, hyphen in zip(own, dangling, strict=True)]
        return beginning, Sum(tuple(self._spaced(beginning, text, end) for text in own)), end

    def _hyphenated(self, own: list[str], end: str) -> tuple[list[str], str]:
        """The hyphen goes with the alternatives, where it reads best: `(B- ⊕ T-) * cell`."""
        wanting = [conjunct.suspended for conjunct in self.conjuncts[:-1]]
        joined, _, rest = end.partition(" ")
        if (
            any(wanting)
            and not wanting[0]
            and rest
            and word(own[0]).kind in ("adjective", "participle", "ed")
        ):
            # "basal, PMA- and RA-inducible expression" says nothing of "basal-inducible".
            return [text + joined * wants for text, wants in zip(own, [*wanting, True], strict=True)], rest
        return [text + end[0] for text in own], end[1:]

    def _complete_neighbours(self, own: list[str]) -> None:
        """A list within the list: the `-4` of "IL-2, -4 and TNF genes" takes after the conjunct before it."""
        for place in range(1, len(own)):
            stem, hyphen, _ = own[place - 1].rpartition("-")
            if self.opening.kind == "none" and own[place].startswith("-") and stem and hyphen:
                own[place] = stem + own[place]

    def _spaced(self, beginning: str, own: str, end: str) -> str:
        """Marked where it would not join its neighbours as the cuts say."""
        if beginning:
            spaced = join(beginning, own) != beginning + own or own[0].isspace()
            if self.opening.kind == "space" and not spaced:
                own = " " + own
            elif self.opening.kind != "space" and spaced and not own[0].isspace():
                own = GLUE + own
        if end:
            spaced = join(own, end) != own + end
            if self.closing.kind == "space" and not spaced and not own.endswith("-"):
                own += " "
            elif self.closing.kind == "inside" and spaced:
                own += GLUE
        return own
