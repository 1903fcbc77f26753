"""What `cluster` returns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from askback.problems.drawing import drawn
from askback_grammar.tree import Query


@dataclass
class Cluster:
    """The figures are those of running `query` within the clustered documents. It is None where no term serves.

    On the map, the cluster is a disc around `x` and `y`, inside the square from 0 to 1.
    """

    name: str
    ids: list[str] = field(repr=False)
    size: int
    query: Query | None
    precision: float
    recall: float
    f1: float
    words: list[str]
    x: float = 0.5
    y: float = 0.5
    radius: float = 0.5
    children: list["Cluster"] = field(default_factory=list)


@dataclass(frozen=True)
class Point:
    """A document on the map. `cluster` names the deepest cluster that holds it."""

    id: str
    x: float
    y: float
    cluster: str


@drawn("clustering")
@dataclass
class Clustering:
    """`saved` is the prefix of the sets' names, or None where none were saved."""

    clusters: list[Cluster]
    documents: int
    exact: bool
    unclustered: list[str] = field(repr=False)
    points: list[Point] = field(default_factory=list, repr=False)
    saved: str | None = None
    notes: list[str] = field(default_factory=list)


def walk(clusters: Iterable[Cluster]) -> Iterator[Cluster]:
    """Each cluster, followed by all that are nested in it."""
    for cluster in clusters:
        yield cluster
        yield from walk(cluster.children)
