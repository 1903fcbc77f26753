"""`db restore`. Until its last transaction the corpus is marked, and every other command refuses it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, Any

from askback.errors import FileError, StoreError, UsageError
from askback.problems.backup import file
from askback.problems.backup.file import Contents, Node, Part, Relationship
from askback.problems.backup.places import Places
from askback.problems.backup.results import Backup
from askback.problems.backup.rules import OWN_NAME, Rule, all_rules, has_failed
from askback.problems.backup.statements import statement
from askback.problems.scratch import needing_room
from askback.problems.wording import counted
from askback.progress import each, progress
from askback.store import Store
from askback.store.failures import is_refusal
from askback_cypher import escape
from askback_cypher.schema import FORMAT_VERSION, MARKER

FEW_NODES = 2000
BATCH_BYTES = 4 * 2**20


def restore(store: Store, path: Path, replace: bool) -> Backup:
    with _opened(path) as source:
        with progress("Verifying the backup", path.stat().st_size, "B") as advance:
            contents = file.verify(source, path, advance)
        own = Store(store.connection, store.namespace, restores=True)
        own.create(contents.other_labels, restoring=path.name)
        with needing_room("the nodes' places"), own.writing() as state, closing(Places()) as places:
            _check_room(own, contents, replace or "restoring" in state)
            run = _Restore(own, contents, places)
            run.clear(path.name)
            run.fill(file.read(source, path))
            run.finish()
    store.readers.forget()
    return Backup.of(path, contents, run.notes)


def _opened(path: Path) -> IO[bytes]:
    if not path.is_file():
        cause = f"{path} is not a regular file" if path.exists() else f"there is no file {path}"
        raise FileError(cause, "name a file that askback db backup wrote")
    try:
        return path.open("rb")
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}", "check that you may read it") from None


def _check_room(store: Store, contents: Contents, may_replace: bool) -> None:
    if clashes := sorted(contents.other_labels.intersection(store.schema.labels)):
        raise UsageError(
            f"the backup uses the label {clashes[0]} for other data; nothing was restored",
            "choose another prefix with --namespace",
        )
    if not may_replace and store.connection.read(statement(store.schema, "count"))[0]["nodes"]:
        documents = counted(store.value("documents.count"), "document")
        raise UsageError(
            f"{store.connection} already holds a corpus there, of {documents}; nothing was restored",
            "choose another place with --db or --namespace, or pass --replace",
        )


class _Restore:
    def __init__(self, store: Store, contents: Contents, places: Places) -> None:
        self.store, self.contents, self.places = store, contents, places
        self.schema = store.schema
        self.notes: list[str] = []
        self.loose = 0

    def clear(self, name: str) -> None:
        """Leaves the corpus's own node, its lock, and the constraint that keeps that node single."""
        store, schema = self.store, self.schema
        self.marker = self._set_state({"format": FORMAT_VERSION, "fields": [], "restoring": name})
        # Without indexes, writing much is quicker. With little, making them anew would take longest.
        kept = self.contents.rules if self.contents.nodes < FEW_NODES else []
        for rule in all_rules(store):
            if rule in kept and rule.name.startswith(OWN_NAME) and not has_failed(store, rule):
                continue
            if rule.own_labels not in ([], [MARKER]) and not rule.labels:
                store.connection.write([rule.dropping(schema)], repeatable=True)
        deleting = [statement(schema, name) for name in ("detach_marker", "detach_some", "delete_some")]
        with progress("Removing the old corpus", unit="nodes and relationships") as advance:
            while done := sum(row["count"] for rows in store.run(*deleting) for row in rows):
                advance(done)
        self.others_types = set(store.value("backup.relationship_types"))

    def fill(self, parts: Iterable[tuple[Part, int]]) -> None:
        contents = self.contents
        if contents.neighbours:
            labels = contents.neighbour_labels
            wanted = "%|!%" if None in labels else "|".join(escape.name(str(label)) for label in labels)
            rows = self.store.connection.stream_as_stored(statement(self.schema, "candidates", labels=wanted))
            nodes = (Node(id, [], labels, False, properties) for id, labels, properties in rows)
            self.places.offer(nodes, all_rules(self.store))
        total = contents.nodes + contents.neighbours + contents.relationships
        with progress("Restoring", total, "nodes and relationships") as advance:
            for batch in _batches(parts):
                self._put_nodes([part for part in batch if isinstance(part, Node)])
                self._put_relationships([part for part in batch if isinstance(part, Relationship)])
                advance(len(batch))
        if self.loose:
            self.notes.append(
                f"left out {counted(self.loose, 'relationship')} whose other end is not here, "
                "such as a node of another corpus"
            )

    def finish(self) -> None:
        taken = {rule.name_in(self.schema) for rule in all_rules(self.store)}
        for rule in each("Making indexes", self.contents.rules, "indexes"):
            self._put_rule(rule, taken)
        self._set_state(self.contents.state)

    def _set_state(self, state: dict[str, Any]) -> str:
        [[row]] = self.store.run(statement(self.schema, "set_state", {"state": {**state, "name": "askback"}}))
        return str(row["id"])

    def _put_nodes(self, nodes: list[Node]) -> None:
        groups = defaultdict(list)
        for node in nodes:
            if MARKER in node.own_labels:
                self.places.put([(node.id, self.marker)])
            elif node.own_labels or not (self.places.recognise(node) or node.borrowed):
                labels = [*map(self.schema.label, node.own_labels), *map(escape.name, node.labels)]
                groups["".join(f":{label}" for label in labels)].append(node)
        creating = [
            statement(
                self.schema, "create_nodes", {"rows": [node.properties for node in group]}, labels=labels
            )
            for labels, group in groups.items()
        ]
        for group, [row] in zip(groups.values(), self.store.run(*creating) if groups else [], strict=True):
            self.places.put(zip((node.id for node in group), row["ids"], strict=True))

    def _put_relationships(self, relationships: list[Relationship]) -> None:
        places = self.places.of({id for one in relationships for id in (one.start, one.end)})
        groups = defaultdict(list)
        for start, kind, end, properties in relationships:
            if start in places and end in places:
                groups[kind].append([places[start], places[end], properties])
            else:
                self.loose += 1
        if groups:
            self.store.run(
                *(
                    statement(self.schema, "create_relationships", {"rows": rows}, type=escape.name(kind))
                    for kind, rows in groups.items()
                )
            )

    def _put_rule(self, rule: Rule, taken: set[str]) -> None:
        """One of an analyst's that this server will not have costs only itself."""
        name = rule.name_in(self.schema)
        is_ours = rule.name.startswith(OWN_NAME)
        if not rule.is_index and not rule.on_nodes and self.others_types.intersection(rule.labels):
            if name not in taken:
                self.notes.append(f"left out the constraint {name}, which would bind other people's data too")
            return
        if name in taken and not is_ours:  # names are not in a namespace
            name = f"{self.schema.prefix or 'restored'}_{name}"
        try:
            self.store.connection.write([rule.creating(self.schema, name)], repeatable=True)
            self.store.await_index(name, "Indexing")
        except (StoreError, ValueError, TypeError) as error:
            if isinstance(error, StoreError) and (is_ours or not is_refusal(error)):
                raise
            self.notes.append(f"left out {name}: {str(error).splitlines()[0]}")


def _batches(parts: Iterable[tuple[Part, int]]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    room = BATCH_BYTES
    for part, size in parts:
        batch.append(part)
        if (room := room - size) <= 0:
            yield batch
            batch, room = [], BATCH_BYTES
    yield batch
