"""`load`: read everything, refuse conflicts, and only then write."""

from contextlib import closing
from itertools import groupby
from operator import itemgetter

from askback.problems import sets
from askback.problems.batches import batched
from askback.problems.load.feeds import Feed
from askback.problems.load.planner import LoadResult, Planner
from askback.problems.load.staging import Staging
from askback.problems.load.tidying import tidy
from askback.problems.load.writer import Writer
from askback.progress import progress
from askback.store import Store


def load(store: Store, feeds: list[Feed], *, set_name: str | None, prefix: str, replace: bool) -> LoadResult:
    with store.writing(), closing(Staging()) as staging:
        planner = Planner(store if store.value("documents.count") else None, staging, prefix, replace)
        with progress("Reading", unit="records") as advance:
            for source, records in feeds:
                for batch in batched(records, 1024):
                    planner.add(batch, source)
                    advance(len(batch))
        members = dict.fromkeys(staging.loaded_ids() if set_name is not None else (), 1.0)
        if set_name is not None:
            sets.check_free(store, set_name, members, replace)
        _write(store, staging, planner.merges)
        if set_name is not None and not sets.holds(store, set_name, members):
            store.write(*sets.saving(set_name, members))
    return planner.result


def _write(store: Store, staging: Staging, merges: dict[str, str]) -> None:
    if pending := staging.pending():
        with progress("Writing", pending) as advance, Writer(store, advance) as writer:
            for number, changed in groupby(staging.stored_entries("changed"), itemgetter(0)):
                writer.update(number, [entry for _, entry in changed])
            writer.add(staging.new_entries())
            for number, gone in groupby(staging.stored_entries("gone"), itemgetter(0)):
                writer.delete(number, [entry.id for _, entry in gone], merges)
    store.ensure_word_index()
    if pending:
        tidy(store)
