"""Indexes and constraints as data. A backup holds no Cypher, so restoring one runs none that it brought."""

import re
from dataclasses import dataclass
from typing import Any

from askback.problems.backup.statements import split_labels, statement
from askback.store import Store
from askback_cypher import escape
from askback_cypher.escape import Statement
from askback_cypher.schema import Schema

OWN_NAME = "askback_"
_INDEXES = ("RANGE", "TEXT", "POINT", "FULLTEXT", "VECTOR")
# By the end of a constraint's type, whose start differs between releases of Neo4j.
_DEMANDS = {"UNIQUENESS": "IS UNIQUE", "KEY": "IS KEY", "EXISTENCE": "IS NOT NULL", "TYPE": "IS :: "}
_PROPERTY_TYPE = re.compile(r"[A-Z0-9 <>|]*(\(\d+\)[A-Z0-9 <>|]*)*")


@dataclass
class Rule:
    """`own_labels` and a name of askback's are without the prefix. `labels` are others, or relationship types."""

    name: str
    type: str
    on_nodes: bool
    own_labels: list[str]
    labels: list[str]
    properties: list[str]
    config: dict[str, Any]
    property_type: str

    @property
    def is_index(self) -> bool:
        return self.type in _INDEXES

    @property
    def is_unique(self) -> bool:
        return self.type.endswith(("UNIQUENESS", "KEY"))

    def name_in(self, schema: Schema) -> str:
        is_ours = self.own_labels and self.name.startswith(OWN_NAME)
        return schema.prefix + self.name if is_ours else self.name

    def creating(self, schema: Schema, name: str) -> Statement:
        """Raises `ValueError` for a kind of rule that is not known."""
        labels = "|".join([*map(schema.label, self.own_labels), *map(escape.name, self.labels)])
        pattern = f"(x:{labels})" if self.on_nodes else f"()-[x:{labels}]-()"
        properties = ", ".join(f"x.{escape.name(each)}" for each in self.properties)
        start = f"{escape.name(name)} IF NOT EXISTS FOR {pattern}"
        if self.is_index:
            on = f"EACH [{properties}]" if self.type == "FULLTEXT" else f"({properties})"
            options = f" OPTIONS {escape.literal({'indexConfig': self.config})}" if self.config else ""
            return Statement(f"CREATE {self.type} INDEX {start} ON {on}{options}", {})
        demand = _DEMANDS.get(self.type.rpartition("_")[2])
        if not demand or not _PROPERTY_TYPE.fullmatch(self.property_type):
            raise ValueError(f"askback does not know rules of the type {self.type} {self.property_type}")
        return Statement(f"CREATE CONSTRAINT {start} REQUIRE ({properties}) {demand}{self.property_type}", {})

    def dropping(self, schema: Schema) -> Statement:
        kind = "INDEX" if self.is_index else "CONSTRAINT"
        return Statement(f"DROP {kind} {escape.name(self.name_in(schema))} IF EXISTS", {})


def has_failed(store: Store, rule: Rule) -> bool:
    indexes = store.read("corpus.index_progress", name=rule.name_in(store.schema))
    return any(index["state"] == "FAILED" for index in indexes)


def all_rules(store: Store) -> list[Rule]:
    """Those of the whole database, as this corpus sees them."""
    schema, rules = store.schema, []
    for kind in ("constraints", "indexes"):
        for row in store.connection.read(statement(schema, kind)):
            on_nodes, name = row["entityType"] == "NODE", row["name"]
            own, others = (
                split_labels(schema, row["labelsOrTypes"]) if on_nodes else ([], row["labelsOrTypes"])
            )
            if own and name.startswith(schema.prefix + OWN_NAME):
                name = name.removeprefix(schema.prefix)
            details = row["properties"], row.get("config") or {}, row.get("propertyType") or ""
            rules.append(Rule(name, row["type"], on_nodes, own, others, *details))
    return rules
