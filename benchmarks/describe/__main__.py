"""The quality of `describe`, beside its peers: python -m benchmarks.describe DATA"""

from pathlib import Path

import pandas
from benchmarks.describe import hidden, optimum, recall, topics
from benchmarks.describe.tasks import Data, tasks_parser, topic_tasks

PARTS = ("topics", "peers", "hidden", "search", "optimum")


def show(title: str, table: dict) -> None:
    print(f"\n{title}\n{pandas.DataFrame(table).round(3).to_string()}", flush=True)


def main() -> None:
    parser = tasks_parser(__doc__, PARTS)
    parser.add_argument("--seed", type=int, default=2027, help="of the hidden queries")
    parser.add_argument("--plot", type=Path, help="draw F1 against length into this file")
    options = parser.parse_args()
    tasks = {data.name: (data, subsets) for data, subsets in topic_tasks(options.data, options.db)}

    curves: dict[str, topics.Curves] = {name: {} for name in tasks}
    expectations = {}
    for name, task in tasks.items():
        if "topics" in options.only:
            curves[name], expectations[name] = topics.ours(*task)
        if "peers" in options.only:
            curves[name] |= topics.peers(*task)
        if curves[name]:
            show(f"{name}: F1 on unseen documents, by length (0 is any)", curves[name])
    if expectations:
        show("askback at ten terms: terms used, and the mean error and bias of expected.f1", expectations)
    if options.plot:
        topics.plot(curves, options.plot)
    if "hidden" in options.only:
        show(
            "200 hidden queries, in which each term matters if it is…",
            hidden.measure(tasks["ohsumed"][0], 200, options.seed),
        )
    if "search" in options.only:
        files = sorted((options.data / "bio" / "screening").glob("*.jsonl.gz"))
        reviews = [Data(file.name.partition(".")[0], file, options.db) for file in files]
        mesh, headings = tasks["pubmed-mesh"]
        pools = {
            "screening": [(review, [review.having("included", 1)]) for review in reviews],
            "pubmed-mesh": [(mesh, list(headings.values()))],
        }
        table = {
            f"{name} {wanted}": recall.measure(pool, wanted)
            for name, pool in pools.items()
            for wanted in (0.95, 0.8)
        }
        show("--goal search, and the needless hits of others at its recall", table)
    if "optimum" in options.only:
        table = {
            name: optimum.measure(data, list(subsets.values())[:4]) for name, (data, subsets) in tasks.items()
        }
        show("Three terms on small cases", table)


if __name__ == "__main__":
    main()
