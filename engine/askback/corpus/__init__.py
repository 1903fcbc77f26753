"""The Python API, with a module for each subject. Each problem's module loads when it is first called."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from askback.corpus.analysis import AnalysisCalls
from askback.corpus.calls import SubsetLike
from askback.corpus.classes import ClassCalls
from askback.corpus.database import DatabaseCalls
from askback.corpus.documents import DocumentCalls
from askback.corpus.queries import QueryCalls
from askback.corpus.topics import TopicCalls
from askback.problems.steady import steady
from askback.store import Connection, Store
from askback.store.target import parse_target

if TYPE_CHECKING:
    from askback.problems.evaluate.models import Judgments, Topics
    from askback.problems.pubmed import PubMed
    from askback.problems.views.front import Views


def open(
    db: str | os.PathLike[str] | None = None,
    *,
    namespace: str | None = None,
    user: str | None = None,
    password: str | None = None,
    ca: str | os.PathLike[str] | None = None,
) -> Corpus:
    """The corpus in a folder, or at a neo4j:// address. The default is ASKBACK_DB, or ./askback.db."""
    namespace = namespace or os.environ.get("ASKBACK_NAMESPACE")
    return Corpus(Store(Connection(parse_target(db, user, password, ca)), namespace))


def _migrate(store: Store) -> None:
    from askback.problems.migrations import migrate

    migrate(store)


class Corpus(DocumentCalls, QueryCalls, TopicCalls, AnalysisCalls, ClassCalls, DatabaseCalls):
    def __init__(self, store: Store) -> None:
        self.store = store
        store.migrate = _migrate

    def __enter__(self) -> Corpus:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<askback.Corpus at {self.store.connection}>"

    def close(self) -> None:
        """Disconnect. A private server runs on until it has been idle for a while."""
        self.store.connection.close()

    @steady
    def evaluate(
        self,
        result: Any = None,
        reference: Any = None,
        *,
        kind: str | None = None,
        column: str | None = None,
        measures: str | Iterable[str] = (),
        within: SubsetLike = None,
        topics: Topics | None = None,
        judgments: Judgments | None = None,
        models: str | Iterable[str] = (),
        depth: int = 1000,
        fields: str | Iterable[str] = "title",
        runs: str | os.PathLike[str] | None = None,
        replace: bool = False,
        encoder: str | None = None,
    ) -> Any:
        """The `Scores` of any result against a reference: a subset, a field, a file or plain values.

        Given topics and judgments instead, an `Evaluation` of ranking models, each tested against the first.
        """
        from askback.problems.evaluate.scoring import ModelOptions, evaluate

        result = result if topics is None else topics
        reference = reference if judgments is None else judgments
        options = ModelOptions(models, depth, fields, runs, replace, encoder)
        return evaluate(self.store, result, reference, kind, column, measures, within, options)

    def solve(self, problem: str, **options: Any) -> Any:
        """The result of a problem such as `D | @picked | X | err | R`. See `askback.Problem`."""
        from askback.problem import Problem

        return Problem.parse(self, problem).solve(**options)

    @property
    def pubmed(self) -> PubMed:
        """`fetch` and `strategy`: the only calls that send anything to PubMed."""
        from askback.problems.pubmed import PubMed

        return PubMed(self.store)

    @property
    def views(self) -> Views:
        """What the page of `askback serve` shows: diagrams, facets, graphs and marked documents."""
        from askback.problems.views.front import Views

        return Views(self.store)
