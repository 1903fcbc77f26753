"""A subset, however the user gives it: a query, a file of ids or of documents, or ids."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any

from askback import formats
from askback.errors import FileError, UsageError
from askback.formats.values import storable
from askback.paths import user_path
from askback.problems.definition import Definition, definition_of
from askback.problems.documents import ids_by_alias
from askback.problems.search import in_order, search
from askback.problems.sets import members
from askback.problems.wording import counted, listed
from askback.store import Store
from askback_grammar.parser import parse
from askback_grammar.tree import Query, SavedSet

_FILE_ENDING = re.compile(
    r"""\.(?: txt | text | ids? | pmids? | lst | list | dat | [ct]sv | tab | xls[xm]? | ods | docx? | rtf | jsonl?
        | ndjson | parquet | ris | nbib | medline | bib | bibtex | ciw | enw | n?xml | bioc | pubtator | trec | md
        | html? | pdf | gz | bz2 | xz | zip | tar | tgz )$""",
    re.IGNORECASE | re.VERBOSE,
)
_LONG_LIST = 2000
_PATH_START = re.compile(r"\.{0,2}[/\\]|~/|[A-Za-z]:[/\\]")
_FIELD_OR_SET = re.compile(r"(?:^|[\s(])(?:\w+:|@)[^\s]*$")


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
        return _by_file(store, user_path(subset))
    chosen = _by_ids(store, "the subset", _weighted(subset))
    if chosen.unknown:
        raise UsageError(
            f"the corpus lacks {counted(len(chosen.unknown), 'id')}: {listed(chosen.unknown)}",
            "load those documents, or leave them out",
        )
    return chosen


def select_or_all(store: Store, subset: Any) -> Subset:
    if subset is None:
        return Subset("all documents", dict.fromkeys(in_order(store.value("documents.ids")), 1.0))
    return select(store, subset)


def select_some(store: Store, subset: Any, verb: str) -> Subset:
    """As `select`, but None is the whole corpus, and no documents are an error."""
    if subset is None:
        store.state()
        chosen = Subset("the corpus", dict.fromkeys(store.value("documents.ids"), 1.0))
    else:
        chosen = select(store, subset)
    if not chosen.weights:
        raise UsageError(
            f"{chosen.name} has no documents to {verb}",
            "; ".join(chosen.notes) or "check it with askback search",
        )
    return chosen


def subset_argument(text: str, earlier: Mapping[int, Query]) -> str | Query | Path:
    """Tell a file from a query on the command line. What looks like a missing file is never a query."""
    path = os.path.expanduser(text)
    looks_like_file = (
        _PATH_START.match(text)
        or (_FILE_ENDING.search(text) and not _FIELD_OR_SET.search(text))
        or os.path.isdir(os.path.dirname(path))
    )
    if os.path.exists(path):
        if looks_like_file:
            return Path(path)
        raise UsageError(
            f"{text!r} is both a file and a query",
            f"write './{text}' for the file, or '({text})' for the query",
        )
    if looks_like_file:
        raise UsageError(f"there is no file {text}", f"check the path; if it is a query, write '({text})'")
    return parse(text, earlier) if "#" in text else text


def _by_query(store: Store, query: str | Query) -> Subset:
    found = search(store, query)
    ranks = members(store, found.query.name) if isinstance(found.query, SavedSet) else {}
    weights = {id: ranks.get(id, 1.0) for id in found.ids}
    subset = Subset(str(found.query), weights, definition_of(store, found.query), notes=list(found.notes))
    if not weights and isinstance(query, str) and store.value("documents.known_ids", ids=[query[:8000]]):
        subset.notes.append(f"{query} was read as a query; for the document, write id:{query}")
    if isinstance(query, str) and _FILE_ENDING.search(query) and not _FIELD_OR_SET.search(query):
        subset.notes.append(f"{query!r} was read as a query; for the file, pass Path({query!r})")
    return subset


def _weighted(subset: Any) -> dict[str, float]:
    ids = subset if hasattr(subset, "ndim") else getattr(subset, "ids", subset)
    if getattr(ids, "ndim", 1) != 1 or not isinstance(ids, Iterable) or isinstance(ids, bytes):
        raise UsageError(
            f"a value of type {type(ids).__name__} is not a subset",
            'pass a query, a Path, or a list of ids such as frame["id"]',
        )
    if isinstance(ids, list) and set(map(type, ids)) == {str}:
        return dict.fromkeys(map(formats.canonical_id, ids), 1.0)
    given = ids.items() if isinstance(ids, Mapping) else ((getattr(id, "id", id), 1.0) for id in ids)
    pairs = [(storable(id), storable(weight)) for id, weight in given]
    if "bool" in str(getattr(ids, "dtype", "")).lower() or any(isinstance(id, bool) for id, _ in pairs):
        raise UsageError(
            "a Boolean mask is not a subset: the corpus has no row order",
            'pass the ids themselves, such as frame["id"][mask]',
        )
    weights: dict[str, float] = {}
    for place, (id, weight) in enumerate(pairs):
        if id is None or isinstance(id, list):
            raise UsageError(
                f"item {place} of the subset is {'empty' if id is None else id}, which is no id",
                "pass one id for each document, or a dict from id to weight",
            )
        if not isinstance(weight, Real) or not 0 <= float(weight) <= 1:
            raise UsageError(
                f"the subset gives {id} the weight {weight!r}", "scale the weights to lie from 0 to 1"
            )
        weights[formats.canonical_id(id)] = float(weight)
    return weights


def _by_ids(store: Store, name: str, weights: Mapping[str, float]) -> Subset:
    known = _stored_among(store, list(weights))
    if len(known) == len(weights):
        return Subset(name, {id: weight for id, weight in weights.items() if weight})
    # `PMID: 123` and addresses are tried only where the id is not one as it stands.
    cleaned = {id: formats.normal_id(id) for id in weights if id not in known}
    aliases = ids_by_alias(store, list({*cleaned, *cleaned.values()}))
    known.update(store.value("documents.known_ids", ids=list(cleaned.values())))
    removed = set(store.state().get("removing", ()))
    subset = Subset(name, {})
    for id, weight in weights.items():
        clean = cleaned.get(id, id)
        found = aliases.get(id) or ([clean] if clean in known else aliases.get(clean, []))
        for member in found if weight else ():
            subset.weights[member] = max(weight, subset.weights.get(member, 0))
        if not found and clean not in removed:
            subset.unknown.append(id)
    return subset


def _stored_among(store: Store, ids: list[str]) -> set[str]:
    """A list as long as a good part of the corpus is checked against all ids, which are then kept."""
    if len(ids) < _LONG_LIST or len(ids) * 10 < store.value("documents.count"):
        return set(store.value("documents.known_ids", ids=ids))
    store.state()
    return store.cached("ids", lambda: set(store.value("documents.ids")), ignores_sets=True).intersection(ids)


def _by_file(store: Store, path: Path) -> Subset:
    formats.find_files(path)  # a missing file starts no server
    subset = _by_lines(store, path) or _by_listing(store, path) or _by_documents(store, path)
    if subset.unknown:
        lacking = (
            f"the corpus lacks {counted(len(subset.unknown), 'document')} of {path}: {listed(subset.unknown)}"
        )
        if not subset.weights and not store.state().get("removing"):
            raise UsageError(lacking, "load them first, or check --db and --namespace")
        subset.notes.append(lacking)
    elif not subset.weights:
        subset.notes.append(f"{path} names no documents")
    return subset


def _by_lines(store: Store, path: Path) -> Subset | None:
    """Where each line is a stored id as it stands, its commas and spaces mean nothing."""

    def lines() -> Iterator[str]:
        with path.open(encoding="utf-8") as file:
            yield from filter(None, map(str.strip, file))

    with suppress(OSError, UnicodeError, StopIteration):
        if store.value("documents.known_ids", ids=[next(lines())[:8000]]):
            ids = list(dict.fromkeys(lines()))
            if len(store.value("documents.known_ids", ids=ids)) == len(ids):
                return Subset(str(path), dict.fromkeys(ids, 1.0))
    return None


def _by_listing(store: Store, path: Path) -> Subset | None:
    ids = formats.read_ids(path)
    if ids is None:
        return None
    scores = formats.read_weights(path) or {}
    if negative := next((id for id, score in scores.items() if score < 0), None):
        raise UsageError(
            f"{path} gives {negative} the weight {scores[negative]:g}",
            "use weights of 0 and more, or rename that column",
        )
    unweighted = max(1.0, *scores.values()) if scores else 1.0
    subset = _by_ids(store, str(path), {id: scores.get(id, unweighted) for id in ids})
    if (top := max(subset.weights.values(), default=1)) > 1:
        subset.weights = {id: weight / top for id, weight in subset.weights.items()}
        subset.notes.append(f"the weights in {path} were divided by {top:g}, to lie from 0 to 1")
    return subset


def _by_documents(store: Store, path: Path) -> Subset:
    from askback.problems.load.lookup import look_up
    from askback.problems.load.readings import readings

    usual, *others = readings(store)
    attempts = [look_up(store, path, *usual)]
    for reading in others:
        with suppress(FileError):  # the columns of some other file
            attempts.append(look_up(store, path, *reading))
    best = max(attempts, key=lambda found: (found.loaded_from_there, len(found.ids)))
    notes = [f"skipped {item.file}, line {item.line}: {item.reason}" for item in best.skipped[:5]]
    notes += [f"and {len(best.skipped) - 5:,} more were skipped"] if len(best.skipped) > 5 else []
    return Subset(str(path), dict.fromkeys(best.ids, 1.0), unknown=best.unknown, notes=notes)
