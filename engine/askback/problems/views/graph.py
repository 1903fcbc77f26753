"""A part of the graph that is small enough to draw."""

from dataclasses import dataclass, field
from typing import Literal

from askback.errors import UsageError
from askback.store import Row, Store
from askback_cypher.escape import Statement

MOST_NODES = 500

Kind = Literal["subset", "term", "entity", "document", "sentence", "mention", "frame"]


@dataclass
class Node:
    """Its `key` is the kind, a colon and the `id`. `documents` is its share of a subset.

    `document` is the id of the one that it is, or is a part of.
    """

    kind: Kind
    id: str
    label: str
    properties: dict[str, str] = field(default_factory=dict)
    documents: int | None = None
    document: str | None = None
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.key = f"{self.kind}:{self.id}"


@dataclass(frozen=True)
class Edge:
    """`type` is the relationship's. SHARES (documents) and OCCURS_IN (the subset) are worked out, not stored.

    An edge of a subset graph is in its spanning `tree` or not.
    """

    source: str
    target: str
    type: str
    label: str = ""
    tree: bool | None = None
    evidence: str | None = None


@dataclass
class Graph:
    """Besides its `centre`, it has `shown` nodes of the `total` that there are. `cypher` reads them."""

    centre: str
    cypher: str
    nodes: list[Node]
    edges: list[Edge] = field(default_factory=list)
    shown: int = 0
    total: int = 0
    notes: list[str] = field(default_factory=list)

    @classmethod
    def around(cls, centre: Node, cypher: str) -> "Graph":
        return cls(centre.key, cypher, [centre])

    def add(self, node: Node, *edges: Edge) -> None:
        if all(node.key != other.key for other in self.nodes):
            self.nodes.append(node)
            self.shown += 1
        self.edges += [edge for edge in edges if edge not in self.edges]


def check_limit(limit: int) -> None:
    if not 1 <= limit <= MOST_NODES:
        raise UsageError(f"a drawing cannot have {limit:,} nodes", f"ask for 1 to {MOST_NODES}")


def statement(store: Store, name: str, **parameters: object) -> Statement:
    return Statement(store.schema.statement(f"views.{name}"), parameters)


def entity_node(entity: Row) -> Node:
    properties = {"id": entity["id"], "kind": entity["kind"] or ""}
    return Node("entity", entity["id"], entity["name"] or entity["id"], properties)


def document_node(id: str, title: str | None) -> Node:
    return Node("document", id, title or id, {"id": id}, document=id)
