"""What a sentence says of the entities in it.

Each mention fills a role in the frame of a verb or of a noun of action: its agent, its patient, or the object
of a preposition. Passives become active. Two mentions in one frame are related by its verb.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from askback.language.entities.mention import Mention
from askback.language.relations.tree import Tree

AGENT, PATIENT = "agent", "patient"
_DIRECT = 0.9
_BY_PREPOSITION = 0.75
# What is left of the confidence for each noun on the way to the verb, as in "a dose of aspirin".
_PER_NOUN = 0.75
_HEDGED = 0.6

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
    "have do show use include follow study examine investigate evaluate assess compare".split()
)
_NEGATIONS = frozenset("not n't never no neither nor cannot".split())
_FAILURES = frozenset("fail unable unlikely refuse".split())
_HEDGES = frozenset("may might could whether if possibly perhaps probably potentially".split())
_PARTICIPLE = re.compile(
    r"(?: ?\([^()]{1,20}\)|\))?(?:[-‐‑]([a-z]{3,}(?:ed|ing))| (induced|mediated|evoked)) (?:[a-z]+ )?", re.I
)
_NO_MODIFIER = frozenset(["ADP", "CCONJ", "VERB", "AUX", "DET", "SCONJ", "PART"])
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


def statements(tree: Tree, text: str, mentions: Sequence[Mention]) -> Iterator[Statement]:
    """`mentions` are in the order of the text."""
    heads = [tree.head_of(tree.tokens(mention.start, mention.end)) for mention in mentions]
    named = set(heads)
    frames: dict[int, dict[str, list[_Filler]]] = defaultdict(lambda: defaultdict(list))
    for mention, head in zip(mentions, heads, strict=True):
        for token, filler in _phrases(tree, mention, head, named):
            for governor, role in _roles(tree, token):
                frames[governor][role].append(filler)
            if tree.lemmas[token] in _VERB_OF and not filler.nouns:
                break
    for governor, roles in frames.items():
        if len(roles) > 1:
            yield from _of_frame(tree, governor, roles)
    yield from _of_participles(tree, text, mentions)


def _phrases(tree: Tree, mention: Mention, token: int, named: set[int]) -> Iterator[tuple[int, _Filler]]:
    """The tokens that speak for a mention: its own, the first of its list, and nouns like "dose of"."""
    nouns, negated = 0, False
    while True:
        negated = negated or _has_negation(tree, token)
        yield token, _Filler(mention, nouns, negated)
        dep, head = tree.deps[token], tree.heads[token]
        if dep not in ("conj", "appos"):
            if dep == "pobj" and tree.words[head] in ("of", "with", "to"):
                head = tree.heads[head]
            elif dep not in ("compound", "nmod", "amod", "poss"):
                return
            if head == token or tree.lemmas[head] not in _TRANSPARENT or nouns == 2:
                return
            nouns += 1
        elif tree.pos[head] == "VERB" or (dep == "appos" and tree.lemmas[head] in _VERB_OF and head in named):
            return
        token = head


def _roles(tree: Tree, token: int) -> Iterator[tuple[int, str]]:
    dep, head = tree.deps[token], tree.heads[token]
    if dep in ("nsubj", "nsubjpass"):
        yield from _subject_roles(tree, head)
    elif dep == "dobj":
        yield head, PATIENT
        if tree.deps[head] == "conj" and tree.heads[head] >= head - 2:  # "binds and inhibits X"
            yield tree.heads[head], PATIENT
    elif dep == "attr" and tree.words[head] != "being":
        yield head, PATIENT
    elif dep == "pobj":
        yield _prepositional_role(tree, head)
    elif dep == "appos" and _is_doer(tree.lemmas[head]):
        yield head, AGENT
    elif dep == "compound" and _is_doer(tree.lemmas[head]):
        yield head, PATIENT
    for child in tree.children.get(token, ()):
        if tree.deps[child] == "relcl":
            subject = tree.child(child, "nsubj", "nsubjpass")
            if subject is not None and tree.words[subject] in ("which", "that", "who"):
                yield from _subject_roles(tree, child)
        elif tree.deps[child] == "acl" and tree.child(child, "aux", "mark") is None:
            yield child, AGENT if tree.words[child].endswith("ing") else PATIENT
        elif tree.deps[child] == "appos" and _is_doer(tree.lemmas[child]):
            yield child, AGENT


def _is_doer(noun: str) -> bool:
    return noun in _VERB_OF and noun.endswith(("or", "er", "cause"))


def _subject_roles(tree: Tree, verb: int, passive: bool = False) -> Iterator[tuple[int, str]]:
    """A subject serves the verbs that follow without one: "X was shown to bind Y and inhibit Z"."""
    passive = tree.child(verb, "auxpass", "nsubjpass") is not None or (
        passive and tree.child(verb, "dobj") is None
    )
    yield verb, PATIENT if passive else AGENT
    for child in tree.children.get(verb, ()):
        dep = tree.deps[child]
        if dep == "attr" and _is_doer(tree.lemmas[child]):
            yield child, AGENT
        elif (
            dep in ("conj", "acomp") or (dep == "xcomp" and tree.child(verb, "dobj") is None)
        ) and tree.child(child, "nsubj", "nsubjpass") is None:
            yield from _subject_roles(tree, child, passive and dep == "conj")


def _prepositional_role(tree: Tree, preposition: int) -> tuple[int, str]:
    word, governor = tree.lemmas[preposition], tree.heads[preposition]
    if tree.deps[preposition] == "agent":
        return governor, AGENT
    if tree.pos[governor] not in ("NOUN", "PROPN"):
        return governor, word
    # The parser often hangs the `by` of "inhibition of X by Y" on X.
    above = tree.heads[tree.heads[governor]]
    if word != "of" and tree.words[tree.heads[governor]] == "of" and tree.lemmas[above] in _VERB_OF:
        governor = above
    verb = _VERB_OF.get(tree.lemmas[governor])
    if verb == "affect":
        return governor, {"of": AGENT, "on": PATIENT}.get(word, word)
    if verb in _MUTUAL:
        return governor, {"of": AGENT}.get(word, word)
    if verb == "treat":
        return governor, {"of": PATIENT, "with": AGENT}.get(word, word)
    return governor, {"of": PATIENT, "by": AGENT}.get(word, word) if verb else word


def _has_negation(tree: Tree, token: int) -> bool:
    return any(
        tree.words[child] in _NEGATIONS for child in tree.children.get(token, ()) if _negates(tree, child)
    )


def _negates(tree: Tree, token: int) -> bool:
    """Not so the `not` of "not only", nor that of "X but not Y" for X."""
    following = tree.words[token + 1 : token + 2]
    return following != ["only"] and not (tree.heads[token] < token and tree.words[token - 1] == "but")


def _mood(tree: Tree, governor: int) -> tuple[bool, bool]:
    """Whether a frame is negated, and whether it is hedged."""
    negated = hedged = False
    token = governor
    while True:
        negated ^= _has_negation(tree, token) or (token != governor and tree.lemmas[token] in _FAILURES)
        hedged = hedged or any(tree.words[child] in _HEDGES for child in tree.children.get(token, ()))
        is_noun_object = tree.deps[token] == "dobj" and tree.lemmas[tree.heads[token]] in ("have", "show")
        if tree.deps[token] not in ("xcomp", "acomp", "attr") and not is_noun_object:
            return negated, hedged
        token = tree.heads[token]


def _of_frame(tree: Tree, governor: int, roles: dict[str, list[_Filler]]) -> Iterator[Statement]:
    lemma = tree.lemmas[governor]
    is_noun = tree.pos[governor] in ("NOUN", "PROPN")
    verb = _VERB_OF.get(lemma) if is_noun else lemma
    if not verb or not verb.isalpha():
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
        for subject, object in product(subjects, objects):
            nouns = subject.nouns + object.nouns
            if subject.mention.entity != object.mention.entity and not (nouns and verb == "be"):
                yield Statement(
                    subject.mention,
                    predicate,
                    object.mention,
                    negated or _is_denied(tree, subject) or _is_denied(tree, object),
                    confidence * _PER_NOUN**nouns * (_HEDGED if hedged else 1),
                    tree.sentence_of(governor),
                    "path" if nouns else "frame",
                )


def _is_denied(tree: Tree, filler: _Filler) -> bool:
    first = tree.tokens(filler.mention.start, filler.mention.end)[0]
    return filler.negated or (first > 0 and tree.words[first - 1] in ("not", "no"))


def _of_participles(tree: Tree, text: str, mentions: Sequence[Mention]) -> Iterator[Statement]:
    """ "Aspirin-induced asthma" is read from the characters, since the parser seldom gets it right."""
    for first, second in pairwise(mentions):
        between = _PARTICIPLE.fullmatch(text, first.end, second.start)
        if not between or first.entity == second.entity:
            continue
        participle = (between[1] or between[2]).lower()
        before = tree.tokens(second.start, second.end)[0] - 1
        if participle in _PARTICIPLES and (
            tree.words[before].endswith(participle) or tree.pos[before] not in _NO_MODIFIER
        ):
            subject, object = (second, first) if participle.endswith("ing") else (first, second)
            sentence = tree.sentence_of(before)
            yield Statement(subject, _PARTICIPLES[participle], object, False, _DIRECT, sentence, "frame")
