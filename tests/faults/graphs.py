"""All that a corpus holds, in a form that is equal for equal corpora in any namespace or server."""

import hashlib
from collections import Counter

from askback.language.word_block import WordBlock
from askback_cypher.escape import Statement


def ask(corpus, text, **parameters):
    """With the driver's own values. `@` stands for the corpus's prefix."""
    text = text.replace("@", corpus.store.schema.prefix)
    return list(corpus.store.connection.stream_as_stored(Statement(text, parameters)))


def edit(corpus, *statements):
    """As an analyst would from Neo4j Browser: askback is not told."""
    prefix = corpus.store.schema.prefix
    for text in statements:
        corpus.store.connection.run_users(text.replace("@", prefix), {}, write=True)


def graph(corpus, ignoring=("revision",)):
    """A node is known by its own content and that of its surroundings."""
    schema = corpus.store.schema
    ours = "|".join(schema.labels)

    def shown(properties):
        return repr(sorted((name, value) for name, value in properties.items() if name not in ignoring))

    def plain(labels):
        return sorted(
            label.removeprefix(schema.prefix) if label in schema.labels else label for label in labels
        )

    rows = ask(
        corpus,
        f"MATCH (n:{ours})-[*0..1]-(m) WITH DISTINCT m RETURN elementId(m), labels(m), properties(m)",
    )
    nodes = {id: f"{plain(labels)} {shown(properties)}" for id, labels, properties in rows}
    edges = ask(
        corpus,
        f"MATCH (:{ours})-[r]-() WITH DISTINCT r "
        "RETURN elementId(startNode(r)), type(r), properties(r), elementId(endNode(r))",
    )
    edges = [(start, f"{kind} {shown(properties)}", end) for start, kind, properties, end in edges]
    names = {id: _digest(node) for id, node in nodes.items()}
    for _ in range(2):
        around = {id: [] for id in nodes}
        for start, edge, end in edges:
            around[start].append((">", edge, names[end]))
            around[end].append(("<", edge, names[start]))
        names = {id: _digest(names[id], sorted(around[id])) for id in nodes}
    return {
        "nodes": Counter(nodes.values()),
        "edges": Counter((nodes[start][:200], edge, nodes[end][:200]) for start, edge, end in edges),
        "shape": sorted(names.values()),
        "rules": rules(corpus),
    }


def content(corpus, ignoring=()):
    """The same, however the documents fell into blocks."""
    layout = ("_block", "number", "size", "length", "ids", "words", "frequencies", "tokens")
    found = graph(corpus, ("revision", "whole_values", *layout, *ignoring))
    blocks = [row["block"] for row in corpus.store.read("blocks.fetch", numbers=None)]
    homes = dict(ask(corpus, "MATCH (d:@Document) RETURN d.id, d._block"))
    assert homes == {id: block["number"] for block in blocks for id in block["ids"]}
    words = sorted(pair for block in blocks for pair in WordBlock.from_properties(block).documents())
    nodes = Counter({node: count for node, count in found["nodes"].items() if "['WordBlock']" not in node})
    return {"nodes": nodes, "edges": found["edges"], "rules": found["rules"], "words": words}


def rules(corpus):
    schema = corpus.store.schema
    rows = ask(
        corpus,
        "SHOW INDEXES YIELD type, labelsOrTypes, properties, options, state, owningConstraint "
        "WHERE any(label IN labelsOrTypes WHERE label IN $labels) "
        "RETURN labelsOrTypes, type, properties, options.indexConfig, state, owningConstraint IS NULL",
        labels=schema.labels,
    )
    return sorted(
        repr(
            (
                [label.removeprefix(schema.prefix) for label in labels],
                kind,
                keys,
                sorted(config.items()),
                rest,
            )
        )
        for labels, kind, keys, config, *rest in rows
    )


def _digest(*values):
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
