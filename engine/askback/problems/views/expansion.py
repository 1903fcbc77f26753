"""What lies behind a node of any drawing."""

from askback.errors import UsageError
from askback.problems.search import search
from askback.problems.views.document_graph import document_graph, frame_graph, sentence_graph
from askback.problems.views.entity_graph import entity_graph
from askback.problems.views.graph import Edge, Graph, Node, check_limit, document_node
from askback.store import Store

# The parts of one document or sentence are few, and belong together.
_ROOM_FOR_PARTS = 3


def expand(store: Store, key: str, limit: int) -> Graph:
    check_limit(limit)
    kind, _, id = key.partition(":")
    match kind:
        case "entity":
            return entity_graph(store, id, limit)
        case "document":
            return document_graph(store, id, _ROOM_FOR_PARTS * limit)
        case "sentence":
            return sentence_graph(store, id, _ROOM_FOR_PARTS * limit)
        case "frame":
            return frame_graph(store, id, limit)
        case "term":
            return _term_graph(store, id, limit)
    raise UsageError(f"{key!r} cannot be expanded", "choose an entity, term, document, sentence or frame")


def _term_graph(store: Store, term: str, limit: int) -> Graph:
    found = search(store, term, limit=limit, ranked=True)
    graph = Graph.around(Node("term", term, term), found.cypher)
    for row in found.texts_of(found.ids) or store.read("documents.texts", ids=found.ids):
        node = document_node(row["id"], row["title"])
        graph.add(node, Edge(graph.centre, node.key, "OCCURS_IN"))
    graph.total = found.count
    return graph
