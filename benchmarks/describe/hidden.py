"""Hides a query, shows its hits in one half, and asks for it back."""

import random
from collections import Counter, defaultdict
from itertools import pairwise, product

import numpy as np
from benchmarks.describe.tasks import Data
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.tree import DecisionTreeClassifier
from tqdm import tqdm

from askback.language.function_words import FUNCTION_WORDS
from askback.language.inflections import lemma
from askback.language.words import tokenize

STOP_WORDS = ENGLISH_STOP_WORDS | FUNCTION_WORDS
# A tree is a term, or (operator, left, right).
OPERATORS = {"AND": lambda a, b: a & b, "OR": lambda a, b: a | b, "AND NOT": lambda a, b: a & ~b}


def common_terms(data: Data) -> dict[str, np.ndarray]:
    """Words and pairs of words in 0.5% to 25% of the documents."""
    rows: dict[tuple, set[int]] = defaultdict(set)
    spellings: dict[tuple, Counter] = defaultdict(Counter)
    for row, record in enumerate(data.records):
        for words in map(tokenize, (record["title"], record["text"])):
            for term in (*zip(words), *pairwise(words)):
                rows[key := tuple(map(lemma, term))].add(row)
                spellings[key][term] += 1
    terms = {}
    for key, holders in rows.items():
        if 0.005 <= len(holders) / len(data.ids) <= 0.25:
            [(words, _)] = spellings[key].most_common(1)
            if all(word.isalpha() and len(word) > 1 and word not in STOP_WORDS for word in words):
                terms[" ".join(words)] = np.isin(np.arange(len(data.ids)), list(holders))
    return terms


def _random_tree(terms: list[str], rng: random.Random):
    if len(terms) == 1:
        return terms[0]
    cut = rng.randrange(1, len(terms))
    return rng.choice(list(OPERATORS)), _random_tree(terms[:cut], rng), _random_tree(terms[cut:], rng)


def _hits(tree, terms: dict[str, np.ndarray], deleted: str = "") -> np.ndarray | None:
    if isinstance(tree, str):
        return None if tree == deleted else terms[tree]
    left, right = (_hits(side, terms, deleted) for side in tree[1:])
    if left is None:
        return ~right if tree[0] == "AND NOT" else right
    return left if right is None else OPERATORS[tree[0]](left, right)


def hidden_queries(terms: dict[str, np.ndarray], count: int, strict: bool, by_frequency: bool, seed: int):
    """Deleting any term changes 3% of the hits. Where `strict`, so does a term that matches nothing.

    Without `strict`, `x OR (a AND b)` passes although `a AND b` may have no hit in the learning half.
    Terms drawn `by_frequency` give deeper trees; drawn evenly, most are rare, and mostly ORed.
    """
    rng, names = random.Random(seed), sorted(terms)
    chances = np.cumsum([terms[name].sum() if by_frequency else 1 for name in names]).tolist()
    for number in range(count):
        while True:
            chosen = rng.choices(names, cum_weights=chances, k=3 + number % 6)
            hits = _hits(tree := _random_tree(chosen, rng), terms)
            if len(set(chosen)) < len(chosen) or not 100 <= hits.sum() <= len(hits) / 5:
                continue
            own = {name: terms[name] for name in chosen}
            variants = [_hits(tree, own, name) for name in chosen]
            variants += [_hits(tree, own | {name: np.zeros_like(hits)}) for name in chosen]
            changes = [variant != hits for variant in variants]
            if all(
                change.sum() >= 0.03 * hits.sum() for change in changes[: None if strict else len(chosen)]
            ):
                yield chosen, hits, changes
                break


def measure(data: Data, count: int, seed: int) -> dict[tuple[str, str], dict[str, float]]:
    terms = common_terms(data)
    matrix = csr_matrix(np.array(list(terms.values())).T, dtype=np.float32)
    seen = matrix[data.learning].tocsc()
    shares = {}
    for strict, by_frequency in product((True, False), repeat=2):
        tally = Counter()
        for hidden, hits, changes in tqdm(
            hidden_queries(terms, count, strict, by_frequency, seed),
            "hidden queries",
            count,
            leave=False,
            disable=None,
        ):
            found = data.describe(hits)
            same = found.f1 == 1 and (data.unseen_hits(found.query) == hits[~data.learning]).all()
            tally["recovered"] += same and len(found.terms) <= len(hidden)
            tally["fitted exactly"] += found.f1 == 1
            tally["every term shows in the learning half"] += all(
                change[data.learning].any() or not change.any() for change in changes
            )
            tree = DecisionTreeClassifier(max_leaf_nodes=11, random_state=0).fit(seen, hits[data.learning])
            tally["same hits from a decision tree of ten splits"] += (tree.predict(matrix) == hits).all()
        reading = "deleted or blank" if strict else "deleted", "by frequency" if by_frequency else "evenly"
        shares[reading] = {name: number / count for name, number in tally.items()}
    return shares
