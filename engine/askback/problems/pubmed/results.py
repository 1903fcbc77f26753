"""What `pubmed fetch` and `pubmed strategy` return."""

from dataclasses import dataclass, field

from askback.problems.drawing import details_of, drawn
from askback_grammar.tree import Query


@dataclass(frozen=True)
class Unresolved:
    given: str
    reason: str


@dataclass
class Fetched:
    """Of the `count` papers that PubMed found or the user named, `ids` are now in the corpus.

    `fetched` of them came in this run, and `present` in an earlier one.
    """

    count: int
    fetched: int
    present: int
    ids: list[str]
    unresolved: list[Unresolved]
    translation: str | None
    date: str
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Line:
    """`count` is PubMed's own, and `known` of those hits are known papers."""

    number: int
    text: str
    count: int
    known: int


@dataclass(frozen=True)
class Alternative:
    """A broader or narrower search: `aim` is the `recall` option that gives it."""

    aim: float
    recall: float
    count: int
    text: str


@drawn("strategy")
@dataclass
class SearchStrategy:
    """`text` is the `lines` as one search, and `query` the same for askback.

    `recall` is cross-validated, with a 95% interval. `known` and `missed` are PMIDs; PubMed itself says which
    are missed. The other hits are `unjudged`, not wrong. `related` and `random` count the background.
    """

    lines: list[Line]
    text: str
    query: Query
    date: str
    count: int
    recall: float | None
    recall_interval: tuple[float, float] | None
    known: list[str]
    found: int
    missed: list[str]
    unjudged: int
    unresolved: list[Unresolved]
    related: int
    random: int
    translation: str
    alternatives: list[Alternative]
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.text

    def to_html(self) -> str:
        """The page that `--report` writes."""
        from askback.problems.drawing.pages import page

        return page("strategy_report", result=self, details=details_of(self))
