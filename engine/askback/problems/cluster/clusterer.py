"""From documents to a tree of labelled clusters, with their places on the map."""

from collections.abc import Collection

import numpy as np

from askback.language.token_stream import Array
from askback.problems.cluster.groups import Group
from askback.problems.cluster.labels import Labeller
from askback.problems.cluster.layout import discs, scatter
from askback.problems.cluster.results import Cluster, Point, walk
from askback.problems.cluster.sample import Sample
from askback.problems.definition import Definition
from askback.problems.describe.options import Options
from askback.problems.measures import Fit
from askback.problems.search import in_order
from askback.progress import progress
from askback_grammar.tree import And, Query, all_of

SMALLEST_PARENT = 8


class Clusterer:
    def __init__(self, sample: Sample, options: Options, definition: Definition, exact: bool) -> None:
        self.sample, self.options, self.definition, self.exact = sample, options, definition, exact
        self.ids = {*sample.ids_at(sample.rows), *sample.others}
        self.labeller = Labeller(sample, sample.rows, options, definition)

    def clusters(self, k: int | None, depth: int) -> list[Cluster]:
        """Their names are numbers, such as `2` and `2.1`, the largest first."""
        root = Group(self.sample.rows, list(self.ids))
        with progress("Clustering", unit="clusters") as self._advance:
            self._grow(root, k, depth)
        if not self.exact:
            self._take_in_others(root)
        with progress("Measuring labels", unit="clusters") as self._advance:
            return self._children(root, "", np.array([0.5, 0.5]), 0.5)

    def points(self, clusters: list[Cluster], most: int) -> list[Point]:
        shown = set(self.sample.ids_at(self.sample.rows[:most]))
        points: list[Point] = []
        for cluster in reversed(list(walk(clusters))):  # children before their parents
            if len(rows := self.sample.rows_among([id for id in cluster.ids if id in shown])):
                ids = self.sample.ids_at(rows)
                places = scatter(self.sample.counts.matrix[rows]) * cluster.radius + (cluster.x, cluster.y)
                points += [
                    Point(id, x, y, cluster.name)
                    for id, (x, y) in zip(ids, places.round(5).tolist(), strict=True)
                ]
                shown.difference_update(ids)
        return points

    def _grow(self, group: Group, k: int | None, depth: int) -> None:
        group.split(self.sample, k)
        if self.exact:
            self._fit_to_queries(group)
        for child in group.children:
            if not self.exact:
                child.query = self.labeller.query(child.rows)
            self._advance(1)
            if depth > 1 and len(child.rows) >= SMALLEST_PARENT:
                self._grow(child, None, depth - 1)
                if len(child.children) < 2:
                    child.children = []

    def _fit_to_queries(self, group: Group) -> None:
        """Each child becomes its query's hits. A nested query includes its parent's, so it stands alone too."""
        labeller = self.labeller
        if group.query is not None:
            labeller = Labeller(self.sample, group.rows, self.options, self.definition)
        distinct: dict[frozenset[str], Group] = {}
        for child in group.children:
            if (query := labeller.query(child.rows)) is not None:
                child.query = query if group.query is None else _both(group.query, query)
                child.ids = labeller.hits(child.query, self.ids)
                child.rows = self.sample.rows_among(child.ids)
                distinct.setdefault(frozenset(child.ids), child)
        group.children = [child for child in distinct.values() if child.ids]

    def _take_in_others(self, root: Group) -> None:
        waiting = set(self.sample.others)
        with progress("Assigning", len(waiting)) as advance:
            for batch in self.sample.other_batches():
                wanted = np.array([id in waiting for id in batch.ids], bool)
                counts = batch.with_terms_of(self.sample.counts)
                root.hand_down(np.array(batch.ids, object)[wanted], counts[wanted])
                advance(int(wanted.sum()))

    def _children(self, group: Group, path: str, middle: Array, radius: float) -> list[Cluster]:
        if not group.children:
            return []
        children = sorted(group.children, key=lambda child: (-len(child.ids), min(child.ids)))
        places, radii = discs(
            np.stack([child.centre for child in children]), np.array([len(child.ids) for child in children])
        )
        clusters = []
        for number, (child, place, own) in enumerate(
            zip(children, middle + radius * places, (radius * radii).tolist(), strict=True), 1
        ):
            name, fit = f"{path}{number}", self._fit(child, self.ids)
            x, y = place.round(5).tolist()
            clusters.append(
                Cluster(
                    name=name,
                    ids=in_order(child.ids),
                    size=len(child.ids),
                    query=child.query,
                    precision=fit.precision,
                    recall=fit.recall,
                    f1=fit.f1,
                    words=child.words,
                    x=x,
                    y=y,
                    radius=round(own, 5),
                    children=self._children(child, f"{name}.", place, own),
                )
            )
            self._advance(1)
        return clusters

    def _fit(self, group: Group, within: Collection[str]) -> Fit:
        hits = group.ids if self.exact else self.labeller.hits(group.query, within)
        return Fit.of(hits, dict.fromkeys(group.ids, 1.0))


def _both(*queries: Query) -> Query:
    parts = (part for query in queries for part in (query.parts if isinstance(query, And) else [query]))
    return all_of(dict.fromkeys(parts))
