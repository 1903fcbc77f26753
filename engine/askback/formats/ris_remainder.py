"""What RIS has no tag for, such as the user's id and fields: askback's exports keep it in a user-defined one."""

import json

from askback.formats.identifiers import canonical_id
from askback.formats.tables.fields import LABEL_FIELDS, set_labels, set_own
from askback.formats.tables.names import field_name, snake_case
from askback.records import Record

TAG = "U5"
_MARK = "askback "


def written(record: Record, read_back: Record) -> str:
    """The id, and each field that the other tags do not give back as it is. One that they invent is null."""
    names = sorted({*record.fields, *read_back.fields})
    lacking = {
        name: record.fields.get(name)
        for name in names
        if record.fields.get(name) != read_back.fields.get(name)
    }
    remainder = json.dumps({"id": record.id, **lacking})
    return _MARK + remainder.replace("  ", " \\u0020")  # a reader makes one space of two


def restore(record: Record, text: str) -> None:
    try:
        remainder = dict(json.loads(text.removeprefix(_MARK))) if text.startswith(_MARK) else {}
    except (ValueError, TypeError, RecursionError):
        return  # some other program's
    if (id := remainder.pop("id", None)) is not None:
        record.id = canonical_id(id) or None
    for given, value in remainder.items():
        name = field_name(snake_case(str(given)), ())
        record.fields.pop(name, None)
        if name in LABEL_FIELDS:
            record.tags = [tag for tag in record.tags if tag.source != name]
        (set_labels if name in LABEL_FIELDS else set_own)(record, name, value)
