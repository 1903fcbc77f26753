"""One document with its sentences: as stored or, where it has no current analysis, as read in memory."""

from dataclasses import dataclass
from itertools import islice

from askback.language.frames import Frame
from askback.language.languages import ENGLISH
from askback.problems.analyze import in_memory
from askback.problems.analyze.results import Elision, Naming, Sentence
from askback.problems.documents import documents
from askback.problems.subsets import select
from askback.records import Document
from askback.store import Row, Store

_IN_MEMORY = "analysed in memory: the graph has these sentences only after askback analyze"
_WITHOUT_MENTIONS = (None, "syntax")


@dataclass
class Reading:
    """Each tag has an `id`, `name` and `kind`. The sentences are `pending` where they were not asked for."""

    document: Document
    language: str
    tags: list[Row]
    sentences: list[Sentence]
    notes: list[str]
    pending: bool = False
    stored: bool = False


def reading(store: Store, id: str | int, analyse: bool = True) -> Reading:
    document = next(documents(store, select(store, [id]).ids))
    [stored] = store.read("views.document", id=document.id)
    result = Reading(document, stored["language"], stored["tags"], [], [])
    if stored["stamp"] not in _WITHOUT_MENTIONS:
        rows = store.read("views.sentences", id=document.id)
        result.sentences, result.stored = [_sentence(result.language, **row) for row in rows], True
    elif not in_memory.is_few(store, [document.id]):
        result.notes.append("this document is too long to analyse in passing; askback analyze reads it")
    elif analyse:
        result.sentences = in_memory.analyses(store, [document.id], "entities")[0].sentences
        result.notes.append(_IN_MEMORY if result.sentences else "no parser is at hand for this document")
    else:
        result.pending = True
    return result


def frame_of(key: str, language: str = ENGLISH) -> Frame:
    front, head, modifier = key.split("=")
    return Frame(head, modifier, front.partition(">")[2], language)


def _sentence(language: str, sentence: Row, frames: list[str], mentions: list[Row]) -> Sentence:
    namings = [
        Naming(
            *(
                row[key]
                for key in ("start", "end", "signal", "pragmatics", "entity", "name", "confidence", "syntax")
            )
        )
        for row in mentions
    ]
    field, start, end, text, shape = (sentence[key] for key in ("field", "start", "end", "signal", "syntax"))
    stated = [frame_of(key, language) for key in sorted(frames)]
    return Sentence(field, start, end, text, shape, stated, _ellipses(sentence), sorted(namings), [])


def _ellipses(sentence: Row) -> list[Elision]:
    """The expansions of all of them are stored as one list, and `_elided` shows where it parts."""
    phrases = iter(sentence["expansions"] or ())
    groups = (sentence["_elided"] or "").split(";")
    return [
        Elision(text, expression, list(islice(phrases, keys.count("|") + 1)))
        for text, expression, keys in zip(
            sentence["ellipses"] or (), sentence["expressions"] or (), groups, strict=False
        )
    ]
