"""More terms for a query: from documents that fit it, or from the vocabulary."""

import numpy as np

from askback.language.token_stream import Array
from askback.problems.rank.index import Index, Weights
from askback.problems.rank.pool import Pool
from askback.store import Store

FEEDBACK_TERMS = 30
VOCABULARY_TERMS = 30
SYNONYM_WEIGHT = 0.6
NARROWER_WEIGHT = 0.3


def feedback_terms(index: Index, rows: Array, trust: Array) -> Weights:
    """A relevance model of the documents, each as much as it is trusted. The weights sum to 1."""
    terms, owners, counts = Pool(index, rows).bags
    terms, numbers = np.unique(terms, return_inverse=True)
    weights = np.bincount(numbers, (trust / index.lengths[rows])[owners] * counts) * index.idf[terms]
    best = np.argsort(-weights, kind="stable")[:FEEDBACK_TERMS]
    return dict(zip(terms[best].tolist(), (weights[best] / weights[best].sum()).tolist(), strict=True))


def related_names(store: Store, languages: list[str], text: str) -> dict[str, float] | None:
    """The other names of the concepts in `text`, and their narrower ones. None where there is no vocabulary."""
    from askback.problems.load.links import stored_gazetteer

    gazetteer = store.cached("ranking gazetteer", lambda: stored_gazetteer(store), ignores_sets=True)
    if not gazetteer.ids:
        return None
    matches = (match for code in languages for match in gazetteer.reading(code).find(text))
    ids = [entity for match in matches for entity in match.entities]
    weights: dict[str, float] = {}
    for concept in store.read("ranking.related_names", ids=ids) if ids else ():
        for names, weight in ((concept["names"], SYNONYM_WEIGHT), (concept["narrower"], NARROWER_WEIGHT)):
            weights |= {name: max(weights.get(name, 0), weight) for name in names}
    return weights


def vocabulary_terms(index: Index, names: dict[str, float], query: Weights) -> Weights:
    """The new words of a name share its weight, so that a long name counts no more than a short one."""
    added: Weights = {}
    for name, weight in names.items():
        new = [term for term in index.weights({name: 1}) if term not in query and index.telling[term]]
        added |= {term: max(added.get(term, 0), weight / len(new)) for term in new}
    return dict(sorted(added.items(), key=lambda item: -item[1])[:VOCABULARY_TERMS])
