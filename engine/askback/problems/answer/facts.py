"""Entities by their names, and the relations that they have."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from askback.language.entities.mention import unlisted_id
from askback.language.frames.keys import head_key
from askback.language.gazetteer import singular_key
from askback.language.questions.lexicon import Sense, listed_verb, verb_sense
from askback.language.words import name_key
from askback.problems.analyze.status import Pending
from askback.problems.answer.results import Evidence
from askback.problems.answer.trace import Trace
from askback.problems.answer.validation import predicates
from askback.problems.rank import retrieve
from askback.store import Store

_MOST_PASSED_OVER = 2000
IN_MEMORY = 15  # documents for each step
_MUTUAL = ("associate_with", "interact_with", "marry")
# Everyday words for the kinds that MeSH and spaCy give.
_KINDS = {
    "chemical": "drug medication medicine compound substance agent molecule",
    "disease": "illness disorder condition symptom complication effect event reaction",
    "organism": "species microbe pathogen",
    "person": "people",
    "org": "company organization organisation firm institution",
}


class Fact(NamedTuple):
    """What one document says of a `known` entity and of another, the possible answer."""

    known: str
    id: str
    name: str
    confidence: float
    evidence: list[Evidence]


def vocabulary_entities(store: Store, name: str) -> list[str]:
    def by_key() -> dict[str, list[str]]:
        found = defaultdict(list)
        entities = store.value("entities.vocabulary_names")
        for id, own, _ in entities:
            found[singular_key(own)].append(id)
        named = set(found)
        for id, _, synonyms in entities:
            for key in set(map(singular_key, synonyms or ())) - named:
                found[key].append(id)
        return dict(found)

    return store.cached("entities by name", by_key, ignores_sets=True).get(singular_key(name), [])


def entities_named(store: Store, name: str) -> list[str]:
    """With the id that the name would get in memory."""
    rows = store.read("entities.named", keys=[name_key(name)], ids=[name])
    found = [*vocabulary_entities(store, name), *(row["id"] for row in rows)]
    return list(dict.fromkeys([*(found or _named_without_key(store, name)), unlisted_id(name)]))


def _named_without_key(store: Store, name: str) -> list[str]:
    """Entities that users wrote with their own Cypher."""
    named = store.cached(
        "entities without keys", lambda: store.value("answers.without_keys"), ignores_sets=True
    )
    return [id for id, own in named if own.casefold() == name.casefold()]


def known_verb(trace: Trace, words: str) -> Sense | None:
    """A verb of the shipped frames, or a predicate of the graph."""
    if not words.replace(" ", "").replace("_", "").isalpha():
        return None
    own = trace.store.cached("frames", lambda: set(map(verb_sense, predicates(trace))), ignores_sets=True)
    return listed_verb(words) or (sense if (sense := verb_sense(words)) in own else None)


def _directions(names: Collection[str], frame: str, are_agents: bool) -> tuple[list[str], list[str]]:
    """The predicates that lead from the answers to what is known, and those that lead the other way."""
    senses = {name: sense for name in sorted(names) if (sense := verb_sense(name)).frame == frame}
    inward = [name for name, sense in senses.items() if frame in _MUTUAL or sense.converse != are_agents]
    return inward, [name for name in senses if frame in _MUTUAL or name not in inward]


def stored_facts(trace: Trace, ids: Collection[str], frame: str, are_agents: bool) -> list[Fact]:
    inward, outward = _directions(predicates(trace), frame, are_agents)
    rows = (
        trace.read("answers.step", ids=list(ids), inward=inward, outward=outward) if inward + outward else []
    )
    return [
        Fact(
            row["known"],
            row["id"],
            row["name"],
            row["confidence"],
            _evidence(row["document"], row["sentences"]),
        )
        for row in rows
    ]


def _evidence(document: str | None, sentences: list[str] | str) -> list[Evidence]:
    texts = [sentences] if isinstance(sentences, str) else sentences
    return [Evidence(document, text) for text in texts] or [Evidence(document, None)]


def read_facts(
    store: Store,
    names: Mapping[str, str],
    words: Mapping[str, float],
    frame: str,
    are_agents: bool,
    within: Collection[str] | None,
) -> list[Fact]:
    """From the best few documents that are not analysed. `names` has the known entities by their ids."""
    from askback.problems.analyze.in_memory import analyses, is_few

    due = Pending(store, entities=True)
    if within is None and due.done < len(due):  # too many to list
        best = [id for id, _ in retrieve(store, words, IN_MEMORY + min(due.done, _MOST_PASSED_OVER))]
        ids = sorted(due.among(best), key=best.index)[:IN_MEMORY]
    else:
        ids = [
            id for id, _ in retrieve(store, words, IN_MEMORY, due if within is None else due.among(within))
        ]
    while not is_few(store, ids):
        ids.pop()
    found = []
    for analysis in analyses(store, ids, "relations"):
        name_of = analysis.entity_names()
        inward, outward = _directions({claim.predicate for claim in analysis.relations}, frame, are_agents)
        for claim in (claim for claim in analysis.relations if not claim.negated):
            for known, other, way in (
                (claim.object, claim.subject, inward),
                (claim.subject, claim.object, outward),
            ):
                if known in names and claim.predicate in way:
                    evidence = _evidence(analysis.id, list(claim.evidence))
                    found.append(Fact(known, other, name_of[other], claim.confidence, evidence))
    return found


def of_kind(trace: Trace, ids: Collection[str], kind: str) -> set[str] | None:
    """Those of that kind, or below that concept. None where the graph knows no such kind."""
    store, noun = trace.store, head_key(kind.split()[-1])
    known = store.cached("entity kinds", lambda: store.value("answers.kinds"), ignores_sets=True)
    meant = {noun, *(head_key(name) for name, words in _KINDS.items() if noun in head_key(words).split())}
    kinds = [name for name in known if head_key(name) in meant]
    # "Which antibiotics" and "which heart diseases" name concepts, but "which chemicals" is wider than any.
    broader = vocabulary_entities(store, kind) if " " in kind or not kinds else []
    if not kinds and not broader:
        return None
    return set(
        trace.read("answers.of_kind", ids=list(ids), kinds=[] if broader else kinds, broader=broader)[0][
            "ids"
        ]
    )
