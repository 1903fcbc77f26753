"""The stages of one answer, kept only where they were asked for."""

from collections.abc import Iterable

from askback.problems.answer.results import Stage
from askback.store import Row, Store
from askback_cypher.escape import Statement


class Trace:
    def __init__(self, store: Store, wanted: bool = False) -> None:
        self.store, self.wanted = store, wanted
        self.stages: list[Stage] = []
        self._statements: list[str] = []

    def read(self, statement: str, **parameters: object) -> list[Row]:
        """Run a stored statement, which the next stage then shows."""
        if self.wanted:
            self.ran(Statement(self.store.schema.statement(statement), parameters).inlined())
        return self.store.read(statement, **parameters)

    def ran(self, cypher: str) -> None:
        self._statements.append(cypher)

    def stage(self, name: str, lines: Iterable[str]) -> None:
        if self.wanted:
            self.stages.append(Stage(name, list(lines), "\n".join(self._statements) or None))
        self._statements = []
