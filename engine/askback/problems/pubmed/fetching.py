"""`pubmed fetch`: papers into the corpus, by query or by name."""

from collections.abc import Callable
from datetime import date
from typing import Any

from askback.errors import UsageError
from askback.formats.pubmed_service import Service
from askback.problems import sets
from askback.problems.definition import Definition
from askback.problems.pubmed.references import references
from askback.problems.pubmed.resolution import absent, resolve
from askback.problems.pubmed.results import Fetched, Unresolved
from askback.problems.pubmed.shelf import Shelf
from askback.problems.wording import check_count
from askback.progress import progress
from askback.store import Store

LARGE = 10_000
OFF_PEAK = "NCBI asks that large jobs run at weekends, or from 21:00 to 05:00 US Eastern time"


def fetch(
    store: Store,
    service: Service,
    source: Any,
    limit: int | None,
    yes: bool | Callable[[int], bool],
    set_name: str | None,
    replace: bool,
    refresh: bool,
) -> Fetched:
    if limit is not None:
        check_count("the limit", limit, 1)
    if set_name is not None:
        sets.check_name(set_name)
    notes, translation = list(service.notes), None
    unresolved: list[Unresolved] = []
    if isinstance(source, str):
        if not source.strip():
            raise UsageError("the query is empty", "give a query as you would type it into PubMed")
        hits = service.search(source)
        count, translation = hits.count, hits.translation
        notes += hits.warnings
        wanted = _agreed(count, limit, yes, [f"PubMed read it as {translation}", *hits.warnings])
        pmids = {pmid: pmid for pmid in list_ids(service, source, wanted)}
        if len(pmids) < wanted:
            notes.append(f"PubMed listed only {len(pmids):,} of {wanted:,} hits; fetch the query in parts")
    else:
        named = references(store, source)
        count = len(named)
        wanted = _agreed(count, limit, yes, [])
        pmids, unresolved = resolve(service, named[:wanted])
    if wanted < count:
        notes.append(f"--limit left out {count - wanted:,} {'older hits' if translation else 'later papers'}")
    shelf = Shelf(store, service)
    held = shelf.get(list(pmids), refresh=refresh)
    if set_name is not None and held:
        sets.save(store, set_name, dict.fromkeys(held.values(), 1.0), Definition(), replace)
    return Fetched(
        count=count,
        fetched=shelf.fetched,
        present=max(0, len(held) - shelf.fetched),
        ids=list(held.values()),
        unresolved=unresolved + absent(pmids, held),
        translation=translation,
        date=date.today().isoformat(),
        notes=notes + shelf.notes,
    )


def list_ids(service: Service, query: str, wanted: int) -> list[str]:
    """The newest `wanted` hits."""
    pmids: dict[str, None] = {}
    with progress("Listing", wanted, "ids") as advance:
        for page in service.id_pages(query, wanted) if wanted else ():
            pmids |= dict.fromkeys(page)
            advance(len(page))
            if len(pmids) >= wanted:
                break
    return list(pmids)[:wanted]


def _agreed(count: int, limit: int | None, yes: bool | Callable[[int], bool], remarks: list[str]) -> int:
    if limit is None and count > LARGE and not (yes(count) if callable(yes) else yes):
        raise UsageError(
            "; ".join([f"this would fetch {count:,} records, so nothing was fetched", *remarks]),
            f"narrow it, or pass --limit N, or --yes for all. {OFF_PEAK}",
        )
    return min(count, limit or count)
