"""`export`: a subset as a file, a data frame or a graph."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import NoneType
from typing import Any

from askback.errors import UsageError
from askback.formats import export as writers
from askback.formats.export.graphml import Node
from askback.formats.export.table import Table
from askback.formats.safe_writing import check_target
from askback.problems.batches import batched
from askback.problems.documents import documents, entries
from askback.problems.export.graph import graph_of
from askback.problems.subsets import select_or_all
from askback.records import Record
from askback.store import Store


@dataclass
class Exported:
    file: Path
    format: str
    count: int
    notes: list[str]


def export(store: Store, subset: Any, file: Path, format: str | None, replace: bool) -> Exported:
    format = writers.format_of(file, format)
    check_target(file, replace)
    chosen = select_or_all(store, subset)
    table = _table(store, chosen.ids)
    content = partial(graph_of, store, chosen.ids) if format == writers.GRAPH_FORMAT else table
    writers.write(file, format, content, replace)
    return Exported(file, format, table.size - table.left_out, chosen.notes + table.notes)


def to_pandas(store: Store, subset: Any) -> Any:
    import pandas as pd

    ids = select_or_all(store, subset).ids
    header = _table(store, ids).header
    rows = [
        {"id": one.id, "title": one.title, "text": one.text, **one.fields} for one in documents(store, ids)
    ]
    frame = pd.DataFrame(rows, columns=header)
    for name in header:  # a gap must not turn years into floats
        values = [row.get(name) for row in rows]
        if set(map(type, values)) in ({int, NoneType}, {bool, NoneType}):
            frame[name] = pd.array(values)
    return frame


def to_networkx(store: Store, subset: Any) -> Any:
    import networkx as nx

    graph = nx.MultiDiGraph()
    for part in graph_of(store, select_or_all(store, subset).ids):
        attributes = {"type": part.type} | {
            f"{part.type.lower()}_type" if name == "type" else name: value
            for name, value in part.properties.items()
        }
        if isinstance(part, Node):
            graph.add_nodes_from([(part.key, attributes)])
        else:
            graph.add_edges_from([(part.source, part.target, attributes)])
    return graph


def to_py2neo(store: Store, subset: Any) -> Any:
    try:
        import py2neo
    except ImportError:
        raise UsageError(
            "to_py2neo() needs py2neo, which is not installed", "run: pip install py2neo"
        ) from None

    nodes, relationships = {}, []
    for part in graph_of(store, select_or_all(store, subset).ids):
        if isinstance(part, Node):
            made = nodes[part.key] = py2neo.Node(part.type)
        else:
            made = py2neo.Relationship(nodes[part.source], part.type, nodes[part.target])
            relationships.append(made)
        made.update(part.properties)
    return py2neo.Subgraph(nodes.values(), relationships)


def _table(store: Store, ids: list[str]) -> Table:
    fields = {
        name for batch in batched(ids, 10_000) for name in store.value("documents.field_names", ids=batch)
    }
    records = (Record(one.id, one.title, one.text, one.fields, one.tags) for one in entries(store, ids))
    return Table(list(fields), records, len(ids))
