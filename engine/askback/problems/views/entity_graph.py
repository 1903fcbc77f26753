"""An entity's neighbours and relations."""

from askback.errors import UsageError
from askback.problems.names import ANY_CONCEPT, names_after
from askback.problems.resolve.concepts import Concepts
from askback.problems.views.graph import Edge, Graph, check_limit, document_node, entity_node, statement
from askback.store import Store
from askback_grammar.tree import Concept

_ENTITIES_FOR_A_DOCUMENT = 5


def named_entity_graph(store: Store, name: str | None, limit: int) -> Graph:
    """By id, name or synonym. Without a name, the entity with the most relations."""
    if name:
        concepts = [Concept("entity", name), Concept("tag", name)]
        known = Concepts(store, concepts)
        id = next((row["id"] for concept in concepts for row in known.find(concept)), None)
    else:
        id = store.value("views.commonest_entity")
    if id is None:
        close = [repr(other) for other, _ in names_after(store, ANY_CONCEPT).starting((name or "")[:4], 3)]
        raise UsageError(
            f"no entity is named {name!r}" if name else "the corpus has no entities or tags",
            f"try {' or '.join(close)}" if close else "load a vocabulary, or analyse the documents",
        )
    return entity_graph(store, id, limit)


def entity_graph(store: Store, id: str, limit: int) -> Graph:
    """`limit` holds for each type of edge."""
    check_limit(limit)
    entity = next(iter(store.read("views.entity", id=id)), None)
    if entity is None:
        raise UsageError("this entity is not in the graph yet", "analyse its document, which stores it")
    asked = statement(
        store, "neighbours", id=id, limit=limit, documents=1 + limit // _ENTITIES_FOR_A_DOCUMENT
    )
    graph = Graph.around(entity_node({"id": id, **entity}), asked.inlined())
    for row in store.connection.read(asked):
        is_document = row["type"] in ("TAGGED", "MENTIONS")
        node = document_node(row["id"], row["name"]) if is_document else entity_node(row)
        graph.total = row["total"]
        if row["type"] == "SHARES" and any(node.key == other.key for other in graph.nodes):
            continue  # its relation says more
        source, target = (graph.centre, node.key) if row["outgoing"] else (node.key, graph.centre)
        label = f"{row['weight']:,}" if row["type"] == "SHARES" else row["label"] or ""
        graph.add(node, Edge(source, target, row["type"], label, evidence=row["evidence"]))
    return graph
