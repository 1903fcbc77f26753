from collections.abc import Iterator
from dataclasses import dataclass, field

from askback.problems.drawing import drawn
from askback.problems.snippets import Excerpt
from askback_grammar.tree import Query


@dataclass
class Clause:
    """A term, or an `operator` with its `parts`.

    `effect` is the number of documents that the query would gain or lose without this clause.
    Of the known documents, it `finds` those that it matches, and `loses` those that the query misses because of it.
    For one document, it `matches` or not; a term that does has `evidence`.
    """

    text: str
    operator: str | None
    hits: int
    effect: int | None = None
    finds: list[str] | None = None
    loses: list[str] | None = None
    matches: bool | None = None
    evidence: Excerpt | None = None
    parts: list["Clause"] = field(default_factory=list)

    def walk(self) -> Iterator["Clause"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass
class StrategyLine:
    number: int
    text: str
    hits: int
    finds: list[str] | None
    matches: bool | None


@dataclass
class Known:
    """The subset that the query was held against."""

    name: str
    size: int
    found: list[str]
    missed: list[str]
    precision: float
    recall: float


@dataclass
class Verdict:
    """`reasons` are the clauses that decide for or against the document."""

    id: str
    title: str
    matches: bool
    reasons: list[str]


@dataclass
class Typo:
    word: str
    suggestions: list[str]


@dataclass
class PatternReading:
    """Of a pattern's hits, some have one of its `phrases` `written_out`, and the others only `elided`."""

    pattern: str
    phrases: list[str]
    written_out: int
    elided: int
    examples: list[str]


@drawn("explanation")
@dataclass
class Explanation:
    """`lines` are those of a strategy that has several. `idle` clauses change nothing in this corpus."""

    query: Query
    count: int
    tree: Clause
    lines: list[StrategyLine]
    known: Known | None
    document: Verdict | None
    idle: list[str]
    typos: list[Typo]
    patterns: list[PatternReading]
    notes: list[str]
