"""What `entities` returns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from askback.language.entities.lessons import Lessons
from askback.problems.drawing import drawn
from askback.problems.entities.gold import Score


@dataclass(frozen=True, slots=True)
class DocumentMention:
    """Offsets count over the title, one space and the text. `entity` is an id, and `name` its name."""

    document: str
    start: int
    end: int
    text: str
    kind: str
    entity: str
    name: str
    confidence: float
    match: str


@dataclass(frozen=True, slots=True)
class EntityCount:
    entity: str
    name: str
    kind: str
    documents: int
    mentions: int


@dataclass(frozen=True)
class Learned:
    """`kinds` gives the gold's name for each of the vocabulary's. `features` are the tagger's, if it has one."""

    documents: int
    kinds: dict[str, str]
    synonyms: dict[str, str]
    blocked: list[str]
    thresholds: dict[str, float]
    features: int

    @classmethod
    def of(cls, lessons: Lessons, documents: int) -> "Learned":
        synonyms = {spelling: entity for spelling, _, entity, _ in lessons.synonyms}
        features = len(lessons.tagger.features) if lessons.tagger else 0
        return cls(
            documents, lessons.kinds, synonyms, sorted(lessons.blocked.values()), lessons.thresholds, features
        )


@drawn("entities")
@dataclass
class Entities:
    """`entities` counts the mentions, those in most documents first."""

    documents: int = 0
    mentions: list[DocumentMention] = field(default_factory=list, repr=False)
    entities: list[EntityCount] = field(default_factory=list, repr=False)
    scores: list[Score] = field(default_factory=list)
    learned: Learned | None = field(default=None, repr=False)
    notes: list[str] = field(default_factory=list)


def entity_counts(mentions: Sequence[DocumentMention]) -> list[EntityCount]:
    groups: dict[str, list[DocumentMention]] = defaultdict(list)
    for mention in mentions:
        groups[mention.entity].append(mention)
    counts = []
    for entity, group in groups.items():
        name, kind = Counter((mention.name, mention.kind) for mention in group).most_common(1)[0][0]
        counts.append(
            EntityCount(entity, name, kind, len({mention.document for mention in group}), len(group))
        )
    return sorted(counts, key=lambda count: (-count.documents, -count.mentions, count.entity))
