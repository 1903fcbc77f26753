"""Which documents mention something, and how many."""

import re
from collections.abc import Collection

from askback.language.questions.lexicon import keys
from askback.language.questions.sentences import Source, sentences_of
from askback.language.questions.shapes import Mentioning
from askback.language.words import tokenize
from askback.problems.answer.facts import vocabulary_entities
from askback.problems.answer.results import Answer, Evidence, Item
from askback.problems.answer.trace import Trace
from askback.problems.search import in_order, search

MOST_ITEMS = 1000


def answer_with_documents(
    trace: Trace, asked: Mentioning, within: Collection[str] | None, result: Answer
) -> None:
    store, names = trace.store, list[str]()
    if asked.name is None or not tokenize(asked.name):
        ids = [] if asked.name else in_order(trace.read("documents.ids")[0]["ids"])
    else:
        # "and" and "or" join names, unless a vocabulary has the whole.
        whole = vocabulary_entities(store, asked.name)
        parts = [asked.name] if whole else re.split(r" (and|or) ", asked.name.removeprefix("both "))
        names = [re.sub(r"^(?:the|an?) ", "", name) for name in parts[::2]]
        clauses = [_clause(trace, name) for name in names]
        query = " ".join(
            f"{clause} {link.upper()}" for clause, link in zip(clauses, [*parts[1::2], ""], strict=True)
        )
        found = search(store, query)
        ids = found.ids
        result.notes += found.notes
        trace.ran(found.cypher)
    ids = ids if within is None else [id for id in ids if id in within]
    trace.stage("graph query", [f"documents that mention {asked.name or 'anything'}: {len(ids):,}"])
    rows = store.read("documents.texts", ids=ids[:MOST_ITEMS])
    method = "count" if asked.counts else "list"
    if rows:
        result.take_all([_item(Source(row["id"], row["title"], row["text"]), names) for row in rows], method)
    if asked.counts:
        result.answer, result.confidence, result.method = str(len(ids)), 1.0, method
    result.count = len(ids)
    if len(ids) > MOST_ITEMS:
        result.notes.append(
            f"the first {MOST_ITEMS:,} documents are given as items; askback search finds all"
        )


def _clause(trace: Trace, name: str) -> str:
    """The name in any inflection, or its entity under any name."""
    entities = (
        f'entity:"{id}"' for id in vocabulary_entities(trace.store, name) if not {'"', "\\"} & set(id)
    )
    return "(" + " OR ".join([f'"{" ".join(tokenize(name)) or "none"}"', *entities]) + ")"


def _item(source: Source, names: list[str]) -> Item:
    wanted = {key for name in names for key in keys(name)}
    texts = [*filter(None, [source.title]), *(sentence.text for sentence in sentences_of(source))]
    best = max(texts, key=lambda text: len(wanted.intersection(keys(text))), default=None)
    return Item(source.id, 1.0, [Evidence(source.id, best)])
