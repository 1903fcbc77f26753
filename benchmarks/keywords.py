"""Score and time `keywords` beside YAKE, on Inspec. Data from the Inspec Database kindly supplied by The IET.

python benchmarks/keywords.py [--db DB] [--tuning]

A phrase is right where its Porter stems are those of a gold phrase, whether or not the text has that.
The test split is scored, as a corpus of its own. --tuning takes 500 documents of the training split instead.
"""

import statistics
from collections import defaultdict
from functools import cache

import yake
from common import in_turns, interval, loaded, parser_for, rows
from nltk.stem import PorterStemmer

import askback

stem = cache(PorterStemmer().stem)


def f1_at_ten(found: list[str], gold: list[str]) -> float:
    def stemmed(phrases: list[str]) -> list[str]:
        return list(dict.fromkeys(" ".join(map(stem, phrase.lower().split())) for phrase in phrases))

    return 2 * len(set(stemmed(found)[:10]) & set(stemmed(gold))) / (10 + len(stemmed(gold)))


def main(db: str | None, tuning: bool) -> None:
    papers = [row for row in rows("keyphrases/inspec/docs") if (row["split"] == "train") == tuning][:500]
    extractor = yake.KeywordExtractor(n=3, top=20)
    with loaded(db, [{key: row[key] for key in ("id", "title", "text")} for row in papers]) as corpus:

        def together() -> dict[str, list[str]]:
            found = defaultdict(list)
            with askback.open(db, namespace=corpus.store.namespace) as fresh:
                for keyword in fresh.keywords(each=True):
                    found[keyword.document].append(keyword.text)
            return found

        def one_by_one() -> dict[str, list[str]]:
            return {row["id"]: [keyword.text for keyword in corpus.keywords([row["id"]])] for row in papers}

        def peer() -> dict[str, list[str]]:
            texts = {row["id"]: f"{row['title']}. {row['text']}" for row in papers}
            return {
                id: [phrase for phrase, _ in extractor.extract_keywords(text)] for id, text in texts.items()
            }

        sides = {"keywords --each": together, "keywords, a call each": one_by_one, "YAKE": peer}
        seconds, results = in_turns(3, sides)
    for name, found in results.items():
        scores = [f1_at_ten(found[row["id"]], row["keyphrases"]) for row in papers]
        times = f"{statistics.median(seconds[name]):.2f} s (first run {seconds[name][0]:.2f} s)"
        print(f"{name}: F1@10 {interval(scores)}, {times}")


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--db")
    parser.add_argument("--tuning", action="store_true")
    main(**vars(parser.parse_args()))
