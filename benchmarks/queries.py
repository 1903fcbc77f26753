"""Queries through the shell and the command line beside hand-written Cypher, and completion.

python benchmarks/queries.py --db FOLDER    the folder holds pubmed-bacteria, loaded without a namespace
"""

import contextlib
import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import neo4j
from common import interleaved, parser_for, typed
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from askback.language.inflections import lemma
from askback.server import PrivateServer
from askback.shell.catalogue import Catalogue
from askback.shell.completion import ShellCompleter
from askback.shell.interpreter import Interpreter
from askback.shell.session import ShellSession


def either(words: str) -> tuple[str, str]:
    return f"({' OR '.join(words.split())})", f"_lemmas:({' '.join(map(lemma, words.split()))})"


def all_groups(*groups: str) -> tuple[str, str]:
    """A group that starts with - is excluded."""
    sides = [(group.startswith("-"), *either(group.lstrip("-"))) for group in groups]
    return (
        " AND ".join("NOT " * excluded + ours for excluded, ours, _ in sides),
        " ".join("+-"[excluded] + lucene for excluded, _, lucene in sides),
    )


# Each query with the one index query that a person would write for it.
QUERIES = [
    all_groups("listeriosis"),
    all_groups("biofilm"),
    all_groups("coli", "aureus"),
    all_groups("coli", "mice rat", "-aureus"),
    ('"antibiotic resistance" AND staphylococc*', '+_lemmas:"antibiotic resistanc" +_words:staphylococc*'),
    all_groups("sepsis bacteremia meningitis pneumonia", "child infant neonate", "-mice rat rabbit"),
    all_groups(
        "vancomycin penicillin ampicillin gentamicin tetracycline ciprofloxacin",
        "resistant resistance susceptibility sensitive",
        "patient hospital clinical isolate outbreak",
        "-mice rat cattle poultry food",
    ),
]
LOOKUP = "CALL db.index.fulltext.queryNodes('askback_words', $words) YIELD node AS d "
COUNT = LOOKUP + "RETURN count(d) AS count"
PAGE = (
    LOOKUP
    + "WITH collect(d) AS hits RETURN size(hits) AS count, [d IN hits[..10] | [d.id, d.title, d.text]] AS page"
)
BARE_SCRIPT = """import os, sys, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=(sys.argv[2], os.environ["NEO4J_PASSWORD"])) as driver:
    with driver.session(database="neo4j") as session:
        print(session.run(sys.argv[3], words=sys.argv[4]).data())
"""
HALF_TYPED = [
    "s",
    "ex",
    "mice AND c",
    "mice AND staph",
    "tag:",
    "tag:e",
    "mice queries:",
    "mice --",
    "a @",
    "mice ",
]


def in_the_shell(shell: Interpreter, driver: neo4j.Driver, rounds: int) -> None:
    print("terms    hits  shows   shell ms  by hand ms  limit (1.2x + 3)")
    with driver.session(database="neo4j") as session:

        def by_hand(statement: str, words: str) -> int:
            return session.run(statement, words=words).data()[0]["count"]

        for query, words in QUERIES:
            hits = by_hand(COUNT, words)
            assert int(typed(shell, f"{query} --count")) == hits, query
            terms = query.count(" OR ") + query.count(" AND ") + 1
            for shows, line, statement in (("count", f"{query} --count", COUNT), ("page", query, PAGE)):
                ours, theirs = interleaved(
                    rounds, partial(typed, shell, line), partial(by_hand, statement, words)
                )
                limit = 1.2 * theirs + 3
                verdict = "ok" if ours <= limit else "MISSED"
                print(f"{terms:5} {hits:7,}  {shows:6} {ours:9.1f} {theirs:11.1f} {limit:6.1f} {verdict}")


def on_the_command_line(db: Path, rounds: int) -> None:
    address = PrivateServer(db).connect()
    query, words = QUERIES[3]
    run = partial(
        subprocess.run,
        check=True,
        capture_output=True,
        env={**os.environ, "NEO4J_PASSWORD": address.password},
    )
    # The driver imports pandas where it is installed; the second script is spared that, as askback is.
    spared = "import sys; sys.modules.update(pandas=None, numpy=None, pyarrow=None)\n" + BARE_SCRIPT
    ours, bare, lean = interleaved(
        rounds,
        partial(run, [sys.executable, "-m", "askback", "search", query, "--db", db]),
        *(
            partial(run, [sys.executable, "-c", script, address.uri, address.user, PAGE, words])
            for script in (BARE_SCRIPT, spared)
        ),
    )
    print(
        f"askback search {ours:.0f} ms; a bare script {bare:.0f} ms, or {lean:.0f} ms without pandas (limit: + 200)"
    )


def completion(session: ShellSession) -> None:
    catalogue = Catalogue(session.corpus.store)
    started = time.perf_counter()
    catalogue.refresh()
    loading = time.perf_counter() - started
    completer = ShellCompleter(catalogue)
    times = []
    for line in HALF_TYPED * 5:
        started = time.perf_counter()
        list(completer.get_completions(Document(line), CompleteEvent()))
        times.append(1000 * (time.perf_counter() - started))
    print(
        f"completion: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms (limit: 50); "
        f"names load in {loading:.1f} s, in the background"
    )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--db", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=50)
    options = parser.parse_args()
    address = PrivateServer(options.db).connect()
    with (
        contextlib.closing(ShellSession(str(options.db))) as session,
        neo4j.GraphDatabase.driver(
            address.uri, auth=(address.user, address.password), notifications_min_severity="OFF"
        ) as driver,
    ):
        in_the_shell(Interpreter(session), driver, options.rounds)
        completion(session)
    on_the_command_line(options.db, max(5, options.rounds // 5))


if __name__ == "__main__":
    main()
