"""Time a load of 100 documents into a small and a large corpus that have clusters, a description and routes.

python benchmarks/routing.py [--db DB]
"""

import argparse
import statistics
import time

from common import loaded, rows

SMALL, LARGE, EACH, ROUNDS = 1000, 70_000, 100, 9


def documents() -> list[dict]:
    return [
        {
            "id": row["id"],
            "title": row["title"],
            "text": row["abstract"],
            "venue": f"Journal {number % 5000} of Microbes",
            "labels": ["coli" if "coli" in row["title"] else "other"],
        }
        for number, row in enumerate(rows("bio/pubmed-bacteria/docs"))
    ]


def furnish(corpus, examples: list[str]) -> None:
    corpus.cluster(k=12)
    corpus.describe("title:coli", terms=3, save="coli")
    corpus.classify(learn=examples, save="profile")
    corpus.add_route("venue", "venue:Microbes AND plasmid", into="inbox")


def main(db: str | None) -> None:
    every = documents()
    with loaded(db, every[:SMALL]) as small, loaded(db, every[:LARGE]) as large:
        seconds: dict[int, list[float]] = {SMALL: [], LARGE: []}
        for corpus in (small, large):
            furnish(corpus, [each["id"] for each in every[:SMALL]])
        for first in range(LARGE, LARGE + ROUNDS * EACH, EACH):
            for size, corpus in ((SMALL, small), (LARGE, large)):
                start = time.perf_counter()
                corpus.load(every[first : first + EACH])
                seconds[size].append(time.perf_counter() - start)
    for size, own in seconds.items():
        print(f"into {size:,} documents: {statistics.median(own):.2f} s (the first load {own[0]:.2f} s)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--db")
    main(parser.parse_args().db)
