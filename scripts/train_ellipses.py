"""Train the weights of askback.language.ellipses, on all but the benchmark's held-out documents.

python -m scripts.train_ellipses [FOLDER] [--parses FILE] [--folds N]

Needs the `benchmarks` extra. With --folds it cross-validates by document, and writes nothing.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from benchmarks.ellipses import DEFAULT_FOLDER, SETS, Row, expansions_at, is_held_out, measures, normal, read
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from spacy.tokens import Doc, DocBin

from askback.language.ellipses import find_coordinations, resolve_span, weights
from askback.language.ellipses.conjuncts import split
from askback.language.ellipses.features import Evidence
from askback.language.ellipses.readings import Reading, closing_cuts, opening_cuts
from askback.language.ellipses.spans import conjunctions
from askback.language.ellipses.syntax import Syntax
from askback.language.ellipses.table import PhraseTable
from askback.language.parsing import load_model
from askback.language.weight_tables import read_weights
from askback.language.word_block import WordBlock, document_tokens
from askback_grammar.emsee.expansion import expand_directly

CREDIT = """\
# Feature weights, written by scripts/train_ellipses.py. Learned from the annotations of:
# GENIA 3.02, (c) GENIA Project, Tsujii Laboratory, University of Tokyo (CC BY 3.0);
# CRAFT 5.0.2, University of Colorado (CC BY 3.0); BioCreative V CDR, NCBI (public domain).
"""
MODELS = ("readings", "spans", "confirmation")
LEAST_DOCUMENTS = 4  # that a feature must occur in, so that no phrase is learned by heart
PENALTY = 4.0
# The weight of an ellipsis found where a set marks none. Only the treebank marks nearly all.
UNMARKED_WEIGHTS = {"genia": 0.4, "craft": 1.0, "craft-treebank": 1.0, "bc5cdr": 0.2}
# The weight of an elliptical row and of a negative. GENIA's negatives are many, and a fifth are wrong.
ROW_WEIGHTS = {"genia": (2.0, 0.2), "craft": (1.0, 0.3), "craft-treebank": (0.6, 0.25), "bc5cdr": (2.0, 0.3)}


class Choice(NamedTuple):
    """Candidates, each as its features, of which the `right` ones should win."""

    document: str
    weight: float
    candidates: list[list[str]]
    right: list[bool]


class Example(NamedTuple):
    set: str
    row: Row
    doc: Doc
    table: PhraseTable


def examples(folder: Path, cache: Path | None) -> list[Example]:
    rows = {name: [r for r in read(folder, name, "phrases") if not is_held_out(r["doc"])] for name in SETS}
    model = load_model()
    if cache and cache.exists():
        docs = list(DocBin().from_disk(cache).get_docs(model.vocab))
    else:
        docs = list(model.pipe(sorted({row["sentence"] for name in SETS for row in rows[name]})))
        if cache:
            DocBin(docs=docs).to_disk(cache)
    parsed = {doc.text: doc for doc in docs}
    found = []
    for name in SETS:
        tokens = {d["id"]: document_tokens(d["title"], d["text"]) for d in read(folder, name, "docs")}
        table = PhraseTable.of([WordBlock.of(tokens.items())])
        found += [Example(name, row, parsed[row["sentence"]], table) for row in rows[name]]
    return found


def reading_choices(training: Sequence[Example]) -> Iterator[Choice]:
    return (choice for example in training for choice in _reading_choices(example))


def _reading_choices(example: Example) -> Iterator[Choice]:
    """Each row with all that can be known, without a corpus, and without a parse either, as in a query."""
    row, text = example.row, example.row["sentence"]
    conjuncts = split(text, row["start"], row["end"])
    if len(conjuncts) < 2:
        return
    cuts = [(opening, closing) for opening in opening_cuts(conjuncts) for closing in closing_cuts(conjuncts)]
    readings = [Reading(conjuncts, *pair) for pair in cuts]
    if row["elliptical"]:
        right = [normal(expand_directly(r.expression())) == normal(row["expansions"]) for r in readings]
    else:
        right = [not reading.elliptical for reading in readings]
    weight = ROW_WEIGHTS[example.set][not row["elliptical"]]
    parsed = Syntax(text, example.doc)
    for share, syntax, table in (
        (0.6, parsed, example.table),
        (0.25, parsed, None),
        (0.15, Syntax(text), None),
    ):
        evidence = Evidence(conjuncts, syntax, table)
        sides = [(evidence.opening(opening), evidence.closing(closing)) for opening, closing in cuts]
        features = [[*a.features, *b.features, *evidence.balance(a, b)] for a, b in sides]
        yield Choice(row["doc"], weight * share, features, right)


def by_sentence(training: Sequence[Example]) -> dict[str, list[Example]]:
    sentences: dict[str, list[Example]] = {}
    for example in training:
        sentences.setdefault(example.row["sentence"], []).append(example)
    return sentences


def span_choices(training: Sequence[Example]) -> Iterator[Choice]:
    for text, marked in by_sentence(training).items():
        document = marked[0].row["doc"]
        for conjunction in conjunctions(Syntax(text, marked[0].doc)):
            around = [e for e in marked if e.row["start"] < conjunction.start < e.row["end"]]
            yield Choice(document, 1.0, [conjunction.features, []], [bool(around), not around])
            for row in (example.row for example in around):
                for edges, gold in ((conjunction.starts(), row["start"]), (conjunction.ends(), row["end"])):
                    right = [offset == gold for offset, _ in edges]
                    yield Choice(document, 1.0 if row["elliptical"] else 0.4, [f for _, f in edges], right)


def confirmation_choices(training: Sequence[Example]) -> Iterator[Choice]:
    """What the other two models find, and whether the annotators found it too."""
    for text, marked in by_sentence(training).items():
        name, row, doc, table = marked[0]
        for conjunction in conjunctions(Syntax(text, doc)):
            found = (span := conjunction.span()) and resolve_span(conjunction.syntax, *span, table)
            if not found or not found.elliptical:
                continue
            around = [e.row for e in marked if e.row["start"] < conjunction.start < e.row["end"]]
            right = any(each["elliptical"] for each in around)
            features = conjunction.confirmation(found.start, found.end)
            yield Choice(
                row["doc"], 1.0 if right else UNMARKED_WEIGHTS[name], [features, []], [right, not right]
            )


def train(training: Sequence[Example]) -> None:
    """Replace the weights that are in memory."""
    for name, choices in zip(MODELS, (reading_choices, span_choices, confirmation_choices), strict=True):
        learned = fit(list(choices(training)))
        read_weights(weights.__package__, name).clear()
        read_weights(weights.__package__, name).update(learned)


def fit(choices: Sequence[Choice], penalty: float = PENALTY) -> dict[str, float]:
    """A log-linear model of each choice, with a Gaussian prior."""
    choices = [choice for choice in choices if any(choice.right) and not all(choice.right)]
    seen: dict[str, set[str]] = {}
    for choice in choices:
        seen.setdefault(choice.document, set()).update(*choice.candidates)
    spread = Counter(feature for features in seen.values() for feature in features)
    names = sorted(feature for feature, documents in spread.items() if documents >= LEAST_DOCUMENTS)
    number = {name: place for place, name in enumerate(names)}
    rows = [[number[f] for f in features if f in number] for c in choices for features in c.candidates]
    columns = [column for row in rows for column in row]
    matrix = csr_matrix(
        (np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), (len(rows), len(names))
    )
    sizes = [len(choice.right) for choice in choices]
    firsts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(choices)), sizes)
    right = np.concatenate([choice.right for choice in choices])
    weight = np.array([choice.weight for choice in choices])

    def loss(vector: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ vector
        odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[owner]) + 1e-300
        total, good = np.add.reduceat(odds, firsts), np.add.reduceat(odds * right, firsts)
        slope = matrix.T @ (weight[owner] * (odds / total[owner] - odds * right / good[owner]))
        return weight @ np.log(total / good) + penalty * vector @ vector / 2, slope + penalty * vector

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return {
        name: round(value, 2) for name, value in zip(names, found.tolist(), strict=True) if abs(value) >= 0.02
    }


def answers(example: Example) -> dict[str, list[str]]:
    row, text = example.row, example.row["sentence"]

    def given(syntax: Syntax, table: PhraseTable | None) -> list[str]:
        found = resolve_span(syntax, row["start"], row["end"], table)
        return found.expansions if found else []

    return {
        "span given": given(Syntax(text, example.doc), example.table),
        "no corpus": given(Syntax(text, example.doc), None),
        "no parse": given(Syntax(text), None),
        "bare sentence": expansions_at(row, find_coordinations(example.doc, example.table)),
    }


def cross_validate(training: Sequence[Example], folds: int) -> None:
    results = []
    for fold in range(folds):
        tested = {e.row["doc"] for e in training if zlib.crc32(e.row["doc"].encode()) % folds == fold}
        train([example for example in training if example.row["doc"] not in tested])
        results += [(example, answers(example)) for example in training if example.row["doc"] in tested]
    print(f"{'':30} accuracy, P, R, F1, negatives expanded")
    for name in SETS:
        rows, given = zip(*((e.row, answer) for e, answer in results if e.set == name), strict=True)
        for mode in given[0]:
            print(f"{name:15}{mode:15}", *(f"{m:5.1f}" for m in measures(rows, [g[mode] for g in given])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--parses", type=Path, help="a file that keeps spaCy's parses between runs")
    parser.add_argument("--folds", type=int)
    options = parser.parse_args()
    training = examples(options.folder, options.parses)
    if options.folds:
        return cross_validate(training, options.folds)
    train(training)
    for name in MODELS:
        lines = (
            f"{feature}\t{weight}\n" for feature, weight in read_weights(weights.__package__, name).items()
        )
        (Path(weights.__file__).parent / "data" / f"{name}.tsv").write_text(CREDIT + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
