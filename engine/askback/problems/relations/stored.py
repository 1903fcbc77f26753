"""The extractor that a corpus's saved lessons make."""

from askback.language.entities.hierarchy import Hierarchy
from askback.language.relations.extractor import Extractor
from askback.language.relations.model import RelationModel
from askback.problems.entities import lessons
from askback.store import Store


def extractor(store: Store) -> Extractor:
    models = [RelationModel(**model) for model in lessons.saved(store, lessons.RELATIONS) or ()]
    return Extractor(models, hierarchy(store)) if models else Extractor()


def hierarchy(store: Store) -> Hierarchy:
    return Hierarchy(dict(store.value("recognition.hierarchy")) if store.exists() else {})
