"""Fields of types that only an analyst's own Cypher sets, such as dates and points."""

import math
from typing import Any

from askback.formats.values import storable
from askback.store import Store
from askback.store.typed_json import decoded, encoded
from askback.store.values import plain

_USUAL = (str, int, bool)


def readable(value: Any) -> Any:
    """As a load would have stored it."""
    return value if _is_usual(value) else storable(plain(value)) or str(value)


def keep_odd_values(store: Store, documents: list[dict[str, object]]) -> None:
    """Have `documents`, which are about to replace stored ones, keep the values that they only retell."""
    by_id = {document["id"]: document for document in documents}
    for row in store.read("documents.odd_fields", ids=list(by_id)):
        document, name, value = by_id[row["id"]], row["name"], row["value"]
        if document.get(name) == readable(value):
            document |= decoded(encoded({name: value}))


def _is_usual(value: Any) -> bool:
    if type(value) is list:
        return not value or type(value[0]) in _USUAL or all(map(_is_usual, value))
    return type(value) in _USUAL or (type(value) is float and math.isfinite(value))
