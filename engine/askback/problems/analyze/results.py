"""What the analysis of one document gives. Offsets count characters of the sentence's field."""

from dataclasses import dataclass, field
from typing import NamedTuple

from askback.language.frames import Frame


class Source(NamedTuple):
    id: str
    title: str
    text: str
    with_trees: bool = False
    language: str = "en"


@dataclass(frozen=True, slots=True)
class Word:
    """`head` is the place of another word in the sentence, from 0, or -1 for the root."""

    text: str
    lemma: str
    pos: str
    label: str
    head: int
    start: int


class Elision(NamedTuple):
    text: str
    expression: str
    expansions: list[str]


class Naming(NamedTuple):
    """A mention. `label` is the dependency label of its head word."""

    start: int
    end: int
    text: str
    kind: str
    entity: str
    name: str
    confidence: float
    label: str


class Claim(NamedTuple):
    """A relation between two entities, with the sentences that are its evidence."""

    subject: str
    predicate: str
    object: str
    negated: bool
    confidence: float
    evidence: list[str]


@dataclass
class Sentence:
    """`shape` has the dependency labels of the root and of what hangs from it."""

    field: str
    start: int
    end: int
    text: str
    shape: str
    frames: list[Frame]
    ellipses: list[Elision]
    mentions: list[Naming]
    words: list[Word]


@dataclass
class Analysis:
    id: str
    sentences: list[Sentence] = field(default_factory=list)
    relations: list[Claim] = field(default_factory=list)

    def entity_names(self) -> dict[str, str]:
        """By id, as the first sentence with each has it."""
        return {m.entity: m.name for sentence in self.sentences[::-1] for m in sentence.mentions}
