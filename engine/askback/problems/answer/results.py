"""What `ask` returns."""

from dataclasses import dataclass, field

from askback.problems.drawing import drawn


@dataclass(frozen=True)
class Evidence:
    """An edge that was written by hand may name neither."""

    document: str | None
    sentence: str | None


@dataclass
class Item:
    """One of a list of answers. `via` names what a two-step question went through."""

    answer: str
    confidence: float
    evidence: list[Evidence]
    entity: str | None = None
    via: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Stage:
    name: str
    lines: list[str]
    cypher: str | None = None


@drawn("answer")
@dataclass
class Answer:
    """`kind` is the question's class. `method` is text, neural, list, count or two-step."""

    question: str
    answer: str | None = None
    confidence: float = 0.0
    sentence: str | None = None
    document: str | None = None
    kind: str = ""
    method: str = "text"
    count: int | None = None
    items: list[Item] = field(default_factory=list, repr=False)
    alternatives: list[Item] = field(default_factory=list, repr=False)
    sentences: list[Evidence] = field(default_factory=list, repr=False)
    stages: list[Stage] = field(default_factory=list, repr=False)
    notes: list[str] = field(default_factory=list)

    def take(self, item: Item) -> None:
        self.answer, self.confidence = item.answer, item.confidence
        self.document, self.sentence = item.evidence[0].document, item.evidence[0].sentence

    def take_all(self, items: list[Item], method: str) -> None:
        self.take(items[0])
        self.answer = "; ".join(item.answer for item in items)
        self.confidence = round(sum(item.confidence for item in items) / len(items), 3)
        self.items, self.count, self.method = items, len(items), method


@dataclass
class Taught:
    """`accuracy` has the shares of questions with the right `coarse` and `fine` class."""

    questions: int = 0
    classes: list[str] = field(default_factory=list)
    patterns: dict[str, dict[str, float]] = field(default_factory=dict)
    accuracy: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
