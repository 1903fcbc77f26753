"""Small cases, on which CP-SAT proves which query of three terms fits best."""

import time
from collections import Counter

import numpy as np
from benchmarks.describe.tasks import Data, f1
from ortools.sat.python import cp_model

import askback
from askback.language.function_words import FUNCTION_WORDS
from askback.language.inflections import lemma
from askback.language.words import tokenize

TERMS, CANDIDATES, MEMBERS, OTHERS = 3, 25, 40, 160


def _best_f1(has: np.ndarray, members: np.ndarray) -> float:
    """The best `x ∘ (y ∘ z)`, for any literals and operators; a repeated literal makes it shorter."""
    literals = np.concatenate([has, ~has], axis=1)
    model = cp_model.CpModel()
    picks = [[model.new_bool_var("") for _ in literals.T] for _ in range(TERMS)]
    for slot in picks:
        model.add_exactly_one(slot)
    outer_is_or, inner_is_or = model.new_bool_var(""), model.new_bool_var("")

    def majority(*inputs):
        output = model.new_bool_var("")
        model.add(sum(inputs) >= 2 * output)
        model.add(sum(inputs) <= 1 + 2 * output)
        return output

    found = hits = 0
    for (*row, member), count in Counter(map(tuple, np.column_stack([literals, members]).tolist())).items():
        x, y, z = (sum(pick for pick, holds in zip(slot, row, strict=True) if holds) for slot in picks)
        hit = majority(x, majority(y, z, inner_is_or), outer_is_or)
        found, hits = found + count * member * hit, hits + count * hit
    # Dinkelbach's method: a ratio is best where nothing beats it.
    best, size, solver = (0, 1), int(members.sum()), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    while True:
        model.maximize(best[1] * found - best[0] * (hits + size))
        assert solver.solve(model) == cp_model.OPTIMAL
        if solver.objective_value <= 0:
            return 2 * best[0] / best[1]
        best = solver.value(found), solver.value(hits) + size


def measure(data: Data, subsets: list[np.ndarray]) -> dict[str, float]:
    """Both get the same few words of the same few documents, and are scored on those documents."""
    results = []
    for members in subsets:
        rows = [
            *np.flatnonzero(members & data.learning)[:MEMBERS],
            *np.flatnonzero(~members & data.learning)[:OTHERS],
        ]
        words = [
            {
                lemma(word)
                for word in tokenize(data.texts[row])
                if word.isalpha() and word not in FUNCTION_WORDS
            }
            for row in rows
        ]
        names, truth = sorted(set().union(*words)), members[rows]
        has = np.array([[name in own for name in names] for own in words])
        has = has[:, np.argsort([-f1(column, truth) for column in has.T], kind="stable")[:CANDIDATES]]
        # Each word stands alone in a filler of function words, so that askback has no other terms.
        texts = [" of the of ".join(f"w{column}" for column in np.flatnonzero(row)) + " the" for row in has]
        start = time.perf_counter()
        ours = askback.label(texts, np.where(truth, 0, -1), terms=TERMS).f1[0]
        middle = time.perf_counter()
        results.append((ours, _best_f1(has, truth), middle - start, time.perf_counter() - middle))
    ours, best, our_seconds, its_seconds = np.array(results).T
    return {
        "askback F1": ours.mean(),
        "CP-SAT F1": best.mean(),
        "share at the optimum": np.mean(ours >= best - 1e-9),
        "askback seconds": np.median(our_seconds),
        "CP-SAT seconds": np.median(its_seconds),
    }
