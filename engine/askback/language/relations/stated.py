"""What a sentence says of the entities in it.

Each mention fills a role in the frame of a verb or of a noun of action: its agent, its patient, or the object
of a preposition. Two mentions in one frame are related by its verb. A mention may reach the frame along a path
of nouns, as in "a dose of aspirin".
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from askback.language.entities.mention import Mention
from askback.language.frames.links import Link, links_of
from askback.language.relations.tree import Tree

AGENT, PATIENT = "agent", "patient"
_DIRECT = 0.9
_BY_PREPOSITION = 0.75
# What is left of the confidence for each noun on the way to the verb, as in "a dose of aspirin".
_PER_NOUN = 0.75
_MOST_NOUNS = 2
_HEDGED = 0.6
# In a longer list, pairs would grow without bound and mean little.
_MOST_FILLERS = 20

# Nouns that stand for what they are said of.
_TRANSPARENT = frozenset(
    "administration application use usage intake ingestion injection infusion consumption exposure therapy "
    "treatment pretreatment supplementation dose dosage overdose amount level concentration addition presence "
    "risk incidence rate occurrence onset development case episode sign symptom form type kind number severity "
    "expression activity production secretion release synthesis formation growth progression infection".split()
)
_VERB_OF = dict(
    pair.split(":")
    for pair in "inhibition:inhibit inhibitor:inhibit induction:induce inducer:induce activation:activate "
    "activator:activate stimulation:stimulate suppression:suppress regulation:regulate regulator:regulate "
    "reduction:reduce prevention:prevent treatment:treat cause:cause production:produce producer:produce "
    "modulation:modulate enhancement:enhance attenuation:attenuate potentiation:potentiate blockade:block "
    "degradation:degrade reversal:reverse acquisition:acquire purchase:purchase effect:affect influence:affect "
    "impact:affect association:associate interaction:interact correlation:correlate".split()
)
_DOERS = frozenset(noun for noun in _VERB_OF if noun.endswith(("or", "er", "cause")))
# In "treatment of patients with asthma", the asthma is no remedy.
_SUFFERERS = frozenset("patient child people person adult infant woman man subject individual".split())
_MUTUAL = frozenset(["associate", "interact", "correlate"])
# Verbs whose preposition is part of their meaning. After others it mostly tells a place or a manner.
_PHRASAL = frozenset(
    "associate_with correlate_with interact_with relate_to link_to link_with attribute_to lead_to result_in "
    "result_from contribute_to bind_to protect_against protect_from depend_on suffer_from treat_with infect_with "
    "consist_of belong_to derive_from isolate_from respond_to involve_in implicate_in convert_to convert_into "
    "act_on occur_after occur_follow develop_after develop_follow locate_in base_in bear_in live_in work_for "
    "work_at work_with merge_with invest_in compete_with use_for express_in find_in meet_with move_to".split()
)
_LIGHT_VERBS = frozenset(
    "have do show use include follow study examine investigate evaluate assess compare type".split()
)
_HAVING = frozenset(["have", "show", "exert"])
_FAILURES = frozenset("fail unable unlikely refuse".split())
_PARTICIPLE = re.compile(
    r"(?: ?\([^()]{1,20}\)|\))?(?:[-‐‑]([a-z]{3,}(?:ed|ing))| (induced|mediated|evoked)) (?:[a-z]+ )?", re.I
)
_PARTICIPLES = dict(
    pair.split(":")
    for pair in "induced:induce caused:cause evoked:evoke provoked:provoke elicited:elicit mediated:mediate "
    "triggered:trigger stimulated:stimulate activated:activate treated:treat produced:produce owned:own "
    "associated:associate_with related:relate_to linked:link_to inducing:induce causing:cause producing:produce "
    "binding:bind lowering:lower containing:contain expressing:express degrading:degrade".split()
)


class Statement(NamedTuple):
    subject: Mention
    predicate: str
    object: Mention
    negated: bool
    confidence: float
    sentence: int
    source: str


class _Filler(NamedTuple):
    mention: Mention
    nouns: int  # between the mention and the frame
    negated: bool


def statements(tree: Tree, mentions: Sequence[Mention]) -> Iterator[Statement]:
    """`mentions` are in the order of the text."""
    links = links_of(tree)
    fillers = _fillers(tree, links, mentions)
    frames: dict[int, dict[str, list[_Filler]]] = defaultdict(lambda: defaultdict(list))
    for governor, role, token in _roles(tree, links):
        if token in fillers:
            frames[governor][role] += fillers[token]
    for governor, roles in frames.items():
        if len(roles) > 1:
            yield from _of_frame(tree, governor, roles)
    yield from _of_participles(tree, mentions)


def _fillers(tree: Tree, links: list[Link], mentions: Sequence[Mention]) -> dict[int, list[_Filler]]:
    """The mentions that each token speaks for: its own, its examples, and those that it is a dose of."""
    carriers: dict[int, list[int]] = defaultdict(list)
    for head, modifier, role, preposition in links:
        is_attribute = role == "modifier" and tree.roles[modifier] != "predicate"
        is_carrier = tree.lemmas[head] in _TRANSPARENT and tree.classes[head] != "VERB"
        if is_carrier and (is_attribute or preposition in ("with", "to")):
            carriers[modifier].append(head)
    fillers: dict[int, list[_Filler]] = defaultdict(list)
    for mention in mentions:
        tokens = tree.tokens(mention.start, mention.end)
        head = tree.head_of(tokens)
        if len(tokens) == 1 and tree.lemmas[head] in _TRANSPARENT and tree.children[head]:
            continue  # a vocabulary may list "administration", but it is what is administered that acts
        reached = {head: tokens[0] in tree.negated}
        if tree.roles[head] == "apposition" and tree.words[tokens[0] - 1] != "(":
            reached[tree.heads[head]] = False
        for nouns in range(_MOST_NOUNS + 1):
            reached = {token: negated or token in tree.negated for token, negated in reached.items()}
            for token, negated in reached.items():
                fillers[token].append(_Filler(mention, nouns, negated))
            reached = {
                noun: negated for token, negated in reached.items() for noun in carriers.get(token, ())
            }
    return fillers


def _roles(tree: Tree, links: list[Link]) -> Iterator[tuple[int, str, int]]:
    """Each frame's verb or noun, a role, and the token that fills it."""
    actions = {
        verb: noun for verb, noun, role, _ in links if role == "object" and tree.lemmas[noun] in _VERB_OF
    }
    for head, modifier, role, preposition in links:
        if role == "subject":
            has_effect = modifier in actions and tree.lemmas[modifier] in _HAVING
            yield actions[modifier] if has_effect else modifier, AGENT, head
        elif head in actions and preposition in ("by", "on") and actions[head] < modifier:
            # The parser often hangs these on the verb before their noun.
            yield from filter(None, [_role_by_noun(tree, actions[head], modifier, preposition)])
        elif role == "object":
            yield head, PATIENT, modifier
        elif tree.classes[head] == "VERB":
            yield head, preposition, modifier
        elif tree.roles[modifier] == "predicate":
            if tree.lemmas[modifier] in _DOERS:
                yield modifier, AGENT, head
            elif tree.classes[modifier] in ("NOUN", "PROPN"):
                yield from ((tree.heads[modifier], AGENT, head), (tree.heads[modifier], PATIENT, modifier))
        elif found := _role_by_noun(tree, head, modifier, preposition):
            yield found
    for token, label in enumerate(tree.roles):
        if label == "apposition":  # "aspirin, an inhibitor of X"; "the X inhibitor aspirin"
            for doer, named in ((token, tree.heads[token]), (tree.heads[token], token)):
                if tree.lemmas[doer] in _DOERS:
                    yield doer, AGENT, named


