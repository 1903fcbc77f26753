"""Nothing that askback sends needs a plug-in, the server's files or an administrator."""

import ast
import re
from pathlib import Path

import pytest

import askback
import askback_cypher

PACKAGES = [Path(package.__file__).parent for package in (askback, askback_cypher)]
# Built in, and open to the roles reader and PUBLIC. Everyone may see and end their own transactions.
PROCEDURES = {
    "db.labels",
    "db.relationshipTypes",
    "db.propertyKeys",
    "db.index.fulltext.queryNodes",
}
SHOWN = {"INDEXES", "CONSTRAINTS", "TRANSACTIONS"}
PRIVILEGED = re.compile(
    r"\b(apoc|gds|genai|n10s)\.\w|\bLOAD CSV\b|\b(GRANT|DENY|REVOKE|USE) \w"
    r"|\b(CREATE|ALTER|DROP|START|STOP) (OR REPLACE )?(DATABASE|USER|ROLE|ALIAS|SERVER)\b"
    r"|\bREQUIRE .+ IS ((NODE |RELATIONSHIP )?KEY|NOT NULL|::)|\bruntime ?= ?(parallel|pipelined)"
)


def faults(text):
    return [
        *(match[0] for match in PRIVILEGED.finditer(text)),
        *(name for name in re.findall(r"\bCALL (\w+\.[\w.]+)", text) if name not in PROCEDURES),
        *(name for name in re.findall(r"\bSHOW (?:FULLTEXT |ALL )?([A-Z]+)", text) if name not in SHOWN),
    ]


def texts():
    """Every stored statement, and every string of the code, for some statements are put together there."""
    for package in PACKAGES:
        for file in package.rglob("*.cypher"):
            yield file, re.sub(r"(?m)^\s*//.*", "", file.read_text("utf-8"))
        for file in package.rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield file, node.value


def test_no_statement_needs_more_than_a_plain_server_and_account():
    everything = list(texts())
    assert any("CALL db.labels" in text for _, text in everything)
    assert [(file.name, fault) for file, text in everything for fault in faults(text)] == []


@pytest.mark.parametrize(
    "statement",
    [
        "RETURN apoc.text.join(['a'], '')",
        "CALL db.checkpoint()",
        "SHOW SETTINGS",
        "LOAD CSV FROM 'file:///a.csv' AS row RETURN row",
        "CREATE DATABASE papers",
        "CREATE CONSTRAINT FOR (d:Document) REQUIRE d.id IS NODE KEY",
    ],
)
def test_the_audit_sees_what_it_is_for(statement):
    assert faults(statement)
