"""The least that a job can cost: what the bare driver, or spaCy, needs for its unavoidable part."""

from collections.abc import Callable
from typing import NamedTuple

import askback


class Floor(NamedTuple):
    """`prepare` takes the corpus, and returns the work to time."""

    name: str
    prepare: Callable[[askback.Corpus], Callable[[], object]]


def _running(name: str, statement: str, **parameters: object) -> Floor:
    return Floor(name, lambda corpus: _bare(corpus, statement, parameters))


def _bare(corpus: askback.Corpus, statement: str, parameters: dict) -> Callable[[], object]:
    from askback_cypher.escape import Statement

    return lambda: corpus.store.connection.read(Statement(statement, parameters))


ROUND_TRIP = _running("a round trip", "RETURN 1")
ALL_TOKENS = _running("fetching all tokens", "MATCH (block:WordBlock) RETURN block.tokens")
ALL_DOCUMENTS = _running("a scan of one field", "MATCH (d:Document) RETURN count(d.year)")


def counting(query: str) -> Floor:
    def prepare(corpus: askback.Corpus) -> Callable[[], object]:
        matching = corpus.search(query, limit=0).cypher.rpartition("RETURN")[0]
        return _bare(corpus, matching + "RETURN count(d)", {})

    return Floor("counting the hits", prepare)


def top_ten(text: str) -> Floor:
    statement = (
        "CALL db.index.fulltext.queryNodes('askback_words', $words, {limit: 10}) YIELD node RETURN node.text"
    )
    return _running("Neo4j's top ten", statement, words=f"_words:({text})")


def _some(count: int) -> str:
    return f"MATCH (d:Document)-[:IN]->(:DocumentSet {{name: 'some'}}) RETURN d.text AS text LIMIT {count}"


def texts(count: int) -> Floor:
    return _running("fetching the texts", _some(count))


def parsing(count: int) -> Floor:
    def prepare(corpus: askback.Corpus) -> Callable[[], object]:
        from askback.language.parsing import load_model

        model, abstracts = load_model(), [row["text"] for row in corpus.cypher(_some(count))]
        return lambda: list(model.pipe(abstracts))

    return Floor(f"spaCy on {count}", prepare)


def _stock_addition(corpus: askback.Corpus) -> Callable[[], object]:
    statement = "UNWIND $rows AS row CREATE (d:Floor) SET d = row DELETE d"
    rows = corpus.cypher(_some(100))
    return lambda: corpus.store.connection.run_users(statement, {"rows": rows}, write=True)


STOCK_ADDITION = Floor("writing 100 nodes, unindexed", _stock_addition)
