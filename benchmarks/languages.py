"""Telling languages apart, and ranking Spanish beside bm25s: python -m benchmarks.languages"""

from collections import Counter

import bm25s
import Stemmer
from benchmarks.common import rows

from askback.language.languages import language_of
from askback.language.words import tokenize
from askback.problems.rank.index import Index
from askback.problems.rank.method import method_named
from askback.problems.rank.scoring import score

ENGLISH = ("bio/pubmed-bacteria", "bio/ohsumed", "classes/reuters90")


def detection() -> None:
    test = [row for row in rows("languages/sib200/docs") if row["split"] == "test"]
    sizes = Counter(row["language"] for row in test)
    for name, field in (("text alone", ""), ("with the field", "language")):
        right = Counter(
            row["language"]
            for row in test
            if language_of(tokenize(row["text"]), row.get(field)) == row["language"]
        )
        each = ", ".join(f"{code} {right[code] / size:.3f}" for code, size in sizes.items())
        print(f"sib200 test, {name}: {right.total() / len(test):.3f} ({each})")
    for name in ENGLISH:
        whole = titles = 0
        for row in (documents := rows(f"{name}/docs")):
            title = tokenize(row.get("title") or "")
            whole += language_of(title + tokenize(row.get("abstract") or row.get("text") or "")) != "en"
            titles += language_of(title) != "en"
        print(
            f"{name}: of {len(documents):,} documents, {whole} are not taken for English; of their titles, {titles}"
        )


def ranking() -> None:
    documents, questions = rows("qa/xquad-es/docs"), rows("qa/xquad-es/questions")
    texts = [(row["id"], row["title"], row["text"]) for row in documents]

    def report(name: str, found: list[list[int]]) -> None:
        at = [
            sum(
                each["doc"] in (texts[row][0] for row in best[:depth])
                for each, best in zip(questions, found, strict=True)
            )
            for depth in (1, 5)
        ]
        print(f"xquad-es, {name}: success@1 {at[0] / len(found):.3f}, @5 {at[1] / len(found):.3f}")

    options = {"stopwords": "es", "stemmer": Stemmer.Stemmer("spanish"), "show_progress": False}
    peer = bm25s.BM25()
    peer.index(
        bm25s.tokenize([f"{title} {text}" for _, title, text in texts], **options), show_progress=False
    )
    asked = bm25s.tokenize([each["question"] for each in questions], **options)
    report("bm25s", peer.retrieve(asked, k=5, show_progress=False)[0].tolist())
    for name, model, languages in (
        ("bm25, read as English", "bm25", {id: "en" for id, *_ in texts}),
        ("bm25", "bm25", None),
        ("default", None, None),
    ):
        index, method = Index.of_texts(texts, languages=languages), method_named(model, None)
        scored = (score(index, method, index.weights({each["question"]: 1}), 5) for each in questions)
        report(name, [index.best(each.scores, 5).tolist() for each in scored])


if __name__ == "__main__":
    detection()
    ranking()
