"""The recogniser that a corpus's vocabularies and saved lessons make."""

from askback.errors import UsageError
from askback.language.entities.lessons import Lessons, TaggerWeights
from askback.language.entities.mention import Concept
from askback.language.entities.names import Vocabulary
from askback.language.entities.recogniser import Recogniser
from askback.language.gazetteer import MATCHES
from askback.problems.entities import lessons
from askback.store import Store

USUAL_MATCH = "lemma"


def recogniser(store: Store, match: str | None = None) -> Recogniser:
    """`match` overrules the saved way of matching."""
    if match is not None and match not in MATCHES:
        raise UsageError(f"there is no way of matching named {match!r}", f"choose from {', '.join(MATCHES)}")
    if not store.exists():
        return Recogniser(Vocabulary((), match or USUAL_MATCH))
    store.state()
    return store.cached(("recogniser", match), lambda: _read(store, match))


def _read(store: Store, match: str | None) -> Recogniser:
    saved = lessons.saved(store, lessons.ENTITIES) or {}
    concepts = (Concept(*row) for row in store.value("recognition.concepts"))
    vocabulary = Vocabulary(concepts, match or saved.get("match", USUAL_MATCH))
    if not (taught := saved.get("lessons")):
        return Recogniser(vocabulary)
    tagger = taught["tagger"] and TaggerWeights(**taught["tagger"])
    return Recogniser(vocabulary, Lessons(**taught | {"tagger": tagger}), all_kinds=True)


def as_lesson(recogniser: Recogniser) -> dict[str, object]:
    return {lessons.ENTITIES: {"match": recogniser.vocabulary.match, "lessons": recogniser.lessons}}
