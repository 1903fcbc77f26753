"""A document's SDAs: its sentences, their mentions and frames, and the entities behind them."""

from askback.errors import UsageError
from askback.language.frames import Frame
from askback.language.frames.keys import frame_key
from askback.problems.analyze.results import Sentence
from askback.problems.analyze.rows import mention_properties, sentence_properties
from askback.problems.views.graph import Edge, Graph, Node, check_limit, document_node, entity_node, statement
from askback.problems.views.reading import frame_of, reading
from askback.store import Store

_ASPECTS = ("signal", "sigmatics", "pragmatics", "semantics", "syntax")


def document_graph(store: Store, id: str | int | None, limit: int) -> Graph:
    """Sentences come first, then tags, then mentions. Frames are many, and wait until a sentence is expanded."""
    check_limit(limit)
    if id is None and (id := store.value("views.any_document")) is None:
        raise UsageError("the corpus has no documents", "load some")
    read = reading(store, id)
    id = read.document.id
    graph = Graph.around(
        document_node(id, read.document.title), statement(store, "sentences", id=id).inlined()
    )
    graph.notes = read.notes
    sentences = [(_sentence_node(id, sentence), sentence) for sentence in read.sentences]
    parts = [(node, Edge(graph.centre, node.key, "CONTAINS")) for node, _ in sentences]
    parts += [(node, Edge(graph.centre, node.key, "TAGGED")) for node in map(entity_node, read.tags)]
    parts += [part for node, sentence in sentences for part in _mentions(id, node, sentence)]
    return _filled(graph, parts, limit)


def sentence_graph(store: Store, place: str, limit: int) -> Graph:
    field, start, id = [*place.split(":", 2), "", ""][:3]
    read = reading(store, id)
    for sentence in read.sentences:
        if (sentence.field, str(sentence.start)) == (field, start):
            centre = _sentence_node(id, sentence)
            graph = Graph.around(centre, statement(store, "sentences", id=id).inlined())
            document = document_node(id, read.document.title)
            parts = [(document, Edge(document.key, centre.key, "CONTAINS"))]
            parts += [
                (node, Edge(centre.key, node.key, "STATES")) for node in map(_frame_node, sentence.frames)
            ]
            return _filled(graph, parts + _mentions(id, centre, sentence), limit)
    raise UsageError(f"the document {id} has no such sentence", "draw the document again")


def frame_graph(store: Store, key: str, limit: int) -> Graph:
    if key.count("=") != 2:
        raise UsageError(f"{key!r} is no frame's id", "take a node's key from a graph")
    asked = statement(store, "stating", key=key, limit=limit)
    graph = Graph.around(_frame_node(frame_of(key), key), asked.inlined())
    [found] = store.connection.read(asked)
    for row in found["sentences"]:
        node = _sentence_at(row["document"], row["field"], row["start"], row["signal"], {})
        graph.add(node, Edge(node.key, graph.centre, "STATES"))
    graph.total = found["total"]
    return graph


def _filled(graph: Graph, parts: list[tuple[Node, Edge]], limit: int) -> Graph:
    """Each part comes after the node that it hangs from."""
    keys = list(dict.fromkeys(node.key for node, _ in parts))
    kept = {graph.centre, *keys[:limit]}
    for node, edge in parts:
        if edge.source in kept and edge.target in kept:
            graph.add(node, edge)
    graph.total = len(keys)
    return graph


def _mentions(document: str, above: Node, sentence: Sentence) -> list[tuple[Node, Edge]]:
    parts = []
    for mention in sentence.mentions:
        properties = _aspects(mention_properties(document, sentence.field, mention, ()))
        id = properties["sigmatics"].removeprefix("mention:")
        node = Node("mention", id, mention.text, properties, document=document)
        entity = entity_node({"id": mention.entity, "name": mention.name, "kind": mention.kind})
        parts += [
            (node, Edge(above.key, node.key, "CONTAINS")),
            (entity, Edge(node.key, entity.key, "DENOTES")),
        ]
    return parts


def _sentence_node(document: str, sentence: Sentence) -> Node:
    properties = _aspects(sentence_properties(document, sentence))
    return _sentence_at(document, sentence.field, sentence.start, sentence.text, properties)


def _sentence_at(document: str, field: str, start: int, text: str, properties: dict[str, str]) -> Node:
    return Node("sentence", f"{field}:{start}:{document}", text, properties, document=document)


def _frame_node(frame: Frame, key: str | None = None) -> Node:
    return Node(
        "frame", key or frame_key(*frame), str(frame), {"head": frame.head, "modifier": frame.modifier}
    )


def _aspects(properties: dict[str, object]) -> dict[str, str]:
    return {aspect: str(properties[aspect]) for aspect in _ASPECTS}
