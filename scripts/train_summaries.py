"""Learn which sentence of a paper's abstract sums it up. Only training splits are read.

python scripts/train_summaries.py [--check]

It writes engine/askback/language/salience/data/papers.tsv. With --check it writes nothing, and scores on a
fifth of the abstracts that it has not learned from. It needs the `benchmarks` extra.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rouge_score.rouge_scorer import RougeScorer
from scipy.sparse import block_diag
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

from askback.language.salience import scores
from askback.language.salience.sentences import sentences_of

DATA = Path(__file__).parents[2] / "shared/data"
CREDIT = """\
# Written by scripts/train_summaries.py. Learned from the training split of SciTLDR, by Cachola, Lo, Cohan and
# Weld (2020), the papers' authors and annotators (Apache 2.0), and from the abstracts and titles of BC5CDR and
# NCBI Disease (public domain).
"""
LEAST_USES = 40


def abstracts() -> Iterator[tuple[str, str, str, str]]:
    """The source, title, text and summary. A medical paper's title serves as its summary, and is hidden."""
    for source in ("summaries/scitldr", "bio/bc5cdr", "bio/ncbi-disease"):
        with gzip.open(DATA / source / "docs.jsonl.gz", "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                if row["split"] != "test" and "summary" in row:
                    yield source, row["title"], row["text"], row["summary"]
                elif row["split"] != "test":
                    yield source, "", row.get("text") or row["abstract"], row["title"]


def fitted(documents: list[tuple[str, list[dict[str, float]], np.ndarray]]) -> dict[str, float]:
    """Only differences within an abstract count, so each abstract's mean is taken away."""
    rows = [row for _, found, _ in documents for row in found]
    uses = Counter(name for row in rows for name in row)
    # A word that only one field uses is a subject, and says nothing about a sentence's role.
    by_field = Counter((source[:3], name) for source, found, _ in documents for row in found for name in row)
    for name in uses:
        if name.startswith("has ") and min(by_field["bio", name], by_field["sum", name]) < LEAST_USES / 4:
            uses[name] = 0
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({n: v for n, v in row.items() if uses[n] >= LEAST_USES} for row in rows)
    centring = block_diag([np.eye(len(gains)) - 1 / len(gains) for *_, gains in documents], "csr")
    model = Ridge(alpha=300, fit_intercept=False)
    model.fit(centring @ matrix, centring @ np.concatenate([gains for *_, gains in documents]))
    weights = zip(vectorizer.get_feature_names_out(), model.coef_.round(4).tolist(), strict=True)
    return {name: weight for name, weight in weights if abs(weight) >= 0.001}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    scorer, documents = RougeScorer(["rouge1"], use_stemmer=True), []
    for source, title, text, summary in abstracts():
        if sentences := sentences_of(title, text, "en"):
            gains = [scorer.score(summary, sentence.text)["rouge1"].fmeasure for sentence in sentences]
            documents.append((source, scores.features(sentences), np.array(gains)))
    if not check:
        lines = (f"{name}\t{weight:g}\n" for name, weight in sorted(fitted(documents).items()))
        (Path(scores.__file__).parent / "data/papers.tsv").write_text(CREDIT + "".join(lines), "utf-8")
        return
    weights = fitted([each for place, each in enumerate(documents) if place % 5])
    for source in sorted({source for source, *_ in documents}):
        reached = [
            (gains[np.argmax([scores.weighed(row, weights) for row in rows])], gains[0], gains.max())
            for own, rows, gains in documents[::5]
            if own == source
        ]
        print(
            "{}: ROUGE-1 {:.3f}, first sentence {:.3f}, best {:.3f}".format(source, *np.mean(reached, axis=0))
        )


if __name__ == "__main__":
    main()
