"""Clusters as sets. A set remembers that `cluster` made it, so that a later run clears only its own."""

import re
from itertools import count

from askback.errors import UsageError
from askback.problems import sets
from askback.problems.cluster.results import Cluster, walk
from askback.problems.definition import Definition
from askback.problems.subsets import Subset
from askback.problems.wording import listed
from askback.store import Store

DEFAULT_PREFIX = "cluster"
_SAVED_SET = re.compile(r"@([\w.-]{1,150})")
_NUMBER = r"[0-9]+(?:\.[0-9]+)*"


def usual_prefix(subset: Subset | None) -> str:
    """The clusters of a set are named after it."""
    named = _SAVED_SET.fullmatch(subset.name) if subset else None
    return named[1] if named else DEFAULT_PREFIX


class Shelf:
    """The sets that stand in the way of `clusters`, whose names are still bare numbers."""

    def __init__(self, store: Store, clusters: list[Cluster]) -> None:
        self.store = store
        self.clusters = list(walk(clusters))
        self.makers = {row["name"]: row["prefix"] for row in store.read("sets.clusterings")}

    def earlier(self, prefix: str) -> set[str]:
        """An earlier run's sets. One that has since been renamed or replaced is the user's."""
        named = re.compile(f"{re.escape(prefix)}-{_NUMBER}").fullmatch
        return {name for name, maker in self.makers.items() if maker == prefix and named(name)}

    def obstacles(self, prefix: str, replace: bool = False) -> set[str]:
        """What saving would destroy, but for an earlier run that is to be replaced or is just the same."""
        wanted = {f"{prefix}-{cluster.name}": cluster.ids for cluster in self.clusters}
        earlier = self.earlier(prefix)
        may_go = replace or (
            earlier == wanted.keys()
            and all(sets.members(self.store, name) == dict.fromkeys(ids, 1.0) for name, ids in wanted.items())
        )
        others = (wanted.keys() & self.makers.keys()) - earlier
        return others if may_go else others | earlier

    def free_prefix(self, usual: str, replace: bool) -> str:
        """The first of `cluster`, `cluster2`, … that is free."""
        prefixes = (usual if number == 1 else f"{usual}{number}" for number in count(1))
        return next(prefix for prefix in prefixes if not self.obstacles(prefix, replace))

    def check_free(self, prefix: str) -> None:
        if taken := sorted(self.obstacles(prefix)):
            raise UsageError(
                f"the prefix {prefix!r} is taken by {listed(taken, 5)}",
                "choose another with --save, or pass --replace",
            )

    def put(self, prefix: str, subset: Subset | None) -> None:
        """One transaction clears the earlier run and writes this one."""
        origin = subset.definition if subset else Definition()
        definition = Definition(None, origin.fields, origin.entities)
        named = {f"{prefix}-{cluster.name}": cluster for cluster in self.clusters}
        rows = []
        for name, cluster in named.items():
            sets.check_name(name)
            label = {"text": str(cluster.query), "precision": cluster.precision, "recall": cluster.recall}
            labels = [] if cluster.query is None else [label]
            rows.append(
                {"properties": sets.properties_of(name, definition), "ids": cluster.ids, "labels": labels}
            )
        old = self.earlier(prefix) | (named.keys() & self.makers.keys())
        self.store.write(
            *(sets.deleting(*old) if old else ()),
            (
                "sets.add_clusters",
                {"clusters": rows, "prefix": prefix, "within": subset.ids if subset else None},
            ),
        )


def save(
    store: Store, clusters: list[Cluster], subset: Subset | None, prefix: str | None, replace: bool
) -> str:
    """Return the prefix that was used."""
    with store.writing():
        shelf = Shelf(store, clusters)
        if prefix is None:
            prefix = shelf.free_prefix(usual_prefix(subset), replace)
        elif not replace:
            shelf.check_free(prefix)
        shelf.put(prefix, subset)
    return prefix
