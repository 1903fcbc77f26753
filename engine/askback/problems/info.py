"""`info`: what a corpus holds."""

from dataclasses import dataclass

from askback.problems.analyze.status import status
from askback.problems.drawing import drawn
from askback.problems.languages import documents_by_language
from askback.problems.sets import SetInfo, all_sets
from askback.progress import each
from askback.store import Store
from askback_grammar.resolved import Scalar


@dataclass(frozen=True)
class FieldInfo:
    """`low` and `high` are the extremes of a field of numbers or dates."""

    name: str
    documents: int
    values: int
    commonest: list[Scalar]
    low: Scalar | None
    high: Scalar | None


@dataclass(frozen=True)
class TagSource:
    source: str
    documents: int
    tags: int
    commonest: list[str]


@dataclass(frozen=True)
class VocabularyInfo:
    name: str
    concepts: int


@drawn("info")
@dataclass(frozen=True)
class Info:
    """`with_mentions` documents name an entity in their text.

    `parsed` ones have sentences and frames, and `analysed` ones current mentions and relations too.
    """

    documents: int
    words: int
    with_mentions: int
    parsed: int
    analysed: int
    fields: list[FieldInfo]
    tags: list[TagSource]
    vocabularies: list[VocabularyInfo]
    sets: list[SetInfo]
    languages: dict[str, int]  # documents, by the code of their language


def info(store: Store) -> Info:
    names = sorted(store.state()["fields"])
    fields = store.cached("field counts", lambda: _fields(store, names), ignores_sets=True)
    tags = store.cached("tag counts", lambda: store.read("info.tags"), ignores_sets=True)
    return Info(
        **store.read("info.counts")[0],
        parsed=status(store).parsed,
        analysed=status(store).analysed,
        fields=list(fields),
        tags=[TagSource(**row) for row in tags],
        vocabularies=[VocabularyInfo(**row) for row in store.read("info.vocabularies")],
        sets=all_sets(store),
        languages=documents_by_language(store),
    )


def _fields(store: Store, names: list[str]) -> list[FieldInfo]:
    counted = each("Counting values", names, "fields")
    return [FieldInfo(name, **store.read("info.field", field=name)[0]) for name in counted]
