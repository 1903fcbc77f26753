"""Learn the weights of `ask` from SQuAD 1.1's tuning articles. The others are never read for their questions.

python scripts/train_answers.py [--db DB] [--check]

It writes engine/askback/language/questions/data/*.tsv. With --check it writes only the sentence rankers,
and scores the extractor on a quarter of the tuning articles that it has not learned from.
"""

import argparse
import gc
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression
from spacy.tokens import Doc
from tqdm import tqdm

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from answers import answer_f1, article, squad
from common import loaded

from askback.language import questions
from askback.language.parsing import load_model
from askback.language.questions.extraction import Choices, choices, pooled, scored
from askback.language.questions.need import Need
from askback.language.questions.network import OUTPUT, Features, Network, matrix_of, network
from askback.language.questions.patterns import answer_patterns
from askback.language.questions.question import Question
from askback.language.questions.sentences import Sentence, entity_features, word_features
from askback.problems.answer.asking import need_of
from askback.problems.answer.from_text import CANDIDATES, best_sentences, confidence_features
from askback.problems.answer.retrieval import best_documents, pool_of
from askback.problems.answer.trace import Trace
from askback.problems.answer.validation import supports

DATA = Path(questions.__file__).parent / "data"
CREDIT = """\
# Weights in hundredths, written by scripts/train_answers.py. Learned from 16 articles of SQuAD 1.1's dev set, by
# Rajpurkar, Zhang, Lopyrev and Liang (2016), their crowd workers and Wikipedia's authors.
# That data and this file are under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/
"""
NETWORKS, HIDDEN, EPOCHS = 3, 16, 8


class Case(NamedTuple):
    """One question. A choice sums the rows of `features` that its row of `parts` marks."""

    features: csr_array
    parts: csr_array
    gains: np.ndarray


def vocabulary(groups: Sequence[Sequence[Features]], least: int) -> dict[str, int]:
    counts = Counter(name for group in groups for name in {n for item in group for n, v in item.items() if v})
    return {name: row for row, name in enumerate(sorted(n for n, count in counts.items() if count >= least))}


def case(
    features: Sequence[Features], parts: Sequence[Sequence[int]], gains: Sequence[float], rows: dict
) -> Case:
    places = np.array(parts)
    starts = np.arange(len(parts) + 1) * places.shape[1]
    marks = csr_array((np.ones(places.size, np.float32), places.ravel(), starts), (len(parts), len(features)))
    matrix = matrix_of(features, rows)
    matrix.eliminate_zeros()
    return Case(matrix, marks, np.array(gains, np.float32))


