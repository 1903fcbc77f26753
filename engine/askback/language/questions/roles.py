"""Semantic roles: who does what to whom, whatever the verb, the voice or the noun that says so."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from askback.language.frames.links import links_of
from askback.language.frames.syntax import Tree
from askback.language.questions.lexicon import Sense, action_sense, doer_sense, listed_verb, verb_sense

AGENT, PATIENT = "agent", "patient"
_OPPOSITE = {AGENT: PATIENT, PATIENT: AGENT}
_DENIALS = ("no", "neither", "never", "not", "n't")


class Event(NamedTuple):
    """`roles` gives the head tokens of the agent, the patient, and the object of each preposition."""

    frame: str
    token: int
    roles: dict[str, list[int]]
    negated: bool


def events(tree: Tree) -> list[Event]:
    found: dict[tuple[int, str], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for token, sense, role, filler in _fillers(tree):
        found[token, sense.frame][_OPPOSITE.get(role, role) if sense.converse else role].append(filler)
    return [
        Event(frame, token, dict(roles), _is_denied(tree, token)) for (token, frame), roles in found.items()
    ]


def _is_denied(tree: Tree, verb: int) -> bool:
    """Its auxiliaries and adverbs stand just before a verb."""
    return any(word in _DENIALS for word in tree.words[max(verb - 2, 0) : verb])


def _fillers(tree: Tree) -> Iterator[tuple[int, Sense, str, int]]:
    links = links_of(tree)
    phrasal = {
        head: (preposition, sense)
        for head, _, _, preposition in links
        if preposition
        and tree.words[head + 1 : head + 2] == [preposition]
        and (sense := listed_verb(f"{tree.lemmas[head]} {preposition}"))
    }

    def sense_of(verb: int) -> Sense:
        return phrasal[verb][1] if verb in phrasal else verb_sense(tree.lemmas[verb])

    for head, modifier, role, preposition in links:
        if role == "subject":
            yield modifier, sense_of(modifier), AGENT, head
        elif role == "object":
            yield head, sense_of(head), AGENT if head in phrasal else PATIENT, modifier
        elif tree.classes[head] == "VERB":
            is_own = head in phrasal and phrasal[head][0] == preposition
            yield head, sense_of(head), PATIENT if is_own else preposition, modifier
        elif tree.roles[modifier] == "predicate":
            yield from _named_doers(tree, head, modifier)
        else:
            yield from _of_noun(tree, head, modifier, preposition)
    for token, label in enumerate(tree.roles):
        if label in ("apposition", "compound"):
            yield from _named_doers(tree, token, tree.heads[token], both_ways=label == "apposition")


def _named_doers(
    tree: Tree, first: int, second: int, both_ways: bool = True
) -> Iterator[tuple[int, Sense, str, int]]:
    """ "Google, the buyer", "the buyer was Google", "founder Larry Page"."""
    for noun, named in ((first, second), (second, first))[: 1 + both_ways]:
        if tree.classes[noun] == "NOUN" and (sense := doer_sense(tree.words[noun])):
            yield noun, sense, AGENT, named


def _of_noun(tree: Tree, noun: int, modifier: int, preposition: str) -> Iterator[tuple[int, Sense, str, int]]:
    if tree.classes[modifier] == "ADJ":
        return
    above = tree.heads[noun]
    if preposition and tree.words[above] == "of" and action_sense(tree.words[tree.heads[above]]):
        noun = tree.heads[above]  # the parser hangs the `by` of "purchase of X by Y" on X
    if sense := doer_sense(tree.words[noun]):
        yield noun, sense, PATIENT if preposition in ("", "for") else preposition, modifier
    elif sense := action_sense(tree.words[noun]):
        has_object = any(tree.words[child] == "of" for child in tree.children[noun])
        acts = preposition == "by" or (tree.roles[modifier] == "possessor" and has_object)
        yield noun, sense, AGENT if acts else preposition or PATIENT, modifier
