"""Score one-sentence summaries on SciTLDR's test split, against the reference with the best ROUGE-1.

python benchmarks/summaries.py [--db DB]
"""

from common import interval, loaded, parser_for, rows
from rouge_score.rouge_scorer import RougeScorer

MEASURES = ("rouge1", "rouge2", "rougeL")


def main(db: str | None) -> None:
    papers = [row for row in rows("summaries/scitldr/docs") if row["split"] == "test"]
    summaries = {"first sentence": {row["id"]: row["sentences"][0] for row in papers}}
    for name, keys in (("summarize", ("id", "title", "text")), ("summarize, without titles", ("id", "text"))):
        with loaded(db, [{key: row[key] for key in keys} for row in papers]) as corpus:
            summaries[name] = {each.document: each.text for each in corpus.summarize(sentences=1, each=True)}
    scorer = RougeScorer(MEASURES, use_stemmer=True)
    for name, summary in summaries.items():
        best = [
            max(
                (scorer.score(reference, summary[row["id"]]) for reference in row["summaries"]),
                key=lambda scores: scores["rouge1"].fmeasure,
            )
            for row in papers
        ]
        print(
            f"{name}:",
            *(f"{m} {interval([scores[m].fmeasure for scores in best])}" for m in MEASURES),
            sep="\n  ",
        )


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--db")
    main(**vars(parser.parse_args()))
