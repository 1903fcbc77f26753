"""Named sets of documents."""

from collections.abc import Mapping
from dataclasses import dataclass

from askback.errors import UsageError
from askback.problems.definition import Definition
from askback.problems.wording import suggestion
from askback.store import Store, Write

LONGEST_NAME = 200


@dataclass(frozen=True)
class SetInfo:
    name: str
    size: int
    query: str | None


def all_sets(store: Store) -> list[SetInfo]:
    return [SetInfo(**row) for row in store.read("sets.all")]


def members(store: Store, name: str) -> dict[str, float]:
    """Each member's weight."""
    rows = store.read("sets.fetch", name=name)
    return {id: 1.0 if rank is None else rank for row in rows for id, rank in row["members"]}


def holds(store: Store, name: str, wanted: Mapping[str, float]) -> bool:
    return name in store.value("sets.names") and members(store, name) == wanted


def check_name(name: str, kind: str = "set") -> None:
    if not name.strip() or name.startswith("@") or len(name) > LONGEST_NAME or not name.isprintable():
        raise UsageError(
            f"{name!r} cannot name a {kind}", f"use 1 to {LONGEST_NAME} characters, without the @"
        )


def check_free(store: Store, name: str, wanted: Mapping[str, float] | None, replace: bool) -> None:
    """A name is free also where its set already has just the `wanted` members."""
    check_name(name)
    if not replace and name in store.value("sets.names") and members(store, name) != wanted:
        raise UsageError(f"the set {name!r} exists already", "choose another name, or pass --replace")


def properties_of(name: str, definition: Definition) -> dict[str, object]:
    return {
        "name": name,
        "query": definition.query,
        "_fields": sorted(definition.fields),
        "_entities": sorted(definition.entities),
    }


def saving(name: str, weights: Mapping[str, float], definition: Definition | None = None) -> list[Write]:
    properties = properties_of(name, definition or Definition())
    return [
        *deleting(name),
        ("sets.create", {"properties": properties}),
        ("sets.add_members", {"name": name, "members": [list(member) for member in weights.items()]}),
    ]


def save(
    store: Store, name: str, weights: Mapping[str, float], definition: Definition, replace: bool
) -> None:
    with store.writing():
        check_free(store, name, weights, replace)
        store.write(*saving(name, weights, definition))


def rename(store: Store, name: str, new: str, replace: bool) -> None:
    _check_known(store, name)
    with store.writing():
        if new != name:
            check_free(store, new, None, replace)
            store.write(*deleting(new), ("sets.rename", {"name": name, "new": new}))


def delete(store: Store, name: str) -> None:
    _check_known(store, name)
    with store.writing():
        store.write(*deleting(name))


def _check_known(store: Store, name: str) -> None:
    if name not in (names := store.value("sets.names")):
        raise UsageError(f"no set is named {name!r}", suggestion(name, names, "sets"))


def deleting(*names: str) -> list[Write]:
    return [
        ("sets.drop_subset_edges", {"names": list(names)}),
        ("sets.drop_loose_terms", {}),
        ("sets.delete", {"names": list(names)}),
    ]
