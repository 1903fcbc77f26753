"""The prefixes and columns that loads have used, so that a file named as a subset is read the same way."""

import json
from dataclasses import astuple

from askback.formats import Columns
from askback.store import Store

Reading = tuple[str, Columns]
_USUAL: Reading = ("", Columns())


def readings(store: Store) -> list[Reading]:
    stored = map(json.loads, store.state().get("readings", []))
    return [_USUAL, *((prefix, Columns(*columns)) for prefix, *columns in stored)]


def remember(store: Store, prefix: str, columns: Columns) -> None:
    if (prefix, columns) != _USUAL and (prefix, columns) not in readings(store):
        store.write(readings=[*store.state().get("readings", []), json.dumps([prefix, *astuple(columns)])])