def _role_by_noun(tree: Tree, noun: int, modifier: int, preposition: str) -> tuple[int, str, int] | None:
    # The parser often hangs the `by` of "inhibition of X by Y" on X.
    if preposition and tree.lemmas[noun] not in _VERB_OF and tree.words[tree.heads[noun]] == "of":
        noun = tree.heads[tree.heads[noun]]
    if not (verb := _VERB_OF.get(tree.lemmas[noun])):
        return None
    if verb == "affect" or verb in _MUTUAL:
        roles = {"": AGENT, "on": PATIENT}
    elif verb == "treat":
        is_remedy = modifier > noun and tree.lemmas[modifier] not in _SUFFERERS
        roles = {"": PATIENT, "with": AGENT, "by": AGENT} if is_remedy else {}
    else:
        roles = {"": PATIENT, "by": AGENT}
    return noun, roles.get(preposition, preposition if verb in _MUTUAL else ""), modifier


def _mood(tree: Tree, governor: int) -> tuple[bool, bool]:
    """Whether a frame is negated, and whether it is hedged, there or above: "failed to", "has no effect"."""
    negated = hedged = False
    token = governor
    while True:
        negated ^= token in tree.negated or (token != governor and tree.lemmas[token] in _FAILURES)
        hedged = hedged or token in tree.hedged
        role, head = tree.roles[token], tree.heads[token]
        is_had = role == "object" and tree.lemmas[head] in _HAVING
        # "did not bind or inhibit"
        shares_auxiliary = role == "conjunct" and head == token - 2 and tree.words[token - 1] == "or"
        if role not in ("control", "predicate") and not is_had and not shares_auxiliary:
            return negated, hedged
        token = head


