"""Classes as a field of tags, which behaves as if it had been loaded with the documents."""

import re

from askback.errors import UsageError
from askback.problems.classify.labels import Labels, read_labels
from askback.problems.documents import fetch_entries
from askback.problems.load.entry import Given
from askback.problems.load.feeds import STATEMENT_KEY
from askback.problems.load.tidying import changing
from askback.problems.load.writer import Writer
from askback.problems.wording import counted, listed
from askback.progress import progress
from askback.records import BIBLIOGRAPHIC_FIELDS, Tag
from askback.store import Store

# Like a statement, and unlike a file, this source keeps no document in the corpus.
_SOURCE = f"{STATEMENT_KEY}classify>"
_RESERVED = {"id", "title", "text", "tag", "entity", "major", *BIBLIOGRAPHIC_FIELDS} - {"mesh", "keywords"}


def check_field(name: str) -> None:
    if name in _RESERVED or not re.fullmatch(r"[a-z][a-z0-9_]{0,99}", name):
        raise UsageError(
            f"{name!r} cannot name a field of tags", "use a lower-case word of your own, such as predicted"
        )


def check_untagged(store: Store, field: str, labels: Labels) -> None:
    held = read_labels(store, list(labels), (field,))
    if taken := [id for id, names in held.items() if names and set(names) != set(labels[id])]:
        raise UsageError(
            f"the field {field} has other values in {counted(len(taken), 'document')}: {listed(taken, 3)}",
            "choose another name, or pass --replace",
        )


def write_tags(store: Store, field: str, labels: Labels) -> None:
    """The caller holds the writer's lock."""
    blocks = store.read("blocks.numbers_of", ids=list(labels))
    with (
        changing(store, bool(blocks)),
        progress("Tagging", len(labels)) as advance,
        Writer(store, advance) as writer,
    ):
        for block in blocks:
            entries = fetch_entries(store, block["ids"])
            for entry in entries:
                names = labels[entry.id]
                entry.tags = [tag for tag in entry.tags if tag.source != field] + [
                    Tag(name, field) for name in names
                ]
                entry.fields.pop(field, None)
                entry.fields.update({field: names} if names else {})
                earlier = entry.sources[_SOURCE]["fields"] if _SOURCE in entry.sources else []
                entry.sources[_SOURCE] = Given(digests=[], fields=sorted({*earlier, field}))
            writer.update(block["number"], entries)
