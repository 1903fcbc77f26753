"""The extractor that a corpus's saved lessons make."""

from askback.language.relations.extractor import Extractor
from askback.store import Store


def extractor(store: Store) -> Extractor:
    return Extractor()
