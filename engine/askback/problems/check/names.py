"""Ids that everything else relies on, and the keys by which entities are found."""

import hashlib
from collections.abc import Iterator
from typing import Any

from askback.formats import canonical_id
from askback.language.words import name_key
from askback.problems.batches import batched
from askback.problems.check.inspection import BATCH, Inspection, set_aside
from askback.problems.load.identity import too_long


def check_ids(check: Inspection) -> None:
    for label, key in (("Document", "id"), ("Entity", "id"), ("DocumentSet", "name")):
        parts = {"label": check.store.schema.label(label), "key": key}
        for batch in batched(set_aside(check.rows("misnamed", **parts)), BATCH):
            check.found("ids", [f"{label} {'without one' if name is None else name}" for _, name in batch])
            if check.repairs:
                _rename(check, batch, parts)


def _rename(check: Inspection, batch: list[Any], parts: dict[str, str]) -> None:
    """The number 7 becomes "7". Where more is lost, the old value stays as `original_id`."""
    wishes = [canonical_id(name) if type(name) in (str, int, float) else "" for _, name in batch]
    asking = check.statement("names_taken", {"names": wishes}, **parts)
    taken = {"", *check.store.connection.read(asking)[0]["names"]}
    rows, key = [], parts["key"]
    for (node, name), wish in zip(batch, wishes, strict=True):
        if wish in taken or too_long(key, wish):
            free = f"{wish[:100] or 'cypher'}-{hashlib.sha256(node.encode()).hexdigest()[:8]}"
            rows.append([node, {key: free} | ({} if name in (None, "") else {f"original_{key}": name})])
        else:
            taken.add(wish)
            rows.append([node, {key: wish}])
    check.fix(("check.set", {"rows": rows}))


def check_entities(check: Inspection) -> None:
    for batch in batched(set_aside(_misfiled(check)), BATCH):
        check.found("entities", [id for *_, id in batch])
        check.fix(("check.set", {"rows": batch}))


def _misfiled(check: Inspection) -> Iterator[list[object]]:
    for node, id, name, synonyms, key, synonym_keys, awaits_name in check.rows("entities"):
        if awaits_name and name is None:
            continue
        text = str(id if name is None else name)
        wanted: dict[str, object] = {} if text == name else {"name": text}
        if key != (due := name_key(text[:200] if too_long("name", text) else text)):
            wanted["_key"] = due
        if key is None:
            wanted["_own"] = True  # askback made no entity without a key
        if synonyms is not None:
            listed = [str(each) for each in (synonyms if isinstance(synonyms, list) else [synonyms])]
            if (keys := sorted(set(map(name_key, listed)))) != synonym_keys or listed != synonyms:
                wanted |= {"synonyms": listed, "_synonym_keys": keys}
        if wanted:
            yield [node, wanted, id]
