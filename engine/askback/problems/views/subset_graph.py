"""The subset graph of `describe --method tree`, with its spanning tree."""

from typing import Any

from askback.problems.describe.options import Options
from askback.problems.describe.paper import PaperMethods
from askback.problems.subsets import select_some
from askback.problems.views.editing import describer_of
from askback.problems.views.graph import Edge, Graph, Node, check_limit, entity_node
from askback.problems.wording import counted
from askback.store import Store


def subset_graph(store: Store, subset: Any, within: Any, words: bool, limit: int) -> Graph:
    """On tags and entities or, where there are none or `words` are asked for, on key terms."""
    check_limit(limit)
    chosen = select_some(store, subset, "draw")
    options = Options(method="tree", using=["words"] if words else ["words", "entities", "tags"])
    describer = describer_of(store, chosen, within, options)
    chosen = describer.confined(chosen)
    methods = PaperMethods(store, describer.tasks, describer.task(chosen), describer.texts)
    asked = methods.statement("largest", "tree", most=limit)
    [found] = store.connection.read(asked)
    centre = Node("subset", chosen.name, chosen.name, documents=len(chosen.weights))
    graph = Graph.around(centre, asked.inlined())
    keys = [node["key"] for node in found["nodes"]]
    if methods.on_words:
        nodes = [Node("term", str(query), str(query)) for query in methods.queries(keys)]
    else:
        nodes = [entity_node({"kind": "", **row}) for row in store.read("paper.entities", ids=keys)]
    below_others = {subset for _, subset, _ in found["edges"]}
    for number, node in enumerate(nodes):
        node.documents = len(found["nodes"][number]["members"])
        graph.add(node, *([] if number in below_others else [Edge(node.key, graph.centre, "OCCURS_IN")]))
    graph.edges += [
        Edge(nodes[subset].key, nodes[superset].key, "SUBSET_OF", str(weight), number in found["tree"])
        for number, (superset, subset, weight) in enumerate(found["edges"])
    ]
    graph.total = store.connection.read(methods.statement("count"))[0]["count"]
    graph.notes = list(chosen.notes)
    if graph.shown < graph.total:
        graph.notes.append(f"the tree spans the {counted(graph.shown, 'node')} with the most documents")
    return graph
