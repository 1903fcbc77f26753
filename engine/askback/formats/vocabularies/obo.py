"""OBO ontologies. `is_a` gives the hierarchy, and exact synonyms are a term's other names."""

import re
from collections.abc import Iterator

from askback.formats.source import Source
from askback.formats.tables.names import snake_case
from askback.formats.tagged import Entry
from askback.formats.vocabulary import ANY_KIND, Vocabulary
from askback.records import VocabularyEntry

SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(BROAD|NARROW|RELATED)?')
TRAILER = re.compile(r"\s+(?:!\s.*|\{[\w:/.#-]+=.*\}(?:\s+!.*)?)$")
ESCAPES = {"n": " ", "t": " ", "W": " "}


def read(source: Source) -> Vocabulary:
    stanzas = source.one_by_one(_stanzas(source))
    _, header = next(stanzas)
    vocabulary = Vocabulary(header.first("ontology").rpartition("/")[2].partition(".")[0].lower())
    for kind, stanza in stanzas:
        if kind != "[Term]":
            continue
        id, name = _plain(stanza.first("id")), _plain(stanza.first("name"))
        if _plain(stanza.first("is_obsolete")).lower() == "true":
            vocabulary.skipped.append(source.skip(stanza.line, f"{id} is obsolete"))
        elif not id or not name:
            vocabulary.skipped.append(source.skip(stanza.line, "it lacks its id or its name"))
        else:
            synonyms = map(SYNONYM.match, stanza.every("synonym", "exact_synonym"))
            entry = VocabularyEntry(
                id,
                name,
                snake_case(stanza.first("namespace") or header.first("default-namespace")) or ANY_KIND,
                tuple(_unescaped(synonym[1]) for synonym in synonyms if synonym and not synonym[2]),
                tuple(parent.split()[0] for parent in stanza.every("is_a")),
            )
            vocabulary.entries.append(entry)
    return vocabulary


def _stanzas(source: Source) -> Iterator[tuple[str, Entry]]:
    kind, stanza = "header", Entry(1)
    for number, line in source.lines():
        if line.startswith("["):
            yield kind, stanza
            kind, stanza = line.strip(), Entry(number)
        else:
            tag, _, value = line.partition(":")
            stanza.add(tag.strip(), value)
    yield kind, stanza


def _plain(value: str) -> str:
    return _unescaped(TRAILER.sub("", value))


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), value).strip()
