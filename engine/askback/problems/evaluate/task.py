"""A result, and its reference in the form that its kind needs: a subset, values by document, or texts."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askback.errors import UsageError
from askback.formats import canonical_id
from askback.formats.references import read_reference
from askback.paths import user_path
from askback.problems.documents import documents
from askback.problems.evaluate.shapes import plain
from askback.problems.search import search
from askback.problems.subsets import select
from askback.problems.wording import counted, listed, suggestion
from askback.store import Store

TAGS = ("tag", "tags")
# What looks like a missing file is an error, never a text to score against.
_FILE_NAME = re.compile(r"\S+\.(txt|[ct]sv|jsonl?|xlsx?|parquet|pubtator|bioc|xml|conllu|gz)", re.IGNORECASE)


@dataclass
class Task:
    """`result` is plain data or a subset. Only documents `within` are scored, where that is given."""

    store: Store
    result: Any
    reference: Any
    within: set[str] | None
    measures: list[str]
    column: str | None
    notes: list[str] = field(default_factory=list)

    def covers(self, id: str) -> bool:
        return self.within is None or id in self.within

    def population(self) -> int:
        return int(self.store.value("documents.count")) if self.within is None else len(self.within)

    def subset(self, given: Any) -> dict[str, float]:
        chosen = select(self.store, given)
        self.notes += chosen.notes
        return {id: weight for id, weight in chosen.weights.items() if self.covers(id)}

    def hits(self, result: Any = None) -> list[str]:
        """The documents of a search, a description, a ranking or a subset, the best first."""
        result = self.result if result is None else result
        if not isinstance(result, dict) or not {"query", "ids"} & result.keys():
            weights = self.subset(result)
            return sorted(weights, key=lambda id: -weights[id])
        is_whole = "ids" in result and len(result["ids"]) >= result.get("count", 0)
        return list(
            filter(self.covers, result["ids"] if is_whole else search(self.store, result["query"]).ids)
        )

    def reference_subset(self, but: Collection[str] = ()) -> dict[str, float]:
        """The bare name of a field of yes and no stands for the documents where it is true."""
        given = self.reference
        if (name := self.field()) and name not in TAGS:
            values = self.store.value("documents.field_values", field=name)
            if not any(value is True or value == 1 for value in values):
                raise UsageError(
                    f"{name} is a field, and says nothing of which documents are wanted",
                    f"name a value, as in {name}:{values[0] if values else 'VALUE'}; for the word, write ({given})",
                )
            given = f"{name}:{'true' if any(value is True for value in values) else 1}"
        if weights := {id: weight for id, weight in self.subset(given).items() if id not in but}:
            return weights
        raise UsageError(
            "the reference has no documents" + (" besides the examples" if but else " to score against"),
            "check it with askback search",
        )

    def field(self) -> str | None:
        """The field that the reference names, if it does."""
        if not isinstance(self.reference, str) or not self.store.exists():
            return None
        name = self.reference.strip().lower().replace(" ", "_")
        return name if name in (*self.store.state()["fields"], *TAGS, "title") else None

    def file(self) -> Path | None:
        given = self.reference
        is_file = isinstance(given, os.PathLike) or (
            isinstance(given, str)
            and (os.path.isfile(os.path.expanduser(given)) or _FILE_NAME.fullmatch(given))
            and not self.field()
        )
        return user_path(given) if is_file else None

    def given(self) -> Any:
        """The reference as plain data: from its file, or from Python."""
        check_index(self.store, self.reference, "reference")
        return read_reference(file) if (file := self.file()) else plain(self.reference)

    def by_document(
        self, ids: Sequence[str], usual: Sequence[str], given: Any = None
    ) -> dict[str, list[Any]]:
        """The reference's values for those of `ids` that have any. `usual` are the likely columns of a table."""
        ids = list(filter(self.covers, ids))
        if name := self.field():
            found = {
                each.id: each.tags
                if name in TAGS
                else as_list({"title": each.title, **each.fields}.get(name))
                for each in documents(self.store, ids)
            }
        else:
            given = self.given() if given is None else given
            if isinstance(given, str):
                fields = [*self.store.state()["fields"], "tags"]
                raise UsageError(f"no field or file is named {given!r}", suggestion(given, fields, "fields"))
            found = {canonical_id(id): values for id, values in self.keyed(given, "id", usual).items()}
        values = {id: found[id] for id in ids if found.get(id)}
        if not values:
            raise UsageError(
                f"the reference has a value for none of the result's {counted(len(ids), 'document')}",
                "check that the two belong together",
            )
        if lacking := [id for id in ids if id not in values]:
            self.notes.append(
                f"left out {counted(len(lacking), 'document')} with no reference: {listed(lacking, 5)}"
            )
        return values

    def keyed(self, given: Any, key: str, usual: Sequence[str]) -> dict[str, list[Any]]:
        """From a dict, or from rows. Rows with one key add up."""
        if isinstance(given, dict):
            return {name: as_list(value) for name, value in given.items()}
        if not is_table(given):
            raise UsageError(
                f"the reference does not say which value belongs to which {key}",
                f"give a field, a dict from {key} to value, or a table with a column {key}",
            )
        names = {str(name).strip().lower(): name for row in given for name in row}
        keys = [
            name for name in (key, *(("pmid", "doc", "document") if key == "id" else ())) if name in names
        ]
        if not keys:
            raise UsageError(f"the reference has no column {key}", f"its columns are {listed(list(names))}")
        others = [name for name in names if name != keys[0]]
        choices = [self.column.lower()] if self.column else [*usual, *(others if len(others) == 1 else ())]
        if not (column := next((name for name in choices if name in others), None)):
            raise UsageError(
                f"the reference has no column {choices[0]}", f"name one of {listed(others)} with --column"
            )
        found: dict[str, list[Any]] = defaultdict(list)
        for row in given:
            found[str(row.get(names[keys[0]]))] += as_list(row.get(names[column]))
        return found


def check_index(store: Store, given: Any, role: str) -> None:
    """A series is keyed by its index. One that only numbers the rows would be scored against other documents."""
    index = getattr(given, "index", None)
    is_numbered = type(index).__name__ == "RangeIndex" and given.index.name is None and 0 in given.index
    if is_numbered and given.ndim == 1 and not store.value("documents.known_ids", ids=["0"]):
        raise UsageError(
            f"the {role} is a series whose index numbers its rows, and names no documents",
            'index it by id, as in frame.set_index("id")["class"]; if the numbers are the ids, pass .to_dict()',
        )


def is_table(given: Any) -> bool:
    return isinstance(given, list) and bool(given) and all(isinstance(row, dict) for row in given)


def as_list(value: Any) -> list[Any]:
    return [each for each in (value if isinstance(value, list) else [value]) if each not in (None, "")]


def split(values: list[Any]) -> list[str]:
    """A cell may list several, between semicolons."""
    parts = (part.strip() for value in values for part in _written(value).split(";"))
    return list(dict.fromkeys(filter(None, parts)))


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
