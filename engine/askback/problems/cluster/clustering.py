"""`cluster`, from the user's arguments."""

from collections import Counter
from dataclasses import replace as replaced
from typing import Any

from threadpoolctl import threadpool_limits

from askback.errors import StoreError, UsageError
from askback.problems import sets
from askback.problems.cluster import saving
from askback.problems.cluster.clusterer import Clusterer
from askback.problems.cluster.results import Clustering, walk
from askback.problems.cluster.sample import SIZE, Sample
from askback.problems.describe.options import Options
from askback.problems.resolve.resolver import check_links_complete
from askback.problems.search import in_order
from askback.problems.subsets import Subset, select_some
from askback.problems.wording import check_count, counted
from askback.store import Store

MOST_CLUSTERS = 500
MOST_LEVELS = 4


def cluster(
    store: Store,
    subset: Any,
    k: int | None,
    depth: int,
    exact: bool,
    options: Options,
    points: int,
    save: str | bool | None,
    replace: bool,
) -> Clustering:
    if k is not None:
        check_count("k", k, 1, MOST_CLUSTERS)
    check_count("depth", depth, 1, MOST_LEVELS)
    check_count("points", points, 0)
    if isinstance(save, str):
        sets.check_name(save)
    chosen = select_some(store, subset, "cluster")
    check_links_complete(store.state())
    if k is not None and k > len(chosen.ids):
        raise UsageError(
            f"{counted(len(chosen.ids), 'document')} cannot make {k} clusters",
            "ask for fewer, or leave k out",
        )

    if isinstance(save, str) and not replace and len(chosen.weights) > SIZE:
        saving.Shelf(store, []).check_free(save)  # rather than after minutes of work

    sample = Sample(store, chosen.ids, is_whole_corpus=subset is None)
    if not sample.counts.matrix.nnz:
        raise UsageError(
            f"{chosen.name} has no words to cluster by", "check that the right column was loaded as the text"
        )
    clusterer = Clusterer(sample, options, chosen.definition, exact)
    with threadpool_limits(1):  # threads would add up in another order each time, and gain little
        clusters = clusterer.clusters(k, depth)
        placed = clusterer.points(clusters, points)
    unclustered = in_order(list(clusterer.ids.difference(*(each.ids for each in clusters))))
    result = Clustering(clusters, len(clusterer.ids), exact, unclustered, placed, notes=list(chosen.notes))
    result.notes += _notes(result, k)

    part = None if subset is None else chosen
    if save is not None and save is not False and clusters:
        _save(store, result, part, None if save is True else save, replace)
    _name(result, result.saved or saving.usual_prefix(part))
    return result


def _save(store: Store, result: Clustering, subset: Subset | None, prefix: str | None, replace: bool) -> None:
    try:
        result.saved = saving.save(store, result.clusters, subset, prefix, replace)
    except StoreError as error:  # as with rights to read only
        if prefix is not None:
            raise
        result.notes.append(f"the clusters were not saved: {error.cause}")
    if prefix is None and result.saved not in (None, usual := saving.usual_prefix(subset)):
        result.notes.append(
            f"other sets have the prefix {usual!r}, so these have {result.saved!r}; --replace clears an earlier run"
        )


def _name(result: Clustering, prefix: str) -> None:
    for each in walk(result.clusters):
        each.name = f"{prefix}-{each.name}"
    result.points = [replaced(point, cluster=f"{prefix}-{point.cluster}") for point in result.points]


def _notes(result: Clustering, k: int | None) -> list[str]:
    notes = []
    if result.documents > SIZE:
        notes.append(
            f"clusters and queries were found in a sample of {SIZE:,}; the figures count all documents"
        )
    if k is not None and len(result.clusters) < k:
        notes.append(f"the documents differ too little for {k} clusters")
    if result.unclustered:
        why = "no query finds them" if result.exact else "they share no word with the others"
        notes.append(f"{counted(len(result.unclustered), 'document')} in no cluster: {why}")
    memberships = Counter(id for each in result.clusters for id in each.ids) if result.exact else {}
    if shared := sum(count > 1 for count in memberships.values()):
        notes.append(f"{counted(shared, 'document')} in several clusters: several queries find them")
    return notes
