"""Which words modify which, once passives are active and auxiliaries, adverbs and articles are gone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from askback.language.frames.prepositions import AGENTIVE, GENITIVE
from askback.language.frames.syntax import Tree
from askback.language.languages import ENGLISH

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NOUNS = ("NOUN", "PROPN", "X")
_RELATIVE_PRONOUNS = {
    "en": ("which", "that", "who", "whom"),
    "nl": ("die", "dat", "wie", "welke"),
    "es": ("que", "quien", "quienes", "cual", "cuales"),
    "it": ("che", "cui", "quale", "quali"),
}
# Spanish treebanks call the auxiliary of a passive a plain one.
_SPANISH_PASSIVE = "ser"


class Link(NamedTuple):
    """`head` and `modifier` are token numbers. A subject heads its verb, and a verb its object."""

    head: int
    modifier: int
    role: Literal["modifier", "subject", "object", "complement"]
    preposition: str = ""


def find_links(doc: Doc) -> list[Link]:
    return links_of(Tree(doc))


def links_of(tree: Tree) -> list[Link]:
    found: list[Link] = []
    for token, word_class in enumerate(tree.classes):
        if word_class == "VERB" and tree.roles[token] not in ("compound", "preposition", "auxiliary"):
            found += _verb_phrase(tree, token)
        elif not tree.children[token]:
            continue
        elif word_class == "AUX":
            found += _copula(tree, token)
        else:
            found += _noun_phrase(tree, token)
    # Taggers call "polluted" an adjective as often as a verb.
    found += [
        Link(link.modifier, link.head, "object")
        for link in found
        if link.role == "modifier"
        and tree.classes[link.modifier] == "ADJ"
        and tree.is_past_participle(link.modifier)
    ]
    return [link for link in dict.fromkeys(found) if link.head != link.modifier]


def other_readings(tree: Tree) -> Iterator[Link]:
    """Parsers hang the adjective of "urinary tract infection" on the last noun, whichever it belongs to."""
    for token, role in enumerate(tree.roles[:-1]):
        noun = token + 1
        in_row = tree.roles[noun] == "compound" and tree.classes[noun] in _NOUNS and tree.heads[token] > noun
        if role == "adjective" and tree.classes[token] == "ADJ" and in_row:
            yield Link(noun, token, "modifier")


def _noun_phrase(tree: Tree, noun: int) -> Iterator[Link]:
    for child in tree.children[noun]:
        role = tree.roles[child]
        if role in ("compound", "nominal", "possessor", "adjective") and not tree.case(child):
            head = _nearest_head(tree, child, noun)
            yield from (Link(head, member, "modifier") for member in tree.conjoined(child))
        elif role == "participant" and child < noun:  # insulin-resistant
            yield Link(noun, child, "modifier")
        elif role == "copula" and (case := tree.case(noun)):  # the cat is in the garden
            yield from (Link(subject, noun, "complement", case) for subject in _surface_subjects(tree, noun))
        elif role == "copula":
            yield from (Link(subject, noun, "modifier") for subject in _surface_subjects(tree, noun))
        else:
            for preposition, member in _governed(tree, child):
                if preposition == GENITIVE[tree.language]:
                    yield Link(noun, member, "modifier")
                else:
                    yield Link(noun, member, "complement", preposition)


def _nearest_head(tree: Tree, modifier: int, noun: int) -> int:
    """Parsers leave a row of nouns flat, and most rows branch to the left: [[air pollution] control]."""
    if modifier > noun or tree.classes[modifier] not in _NOUNS or tree.roles[modifier] == "possessor":
        return noun
    following = modifier + 1 + (tree.words[modifier + 1] == "-")
    if following >= noun or tree.classes[following] not in _NOUNS:
        return noun
    if modifier in tree.name_ends or (tree.children[modifier] and tree.heads[following] != noun):
        return noun
    return following if tree.roles[following] in ("compound", "nominal") else noun


def _governed(tree: Tree, child: int) -> list[tuple[str, int]]:
    """The preposition and the nouns of a prepositional phrase, whichever of them is its head."""
    role = tree.roles[child]
    if role in ("oblique", "agent", "nominal"):
        case = tree.case(child)
        return [(case, member) for member in tree.conjoined(child)] if case else []
    if role == "preposition" or (role == "object" and tree.classes[child] == "ADP"):
        return [
            (tree.words[preposition], member)
            for first in tree.conjoined(child)
            for preposition in (first, *tree.below(first, "preposition"))
            for member in tree.all_below(preposition, "governed")
        ]
    return []


def _verb_phrase(tree: Tree, verb: int) -> Iterator[Link]:
    passive = _is_passive(tree, verb)
    for subject in _surface_subjects(tree, verb):
        yield Link(verb, subject, "object") if passive else Link(subject, verb, "subject")
    for member in _objects(tree, verb):
        # Spanish treebanks call the agent of a passive an object.
        if passive and tree.case(member) == AGENTIVE[tree.language]:
            yield Link(_referent(tree, member), verb, "subject")
        elif tree.case(member) not in ("", "a"):
            yield Link(verb, _referent(tree, member), "complement", tree.case(member))
        else:
            yield Link(verb, _referent(tree, member), "object")
    for child in tree.children[verb]:
        role = tree.roles[child]
        if role in ("participant", "compound") and child < verb:
            # drug-induced, but insulin-secreting
            if tree.roles[verb] == "adjective" or tree.words[child + 1] == "-":
                yield Link(child, verb, "subject") if passive else Link(verb, child, "object")
        elif role == "predicate":
            yield from (Link(verb, member, "complement") for member in tree.conjoined(child))
        for preposition, member in _governed(tree, child):
            is_agent = role == "agent" or (passive and preposition == AGENTIVE[tree.language])
            if is_agent and tree.classes[member] != "VERB":
                yield Link(_referent(tree, member), verb, "subject")
            else:
                yield Link(verb, _referent(tree, member), "complement", preposition)


def _copula(tree: Tree, verb: int) -> Iterator[Link]:
    """ "The air is dirty" says what "dirty air" says."""
    for subject in _surface_subjects(tree, verb):
        for member in tree.all_below(verb, "predicate"):
            yield Link(subject, member, "modifier")
        for child in tree.children[verb]:
            for preposition, member in _governed(tree, child) if child > verb else ():
                yield Link(subject, member, "complement", preposition)


def _objects(tree: Tree, verb: int) -> list[int]:
    own = [member for member in tree.all_below(verb, "object") if tree.classes[member] != "ADP"]
    if own or verb + 2 not in tree.below(verb, "conjunct"):
        return own
    return tree.all_below(verb + 2, "object")  # binds and activates the receptor


def _is_passive(tree: Tree, verb: int) -> bool:
    while True:
        roles = {tree.roles[child] for child in tree.children[verb]}
        if "passive" in roles or "patient" in roles:
            return True
        if "agent" in roles or _has_spanish_passive(tree, verb):
            return True
        if "subject" in roles or "auxiliary" in roles or not tree.is_past_participle(verb):
            return False
        if tree.roles[verb] != "conjunct":
            return tree.roles[verb] in ("adjective", "clause", "predicate", "adverbial", "nominal")
        if "object" in roles:
            return False
        verb = tree.heads[verb]


def _has_spanish_passive(tree: Tree, verb: int) -> bool:
    auxiliaries = (tree.lemmas[child] for child in tree.below(verb, "auxiliary"))
    return tree.language == "es" and _SPANISH_PASSIVE in auxiliaries and tree.is_past_participle(verb)


def _surface_subjects(tree: Tree, verb: int) -> list[int]:
    """What stands as the verb's subject, or would if the clause were written out."""
    while not (own := tree.all_below(verb, "subject") + tree.all_below(verb, "patient")):
        head, role = tree.heads[verb], tree.roles[verb]
        if role in ("adjective", "clause", "relative", "nominal") and tree.classes[head] != "VERB":
            return [head]
        if role == "control" and (objects := tree.all_below(head, "object")):
            return objects
        if role not in ("conjunct", "control", "adverbial", "predicate") or head == verb:
            return []
        verb = head
    return [_referent(tree, subject) for subject in own]


def _referent(tree: Tree, token: int) -> int:
    """The noun that a relative pronoun stands for. Any other word stands for itself."""
    if tree.words[token] not in _RELATIVE_PRONOUNS[tree.language]:
        return token
    verb = tree.heads[token] if tree.roles[token] != "governed" else tree.heads[tree.heads[token]]
    relative = ("relative",) if tree.language == ENGLISH else ("relative", "clause")
    return tree.heads[verb] if tree.roles[verb] in relative else token