def fitted(cases: Sequence[Case], rows: dict, hidden: int, seed: int, rate: float, decay: float) -> Network:
    """Adam on the log of the expected gain, with dropout where there are hidden units. Late weights are averaged."""
    random = np.random.default_rng(seed)
    weights = (random.normal(0, 0.03, (len(rows), 1 + hidden)) * bool(hidden)).astype(np.float32)
    output = np.resize(np.float32([0.5, -0.5]), hidden)
    mean, variance, average = (np.zeros_like(weights) for _ in range(3))
    step = averaged = 0
    for epoch in tqdm(range(EPOCHS), "Fitting"):
        for batch in np.array_split(random.permutation(len(cases)), len(cases) // 16):
            features = vstack([cases[i].features for i in batch], format="csr")
            kept = np.float32(random.random((len(rows), 1)) > 0.15) / np.float32(0.85) if hidden else 1
            sums = np.split(
                features @ (weights * kept), np.cumsum([cases[i].features.shape[0] for i in batch])
            )
            slopes = [_slopes(cases[i], own, output) for i, own in zip(batch, sums, strict=False)]
            gradient = (features.T @ np.vstack(slopes)) * kept / len(batch) + decay * weights
            step += 1
            mean += 0.1 * (gradient - mean)
            variance += 0.002 * (gradient**2 - variance)
            weights -= rate * mean / (np.sqrt(variance / (1 - 0.998**step)) + 1e-3)
            if epoch >= EPOCHS // 2:
                averaged += 1
                average += (weights - average) / averaged
    return Network(rows, average, output)


def _slopes(case: Case, part_sums: np.ndarray, output: np.ndarray) -> np.ndarray:
    sums = case.parts @ part_sums
    scores = sums[:, 0] + np.maximum(sums[:, 1:], 0) @ output
    shares = np.exp(scores - scores.max()) + 1e-20
    wanted = shares * case.gains
    slope = (shares / shares.sum() - wanted / wanted.sum())[:, None]
    return case.parts.T @ np.hstack([slope, slope * (sums[:, 1:] > 0) * output])


def joined(networks: Sequence[Network]) -> Network:
    """Their mean, as one network."""
    linear = np.mean([each.weights[:, :1] for each in networks], axis=0)
    weights = np.hstack([linear, *(each.weights[:, 1:] for each in networks)])
    return Network(
        networks[0].rows, weights, np.concatenate([each.output for each in networks]) / len(networks)
    )


def write(name: str, model: Network) -> None:
    table = {OUTPUT: model.output} | {
        feature: model.weights[row]
        for feature, row in model.rows.items()
        if abs(model.weights[row]).max() >= 0.015
    }
    lines = (
        f"{feature}\t{' '.join(str(round(100 * w)) for w in row.tolist())}\n"
        for feature, row in table.items()
    )
    (DATA / f"{name}.tsv").write_text(CREDIT + "".join(lines), "utf-8")
    network.cache_clear()


@cache
def parsed(text: str) -> Doc:
    return load_model()(text)


def parsed_pool(trace: Trace, need: Need, within: list[str] | None = None) -> list[Sentence]:
    pool = pool_of(need, best_documents(trace, need, within))
    for sentence in pool:
        sentence.doc = parsed(sentence.text)
    return pool


def offer(trace: Trace, need: Need, pool: list[Sentence]) -> tuple[dict[Sentence, Features], Choices]:
    patterns = answer_patterns(need.question, {})
    sentences = best_sentences(trace, need, pool, patterns)
    return sentences, choices(need, sentences, patterns)


def train_rankers(asked: list[dict], needs: list[Need], pools: list[list[Sentence]]) -> None:
    plain, typed, gains = [], [], []
    for gold, need, pool in zip(asked, needs, pools, strict=True):
        right = [s.source.id == gold["doc"] and any(a in s.text for a in gold["answers"]) for s in pool]
        if any(right):
            plain.append(word_features(need, pool))
            typed.append([own | entity_features(need, s.doc) for s, own in zip(pool, plain[-1], strict=True)])
            gains.append(right)
    for name, groups in (("skimming", plain), ("sentences", typed)):
        rows = vocabulary(groups, 10)
        cases = [
            case(g, [[i] for i in range(len(g))], own, rows) for g, own in zip(groups, gains, strict=True)
        ]
        write(name, fitted(cases, rows, 0, 0, 0.05, 1e-3))


def span_cases(asked: Sequence[dict], offered: Sequence[Choices], rows: dict) -> Iterator[tuple[str, Case]]:
    """Each with its article. A question teaches nothing where no span comes near its answer."""
    for gold, found in zip(asked, offered, strict=True):
        gains = [
            answer_f1(s.text, gold["answers"]) ** 4 if s.sentence.source.id == gold["doc"] else 0
            for s in found.spans
        ]
        if max(gains, default=0) > 0.05:
            yield article(gold["doc"]), case(found.features, found.parts, gains, rows)


def train_confidence(examples: Sequence[tuple[Features, float]]) -> Network:
    """Each example counts as right by its F1, and as wrong by the rest."""
    rows = vocabulary([[features] for features, _ in examples], 1)
    matrix = matrix_of([features for features, _ in examples], rows)
    f1 = np.array([f1 for _, f1 in examples])
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(vstack([matrix, matrix]), [1] * len(f1) + [0] * len(f1), sample_weight=np.r_[f1, 1 - f1])
    return Network(rows, model.coef_.T, np.zeros(0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    gc.disable()  # it would walk through millions of features again and again
    asked = squad("squad1", tuning=True)
    with loaded(arguments.db, "qa/squad1") as corpus:
        trace = Trace(corpus.store)
        docs = load_model().pipe(" ".join(gold["question"].split()) for gold in asked)
        needs = [need_of(corpus.store, Question(doc)) for doc in docs]
        pools = [parsed_pool(trace, need) for need in tqdm(needs, "Retrieving")]
        train_rankers(asked, needs, pools)
        offers = [
            offer(trace, need, pool) for need, pool in zip(tqdm(needs, "Finding spans"), pools, strict=True)
        ]
        rows = vocabulary([found.features for _, found in offers], 60)
        cases = list(span_cases(asked, [found for _, found in offers], rows))
        fit = partial(fitted, rows=rows, hidden=HIDDEN, rate=0.004, decay=2e-3)
        # Confidence is learned where the extractor is new to the article, also with that article taken away.
        checking = sorted({article(gold["doc"]) for gold in asked})[::4]
        seen = [row for row, gold in enumerate(asked) if article(gold["doc"]) not in checking]
        extractor = fit([each for name, each in cases if name not in checking], seed=0)
        ids, examples, scores = [document.id for document in corpus.documents()], [], []
        for row in sorted(set(range(len(asked))) - set(seen)):
            gold, need, tries = asked[row], needs[row], [offers[row]]
            if row % 3 == 0:
                others = [id for id in ids if article(id) != article(gold["doc"])]
                tries.append(offer(trace, need, parsed_pool(trace, need, others)))
            for attempt, (sentences, found) in enumerate(tries):
                best = pooled(scored(found, extractor), CANDIDATES)
                scores += [answer_f1(best[0][0].text, gold["answers"]) if best else 0] * (not attempt)
                for (span, share), support in zip(
                    best, supports(trace, need, [s.text for s, _ in best]), strict=True
                ):
                    features = confidence_features(need, span, share, sentences[span.sentence], support)
                    examples.append((features, answer_f1(span.text, gold["answers"])))
    print(f"F1 {np.mean(scores):.3f} on {len(scores)} questions of {', '.join(checking)}", flush=True)
    if not arguments.check:
        write("confidence", train_confidence(examples))
        write("spans", joined([fit([each for _, each in cases], seed=seed) for seed in range(NETWORKS)]))


if __name__ == "__main__":
    main()
