"""`describe` and `describe --by`, from the user's arguments."""

from collections import defaultdict
from os import PathLike
from pathlib import Path
from typing import Any

from askback import formats
from askback.errors import UsageError
from askback.problems.definition import Definition
from askback.problems.describe.describer import Describer
from askback.problems.describe.options import Options
from askback.problems.describe.result import Description, Descriptions
from askback.problems.load.documents import load
from askback.problems.load.feeds import feeds_of
from askback.problems.subsets import Subset, select
from askback.problems.wording import counted, suggestion
from askback.progress import progress
from askback.store import Store

MOST_VALUES = 20_000


def describe(
    store: Store, subset: Any, within: Any, options: Options, save: str | None, replace: bool
) -> Description:
    universe = _universe(store, within)
    chosen = select(store, subset)
    return Describer(store, options, universe, chosen.definition).describe(chosen, save, replace)


def describe_by(store: Store, field: str, within: Any, options: Options) -> Descriptions:
    """A description for each value of `field`, the commonest first."""
    universe = _universe(store, within)
    fields = store.state()["fields"]
    if (name := field.strip().lower().replace(" ", "_")) not in fields:
        raise UsageError(f"no field is named {field!r}", suggestion(field, fields, "fields"))
    members: dict[Any, list[str]] = defaultdict(list)
    spellings: dict[Any, Any] = {}
    for row in sorted(
        store.read("documents.by_field_value", field=name),
        key=lambda row: (-len(row["ids"]), str(row["value"])),
    ):
        value = spellings.setdefault(str(row["value"]).casefold(), row["value"])
        members[value] += [id for id in row["ids"] if universe is None or id in universe.weights]
    if len(members) > MOST_VALUES:
        raise UsageError(
            f"{name} has {len(members):,} values, and the limit is {MOST_VALUES:,}",
            "choose a field of categories",
        )
    describer = Describer(store, options, universe, Definition(fields=frozenset([name])))
    described = Descriptions()
    described.field = name
    failures: list[str] = []
    with progress("Describing", len(members), "values") as advance:
        try:
            for value, ids in members.items():
                try:
                    if ids:
                        described[value] = describer.describe(
                            Subset(f"{name}:{value}", dict.fromkeys(ids, 1.0))
                        )
                except UsageError as error:
                    failures.append(f"{name}:{value} has no label: {error.cause}")
                advance(1)
                if described and described[next(reversed(described))].interrupted:
                    break
        except KeyboardInterrupt:
            if not described:
                raise
    if not described:
        raise UsageError(
            failures[0] if failures else f"no document has a {name}", "choose a field with several values"
        )
    if left := sum(map(bool, members.values())) - len(described) - len(failures):
        failures.append(f"stopped early: {counted(left, 'value')} without a label")
    next(iter(described.values())).notes += failures
    return described


def _universe(store: Store, within: Any) -> Subset | None:
    """A file of documents is loaded where there is no corpus yet, so that one command is enough."""
    if within is None:
        return None
    path = Path(within) if isinstance(within, PathLike) else None
    holds_documents = path is not None and (path.is_dir() or formats.read_ids(path) is None)
    notes = (
        [f"precision holds for {path} only, not for the database that it came from"]
        if holds_documents
        else []
    )
    if holds_documents and not (store.exists() and store.value("documents.count")):
        loaded = load(store, feeds_of(path, formats.Columns()), set_name=None, prefix="", replace=False)
        notes.insert(0, f"loaded {counted(loaded.new, 'document')} from {path} into {store.connection}")
        notes += [f"skipped {item.file}, line {item.line}: {item.reason}" for item in loaded.skipped]
    universe = select(store, within)
    return Subset(universe.name, universe.weights, notes=[*notes, *universe.notes])
