"""From documents to their words and links. It reads no store, so any worker can do it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from askback.language.gazetteer import Gazetteer
from askback.language.inflections import lemma
from askback.language.languages import ENGLISH
from askback.language.lemmas import lemma_in
from askback.language.word_block import WordBlock, document_tokens
from askback.problems.load.entry import Entry
from askback.problems.load.links import link_writes
from askback.store import Write
from askback_cypher.schema import BOUNDARY


class Held(NamedTuple):
    """What stays of a stored block: each id with its tokens, and the language of each."""

    documents: list[tuple[str, list[str]]]
    languages: dict[str, str]


class Indexed(NamedTuple):
    """`tokens` and `languages` are by id. `documents` are the properties of the entries."""

    block: WordBlock
    tokens: dict[str, list[str]]
    languages: dict[str, str]
    documents: list[dict[str, object]]


class Task(NamedTuple):
    number: int
    held: Held
    entries: Sequence[Entry]


class Prepared(NamedTuple):
    """The properties of the entries, the writes that link them, and those of their block."""

    documents: list[dict[str, object]]
    links: list[Write]
    block: list[Write]


@dataclass
class Indexer:
    """Holds the vocabularies as plain names, so that it can be sent to another process."""

    names: list[tuple[str, str, list[str]]]

    @cached_property
    def gazetteer(self) -> Gazetteer:
        return Gazetteer(self.names)

    def __call__(self, task: Task) -> Prepared:
        number, _, entries = task
        block, tokens, languages, documents = index_block(*task)
        foreign = sorted(set(block.languages) - {ENGLISH})
        aliased = [{"id": entry.id, "aliases": entry.aliases} for entry in entries if entry.aliases]
        links: list[Write] = [
            *([("documents.add_aliases", {"documents": aliased})] if aliased else []),
            *link_writes(entries, tokens, languages, self.gazetteer),
        ]
        of_block: list[Write] = [
            *([("blocks.note_languages", {"languages": foreign})] if foreign else []),
            ("blocks.put", {"block": block.properties(number)}),
            ("corpus.add_fields", {"fields": sorted({name for entry in entries for name in entry.fields})}),
        ]
        return Prepared(documents, links, of_block)


def index_block(number: int, held: Held, entries: Sequence[Entry]) -> Indexed:
    """All that is stored of the words of a block, once `entries` have joined what it holds."""
    new = {entry.id: entry for entry in entries}
    block = WordBlock.of(
        chain(held.documents, ((entry.id, document_tokens(entry.title, entry.text)) for entry in entries)),
        lambda id, tokens: held.languages.get(id) or new[id].language(tokens),
    )
    languages = dict(zip(block.ids, block.languages, strict=True))
    foreign = sorted(set(block.languages) - {ENGLISH})
    tokens = dict(block.documents())
    lemmas = dict(block.documents([*map(lemma, block.words)])) if ENGLISH in block.languages else {}
    for id in new if foreign else ():
        if languages[id] != ENGLISH:
            lemmas[id] = [*map(partial(lemma_in, languages[id]), tokens[id])]
    documents = [_properties(new[id], number, tokens[id], lemmas[id], languages[id]) for id in new]
    return Indexed(block, tokens, languages, documents)


def _properties(
    entry: Entry, block: int, words: list[str], lemmas: list[str], language: str
) -> dict[str, object]:
    title_length = words.index(BOUNDARY)
    return {
        **entry.fields,
        "id": entry.id,
        "title": entry.title,
        "text": entry.text,
        "_block": block,
        **({} if language == ENGLISH else {"_language": language}),
        "_origin": entry.origin(),
        "_words": f" {' '.join(words)} ",
        "_lemmas": f" {' '.join(lemmas)} ",
        "_title_words": " ".join(words[:title_length]),
        "_title_lemmas": " ".join(lemmas[:title_length]),
    }
