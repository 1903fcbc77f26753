"""A subset, however the user gives it: a query, a file of ids or of documents, or ids."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askback import formats
from askback.errors import UsageError
from askback.problems.batches import batched
from askback.problems.definition import Definition, definition_of
from askback.problems.documents import fetch_entries, ids_by_alias
from askback.problems.load import identity
from askback.problems.search import search
from askback.problems.sets import members
from askback.problems.wording import counted, listed
from askback.records import Record
from askback.store import Store
from askback_grammar.parser import parse
from askback_grammar.tree import Query, SavedSet

_IDS_NOT_MASK = "pass the ids themselves, such as frame.id[mask]"


@dataclass
class Subset:
    """Each member has a weight above 0 and up to 1. `unknown` is what a file lists and the corpus lacks."""

    name: str
    weights: dict[str, float]
    definition: Definition = field(default_factory=Definition)
    unknown: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def ids(self) -> list[str]:
        return list(self.weights)


def select(store: Store, subset: Any) -> Subset:
    if isinstance(subset, Subset):
        return subset
    if isinstance(subset, str | Query):
        return _by_query(store, subset)
    if isinstance(subset, os.PathLike):
        return _by_file(store, Path(subset))
    chosen = _by_ids(store, "the subset", _weighted(getattr(subset, "ids", subset)))
    if chosen.unknown:
        raise UsageError(
            f"the corpus lacks {counted(len(chosen.unknown), 'id')}: {listed(chosen.unknown)}",
            "load those documents, or leave them out",
        )
    return chosen


def subset_argument(text: str, earlier: Mapping[int, Query]) -> str | Query | Path:
    """Tell a file from a query on the command line. What looks like a missing file is never a query."""
    looks_like_file = re.search(r"^(\.{0,2}/|~/|[A-Za-z]:\\)|^[^\"“:()]*\.[A-Za-z][A-Za-z0-9]{1,7}$", text)
    if not os.path.exists(os.path.expanduser(text)):
        if looks_like_file and (looks_like_file[1] or Path(text).suffix.lower() in _FILE_ENDINGS):
            raise UsageError(
                f"there is no file {text}", f"check the path; to search for it as words, write '\"{text}\"'"
            )
        return parse(text, earlier) if "#" in text else text
    if not looks_like_file and not re.search(r"[/\\]", text):
        raise UsageError(
            f"{text!r} is both a file and a query",
            f"write ./{text} for the file, or '({text})' for the query",
        )
    return Path(text).expanduser()


_FILE_ENDINGS = frozenset(
    f".{ending}"
    for ending in "txt ids lst list csv tsv tab xlsx xls json jsonl ndjson parquet ris nbib medline bib ciw xml "
    "nxml pubtator md html pdf gz bz2 xz zip tar tgz".split()
)


def _by_query(store: Store, query: str | Query) -> Subset:
    found = search(store, query)
    is_set = isinstance(found.query, SavedSet)
    ranks = members(store, found.query.name) if isinstance(found.query, SavedSet) else {}
    weights = {id: ranks[id] if is_set else 1.0 for id in found.ids}
    return Subset(str(found.query), weights, definition_of(store, found.query), notes=found.notes)


def _weighted(ids: Any) -> dict[str, float]:
    if getattr(ids, "ndim", 1) != 1 or not isinstance(ids, Iterable):
        raise UsageError(f"a {type(ids).__name__} is not a subset", "pass a query, a Path, or a list of ids")
    pairs = list(ids.items()) if isinstance(ids, Mapping) else [(getattr(id, "id", id), 1.0) for id in ids]
    if any(type(id).__name__ in ("bool", "bool_") for id, _ in pairs):
        raise UsageError("a Boolean mask is not a subset: the corpus has no row order", _IDS_NOT_MASK)
    return {formats.canonical_id(id): weight for id, weight in pairs}


def _by_ids(store: Store, name: str, weights: Mapping[str, float]) -> Subset:
    for id, weight in weights.items():
        if isinstance(weight, str) or not 0 <= weight <= 1:
            raise UsageError(
                f"{name} gives {id} the weight {weight!r}", "scale the weights to lie from 0 to 1"
            )
    known = set(store.value("documents.known_ids", ids=list(weights)))
    # `PMID: 123` and addresses are tried only where the id is not one as it stands.
    cleaned = {id: formats.normal_id(id) for id in weights if id not in known}
    aliases = ids_by_alias(store, [*cleaned, *cleaned.values()]) if cleaned else {}
    known.update(store.value("documents.known_ids", ids=list(cleaned.values())) if cleaned else ())
    subset = Subset(name, {})
    for id, weight in weights.items():
        clean = cleaned.get(id, id)
        found = [clean] if clean in known else aliases.get(id) or aliases.get(clean, [])
        subset.weights.update(dict.fromkeys(found if weight else (), float(weight)))
        subset.unknown += [] if found else [id]
    return subset


def _by_file(store: Store, path: Path) -> Subset:
    ids = None if path.is_dir() else formats.read_ids(path)
    if ids is None:
        subset = _by_documents(store, path)
    else:
        subset = _by_ids(store, str(path), formats.read_weights(path) or dict.fromkeys(ids, 1.0))
    if subset.unknown:
        lacking = (
            f"the corpus lacks {counted(len(subset.unknown), 'document')} of {path}: {listed(subset.unknown)}"
        )
        if not subset.weights:
            raise UsageError(lacking, "load them first, or check --db and --namespace")
        subset.notes.append(lacking)
    return subset


def _by_documents(store: Store, path: Path) -> Subset:
    subset = Subset(str(path), {})
    for file in formats.find_files(path):
        items = formats.read_documents(file, root=path if path.is_dir() else None)
        for records in batched((item for item in items if isinstance(item, Record)), 1024):
            for record, id in zip(records, _stored_ids(store, records, str(file.resolve())), strict=True):
                if id is None:
                    shown = record.id or record.fields.get("pmid") or record.fields.get("doi")
                    subset.unknown.append(str(shown or record.title or record.text[:60]))
                else:
                    subset.weights[id] = 1.0
    return subset


def _stored_ids(store: Store, records: list[Record], source: str) -> Iterable[str | None]:
    names = [identity.names_of(record) for record in records]
    wanted = [name for own in names for name in own]
    aliases = ids_by_alias(store, wanted)
    stored = fetch_entries(store, list({*wanted, *(id for ids in aliases.values() for id in ids)}))
    entries = {entry.id: entry for entry in stored}
    for record, own in zip(records, names, strict=True):
        named = [entries[id] for name in own for id in (name, *aliases.get(name, ())) if id in entries]
        if record.bibliographic:
            yield next((entry.id for entry in named if identity.is_same_paper(entry, record)), None)
        else:
            same = (
                entry
                for entry in named
                if source in entry.sources or identity.is_same_document(entry, record)
            )
            yield next((entry.id for entry in same), None)
