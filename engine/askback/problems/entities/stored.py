"""The recogniser that a corpus's vocabularies and saved lessons make."""

from askback.language.entities.mention import Concept
from askback.language.entities.recogniser import Recogniser
from askback.store import Store


def recogniser(store: Store) -> Recogniser:
    return Recogniser(Concept(*row) for row in store.value("recognition.concepts"))