def _of_frame(tree: Tree, governor: int, roles: dict[str, list[_Filler]]) -> Iterator[Statement]:
    lemma = tree.lemmas[governor]
    verb = _VERB_OF.get(lemma) if tree.classes[governor] in ("NOUN", "PROPN") else lemma
    if tree.classes[governor] == "ADJ" or not verb or not verb.isalpha():
        return
    agents, patients = roles.get(AGENT, []), roles.get(PATIENT, [])
    pairings = []
    if verb not in _LIGHT_VERBS:
        pairings.append((agents, "is_a" if verb == "be" else verb, patients, _DIRECT))
    for role, fillers in roles.items():
        if (predicate := f"{verb}_{role}") in _PHRASAL:
            pairings.append((patients or agents, predicate, fillers, _BY_PREPOSITION))
    negated, hedged = _mood(tree, governor)
    for subjects, predicate, objects, confidence in pairings:
        for subject, object in product(subjects[:_MOST_FILLERS], objects[:_MOST_FILLERS]):
            nouns = subject.nouns + object.nouns
            if subject.mention.entity != object.mention.entity and not (nouns and verb == "be"):
                yield Statement(
                    subject.mention,
                    predicate,
                    object.mention,
                    negated or subject.negated or object.negated,
                    confidence * _PER_NOUN**nouns * (_HEDGED if hedged else 1),
                    tree.sentence_of(governor),
                    "path" if nouns else "frame",
                )


def _of_participles(tree: Tree, mentions: Sequence[Mention]) -> Iterator[Statement]:
    """Reads "aspirin-induced asthma" from the characters, since the parser seldom gets it right."""
    for first, second in pairwise(mentions):
        tokens = tree.tokens(first.end - 1, second.start + 1)
        if not 0 < len(tokens) <= 9 or not any(
            word.endswith(("ed", "ing")) for word in tree.words[tokens.start : tokens.stop]
        ):
            continue  # spaCy is slow to give the characters
        written = tree.doc[tokens.start : tokens.stop]
        between = _PARTICIPLE.fullmatch(
            written.text, first.end - written.start_char, second.start - written.start_char
        )
        if not between or first.entity == second.entity:
            continue
        participle = (between[1] or between[2]).lower()
        before = tree.tokens(second.start, second.end)[0] - 1
        if participle in _PARTICIPLES and (
            tree.words[before].endswith(participle) or tree.classes[before] == "ADJ"
        ):
            subject, object = (second, first) if participle.endswith("ing") else (first, second)
            sentence = tree.sentence_of(before)
            yield Statement(subject, _PARTICIPLES[participle], object, False, _DIRECT, sentence, "frame")
