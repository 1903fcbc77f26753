"""`db backup`. It writes nothing to the database."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from askback.errors import StoreError
from askback.formats.safe_writing import check_target, whole_or_not_at_all
from askback.problems.backup import file
from askback.problems.backup.file import Contents, Node, Part, Relationship
from askback.problems.backup.results import Backup
from askback.problems.backup.rules import Rule, all_rules
from askback.problems.backup.statements import split_labels, statement
from askback.progress import progress
from askback.store import Store
from askback.store.failures import is_denied
from askback.store.typed_json import with_zone_utc
from askback_cypher.schema import MARKER, Schema


def backup(store: Store, path: Path, replace: bool) -> Backup:
    check_target(path, replace)
    contents, notes = Contents(), list[str]()
    with ExitStack() as stack:
        stack.enter_context(store.without_writers())
        state, nodes = store.state(), _count(store)
        advance = stack.enter_context(progress("Backing up", unit="nodes and relationships"))

        def counted() -> Iterator[Part]:
            for part in stack.enter_context(closing(_parts(store, contents, notes))):
                contents.add(part)
                advance(1)
                yield part

        with whole_or_not_at_all(path, replace, packs=False) as draft:
            file.write(draft, state["format"], counted())
            if store.state()["revision"] != state["revision"] or not nodes == contents.nodes == _count(store):
                raise StoreError(
                    "the corpus changed during the backup, so none was written",
                    "run it again when the other writer has finished",
                )
    return Backup.of(path, contents, notes)


def _count(store: Store) -> int:
    return int(store.connection.read(statement(store.schema, "count"))[0]["nodes"])


def _parts(store: Store, so_far: Contents, notes: list[str]) -> Generator[Part, None, None]:
    schema = store.schema

    def rows(name: str) -> Iterator[Any]:
        for *others, properties, in_utc in store.connection.stream_as_stored(statement(schema, name)):
            yield *others, with_zone_utc(properties, in_utc)

    for id, labels, properties in rows("nodes"):
        yield Node(id, *split_labels(schema, labels), False, properties)
    of_corpora = _labels_of_corpora(store)
    for id, labels, properties in rows("neighbours"):
        yield Node(id, [], labels, not of_corpora.isdisjoint(labels), properties)
    for direction in ("outgoing", "incoming") if so_far.neighbours else ("outgoing",):
        yield from map(Relationship._make, rows(direction))
    yield from _rules(store, so_far.types, notes)


def _labels_of_corpora(store: Store) -> set[str]:
    markers = [row["label"] for row in store.read("corpus.labels_in_use") if row["label"].endswith(MARKER)]
    return {label for marker in markers for label in Schema(marker.removesuffix(MARKER)).labels}


def _rules(store: Store, types: set[str], notes: list[str]) -> list[Rule]:
    try:
        rules = all_rules(store)
    except StoreError as error:
        if not is_denied(error):
            raise
        notes.append(
            "this account may not list indexes; after a restore, askback db check makes askback's own"
        )
        return []
    return [rule for rule in rules if (rule.own_labels if rule.on_nodes else types.intersection(rule.labels))]
