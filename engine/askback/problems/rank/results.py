from dataclasses import dataclass, field

from askback.problems import snippets
from askback.problems.drawing import drawn


@dataclass
class RankedHit:
    """`marks` are half-open offsets into `snippet`, and `title_marks` into `title`."""

    id: str
    score: float
    title: str
    snippet: str
    marks: list[tuple[int, int]]
    title_marks: list[tuple[int, int]]
    keywords: list[str] = field(default_factory=list)

    def excerpts(self) -> snippets.Hit:
        title = snippets.Excerpt(self.title, self.title_marks)
        return snippets.Hit(self.id, title, snippets.Excerpt(self.snippet, self.marks))


@dataclass
class SentenceHit(RankedHit):
    """The `snippet` is the sentence, which runs from `start` to `end` in the document's `field`."""

    field: str = "text"
    start: int = 0
    end: int = 0


@dataclass
class RankedTerm:
    """`source` is query, vocabulary, feedback or indicator. Only the last has a `shape`, by distance."""

    word: str
    weight: float
    source: str
    shape: list[float] = field(default_factory=list)


@drawn("ranking")
@dataclass
class Ranking:
    """`ids` names each document once, even if several of its sentences are hits."""

    text: str
    model: str
    ids: list[str]
    hits: list[RankedHit]
    terms: list[RankedTerm]
    notes: list[str]
