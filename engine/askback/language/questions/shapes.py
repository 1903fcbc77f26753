"""Questions that a graph can answer: lists, counts, and those that take two steps.

They are read from their words alone, since parsers take the verb of "which drugs cause rashes" for a noun.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from askback.language.questions.lexicon import Sense, doer_sense
from askback.language.questions.question import STOP_WORDS

# The sense of a verb, with its preposition if it has one, where it names a relation.
Verbs = Callable[[str], Sense | None]

_BE = ("is", "are", "was", "were", "be", "been")
_AUXILIARIES = ("do", "does", "did", "can", "could", "may", "might", "will", "has", "have", "had")
_FILLER = re.compile(r"\b(?:(?:known|reported|thought|shown|said) to|also|commonly|often) ", re.I)
_OPENING = re.compile(
    r"(?:(?P<count>how many)|(?P<order>list|name|show(?: me)?|give(?: me)?)(?: all)?(?: the)?|which|what|whom?) ",
    re.I,
)
_DOCUMENTS = re.compile(
    r"(?:(?P<count>how many)|which|what|list(?: all)?(?: the)?) "
    r"(?:papers|documents|articles|abstracts|studies|records|texts|publications|stories|reports)"
    r"(?: (?:are there|do we have|(?:are )?in (?:the|this) corpus))?(?: that| which)?"
    r"(?: (?:mention(?:ing|ed)?|discuss(?:ing)?|contain(?:ing)?|name|refer to|talk about|(?:are )?(?:about|on)) (?P<name>.+))?",
    re.I,
)
_OF = re.compile(
    r"(?:(?:is|are|was|were) )?(?:the )?(?:known )?((?:side |adverse )?\w+) (?:of|for) (.+)", re.I
)
_LONGEST_KIND, _LONGEST_NAME = 3, 8


@dataclass(frozen=True)
class Step:
    """The things of a `kind` that are the agents, or else the patients, of `frame` with `other`."""

    kind: str
    frame: str
    are_agents: bool
    other: "str | Step"


@dataclass(frozen=True)
class Shape:
    step: Step
    counts: bool
    wants_many: bool


@dataclass(frozen=True)
class Mentioning:
    """The documents that mention `name` or, without one, all."""

    name: str | None
    counts: bool


def mentioning(question: str) -> Mentioning | None:
    found = _DOCUMENTS.fullmatch(question.rstrip("?.! "))
    return (
        Mentioning(found["name"], bool(found["count"]))
        if found and (found["name"] or found["count"])
        else None
    )


def shapes(question: str, verbs: Verbs) -> Iterator[Shape]:
    """Each way to read it. Only the graph can tell which names exist."""
    text = _FILLER.sub("", question.rstrip("?.! "))
    if (opening := _OPENING.match(text)) and len(text.split()) <= 25:
        rest = text[opening.end() :]
        for step in (*_by_noun(rest, verbs, 1), *_steps(rest.split(), verbs, 1)):
            noun = step.kind or (found[1] if (found := _OF.fullmatch(rest)) else "")
            is_plural = noun.endswith(("s", "ia", "people")) and not noun.endswith(("ss", "us", "is"))
            yield Shape(step, bool(opening["count"]), bool(opening["count"] or opening["order"] or is_plural))


def _by_noun(text: str, verbs: Verbs, depth: int) -> Iterator[Step]:
    """ "the inhibitors of X", "the side effects of X"."""
    if found := _OF.fullmatch(text):
        noun = found[1].lower()
        is_effect = noun.removesuffix("s").endswith(" effect")
        sense = Sense("cause", converse=True) if is_effect else doer_sense(noun)
        if sense and verbs(sense.frame):
            yield from (
                Step("", sense.frame, not sense.converse, it)
                for it in _things(found[2].split(), verbs, depth)
            )


def _steps(words: list[str], verbs: Verbs, depth: int) -> Iterator[Step]:
    """A kind, which may be missing, and a clause about it."""
    for length in range(min(_LONGEST_KIND, len(words) - 2) + 1):
        kind, clause = words[:length], words[length:]
        if kind and kind[-1].lower() in STOP_WORDS:
            break
        is_relative = clause[0] in ("that", "which", "who")
        for sense, are_agents, other in _clauses(clause[is_relative:], verbs, is_relative):
            for thing in _things(other, verbs, depth):
                yield Step(" ".join(kind), sense.frame, are_agents != sense.converse, thing)


def _clauses(words: list[str], verbs: Verbs, is_relative: bool) -> Iterator[tuple[Sense, bool, list[str]]]:
    start = next((i for i, word in enumerate(words) if word not in (*_BE, *_AUXILIARIES)), len(words))
    is_passive, rest = any(word in _BE for word in words[:start]), words[start:]
    if len(rest) < 2:
        return
    if sense := verbs(" ".join(rest[:2])):  # are associated with X
        yield sense, True, rest[2:]
    elif sense := verbs(rest[0]):
        if rest[1] == "by":  # are caused by X
            yield sense, False, rest[2:]
        elif rest[0] == "used" and rest[1] == "to" and (purpose := verbs(" ".join(rest[2:3]))):
            yield purpose, True, rest[3:]
        elif not is_passive:  # cause X
            yield sense, True, rest[1:]
    if start or is_relative:
        if sense := verbs(" ".join(rest[-2:])):  # is X associated with
            yield sense, False, rest[:-2]
        elif rest[-1] == "by" and (sense := verbs(rest[-2])):  # is X caused by
            yield sense, True, rest[:-2]
        elif sense := verbs(rest[-1]):  # does X cause
            yield sense, False, rest[:-1]


def _things(words: list[str], verbs: Verbs, depth: int) -> Iterator[str | Step]:
    words = words[1:] if words[:1] in (["the"], ["a"], ["an"]) else words
    if 0 < len(words) <= _LONGEST_NAME:
        yield " ".join(words)
    if depth:
        yield from _by_noun(" ".join(words), verbs, depth - 1)
        yield from (step for step in _steps(words, verbs, depth - 1) if step.kind)
