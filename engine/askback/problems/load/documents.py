"""`load`: read everything, refuse conflicts, and only then write."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace as changed
from itertools import groupby

from askback.problems import sets
from askback.problems.batches import batched
from askback.problems.executors import Executor, Scheduler, cluster_at
from askback.problems.load import readings
from askback.problems.load.entry import Entry, digest
from askback.problems.load.feeds import Feed
from askback.problems.load.parcels import read_by
from askback.problems.load.planner import Planner
from askback.problems.load.result import LoadResult
from askback.problems.load.staging import Staging
from askback.problems.load.tidying import changing
from askback.problems.load.writer import BLOCK_DOCUMENTS, Writer
from askback.problems.routing.dispatch import expect, route_new
from askback.problems.scratch import needing_room
from askback.progress import progress
from askback.store import Store


def load(
    store: Store,
    feeds: list[Feed],
    *,
    set_name: str | None,
    prefix: str,
    replace: bool,
    scheduler: Scheduler = None,
) -> LoadResult:
    if set_name is not None:
        sets.check_name(set_name)
    # One statement under two prefixes is two sources, or each run would drop the other's documents.
    feeds = [
        changed(feed, key=feed.key + digest(prefix)) if feed.mirrored and prefix else feed for feed in feeds
    ]
    with needing_room("the records"), cluster_at(scheduler) as cluster, ExitStack() as stack:

        def plan(stored: Store | None) -> Planner:
            planner = Planner(stored, stack.enter_context(closing(Staging())), prefix, replace)
            return _plan(planner, read_by(cluster, feeds) if cluster else feeds)

        # A first load makes no corpus, and starts no server, until it has something to write.
        planner = None if store.exists() else plan(None)
        if planner and not planner.staging.pending():
            return planner.result
        stack.enter_context(store.writing())
        is_empty = not store.value("documents.count")
        if not planner or not is_empty:
            planner = plan(None if is_empty and not store.value("documents.any_withdrawn") else store)
        members = dict.fromkeys(planner.staging.claimed_ids() if set_name is not None else (), 1.0)
        if set_name is not None:
            sets.check_free(store, set_name, members, replace)
        expect(store, (entry.id for entry in planner.staging.entries("new")))
        _write(store, planner, cluster)
        readings.remember(store, prefix, feeds[0].columns)
        if set_name is not None and not sets.holds(store, set_name, members):
            store.write(*sets.saving(set_name, members))
        planner.result.matches, planner.result.notes = route_new(store)
        return planner.result


def _plan(planner: Planner, feeds: Iterable[Feed]) -> Planner:
    with needing_room("the records", "nothing was loaded"), progress("Reading", unit="records") as advance:
        for feed in feeds:
            for batch in feed.batches():
                planner.add(batch, feed)
                advance(len(batch))
            if feed.mirrored:
                planner.drop_absent(feed)
    return planner


def _write(store: Store, planner: Planner, cluster: Executor | None) -> None:
    staging = planner.staging
    pending = staging.pending()
    touched = (entry.id for status in ("new", "changed", "gone") for entry in staging.entries(status))
    # What a merged document had passes to another, which need not be among them.
    with changing(store, bool(pending), None if planner.merges else touched):
        for papers in batched(planner.withdrawals.items(), BLOCK_DOCUMENTS):
            store.write(("documents.note_withdrawn", {"papers": [list(paper) for paper in papers]}))
        with progress("Writing", pending) as advance, Writer(store, advance, cluster) as writer:
            for number, entries in _by_block(staging.entries("changed")):
                writer.update(number, entries)
            writer.add(staging.entries("new"))
            kept = {gone: _survivor(gone, planner.merges) for gone in planner.merges}
            for number, entries in _by_block(staging.entries("gone")):
                writer.delete(number, [entry.id for entry in entries], kept)
        for origins in batched(([entry.id, entry.origin()] for entry in staging.entries("noted")), 4096):
            store.write(("documents.set_origins", {"origins": origins}))


def _by_block(entries: Iterator[Entry]) -> Iterator[tuple[int, list[Entry]]]:
    return ((number, list(group)) for number, group in groupby(entries, lambda entry: entry.block or 0))


def _survivor(id: str, merges: dict[str, str]) -> str:
    passed = set()
    while id in merges and id not in passed:
        passed.add(id)
        id = merges[id]
    return id
