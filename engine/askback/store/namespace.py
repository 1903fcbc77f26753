"""Which labels are ours in a database that others may use too."""

import re
from collections.abc import Collection

from askback.errors import StoreError, UsageError
from askback.store.connection import Connection
from askback_cypher.escape import Statement
from askback_cypher.schema import MARKER, Schema

SHARED_PREFIX = "Askback"
_NAME = re.compile(r"[^\W\d_][\w-]{0,63}")


def check_name(namespace: str | None) -> None:
    if namespace and not _NAME.fullmatch(namespace):
        raise UsageError(
            f"{namespace!r} cannot be a namespace",
            "use up to 64 letters, digits, _ and -, starting with a letter",
        )


def find_schema(connection: Connection, namespace: str | None) -> Schema | None:
    """The schema of the corpus that `namespace` names, if there is one."""
    labels = _labels(connection)
    for prefix in [namespace] if namespace else ["", SHARED_PREFIX]:
        if prefix + MARKER in labels:
            return Schema(prefix)
    return None


def choose_schema(connection: Connection, namespace: str | None, coming: Collection[str] = ()) -> Schema:
    """The schema for a new corpus: one whose labels nobody else has nodes or rules on, or has `coming`."""
    indexes = connection.read(Statement(Schema().statement("corpus.labels_with_indexes"), {}))
    taken = _labels(connection) | {
        label for index in indexes if "askback_" not in index["name"] for label in index["labels"]
    }
    for marker in [label for label in taken if label.endswith(MARKER)]:
        taken -= set(Schema(marker.removesuffix(MARKER)).labels)
    schema = Schema(namespace or (SHARED_PREFIX if taken or set(coming) & set(Schema().labels) else ""))
    taken.update(coming)
    if clashes := sorted(taken.intersection(schema.labels)):
        raise StoreError(
            f"{connection} already uses the label {clashes[0]} for other data",
            "choose another prefix with --namespace",
        )
    return schema


def _labels(connection: Connection) -> set[str]:
    return {
        row["label"] for row in connection.read(Statement(Schema().statement("corpus.labels_in_use"), {}))
    }
