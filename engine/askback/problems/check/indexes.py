"""The indexes and constraints that askback's statements make, against those that the server has."""

import re
from typing import NamedTuple

from askback.errors import StoreError
from askback.problems.analyze.status import is_begun
from askback.problems.backup.rules import Rule, all_rules, has_failed
from askback.problems.check.inspection import Inspection
from askback.store.failures import is_denied, is_refusal
from askback_cypher.escape import Statement
from askback_cypher.schema import Schema, statement_names

_RULE = re.compile(r"CREATE (?:(\w+) )?(INDEX|CONSTRAINT) (\w+) IF NOT EXISTS FOR \(\w+:(\w+)\)\s([^{]*)")
_WORD_SETTINGS = {"fulltext.analyzer": "whitespace", "fulltext.eventually_consistent": False}


class _Wanted(NamedTuple):
    statement: str
    name: str
    type: str
    label: str
    properties: list[str]

    def is_met_by(self, rule: Rule) -> bool:
        same = rule.type.endswith(self.type) and (rule.own_labels, rule.labels) == ([self.label], [])
        if self.type == "FULLTEXT":  # which alone is asked for by its name
            same = same and rule.name == self.name and _WORD_SETTINGS.items() <= rule.config.items()
        return same and rule.properties == self.properties


def check_indexes(check: Inspection) -> bool:
    """Whether words can be searched afterwards."""
    store = check.store
    try:
        rules = all_rules(store)
    except StoreError as error:
        if not is_denied(error):
            raise
        check.notes.append("this account may not list indexes, so they were not checked")
        return False
    searchable = True
    for wanted in _wanted(["corpus", "analysis"] if is_begun(store.state()) else ["corpus"]):
        name = store.schema.prefix + wanted.name
        present = next(filter(wanted.is_met_by, rules), None)
        if present and _works(check, present):
            continue
        in_the_way = [rule for rule in rules if rule.name_in(store.schema) == name]
        rebuilt = check.repairs and _rebuild(check, wanted, in_the_way)
        check.found("indexes", [name], rebuilt)
        searchable &= rebuilt or wanted.type != "FULLTEXT"
    return searchable


def _wanted(files: list[str]) -> list[_Wanted]:
    wanted = []
    for name in (name for file in files for name in statement_names(file)):
        if found := _RULE.search(Schema().statement(name)):
            kind = "UNIQUENESS" if found[2] == "CONSTRAINT" else found[1] or "RANGE"
            wanted.append(_Wanted(name, found[3], kind, found[4], re.findall(r"\.(\w+)", found[5])))
    return wanted


def _works(check: Inspection, rule: Rule) -> bool:
    store = check.store
    name = rule.name_in(store.schema)
    if has_failed(store, rule):
        return False
    store.await_index(name, "Indexing")
    if rule.type != "FULLTEXT":
        return True
    [counts] = store.read("check.indexed", index=name)
    return bool(counts["indexed"] >= counts["stored"])


def _rebuild(check: Inspection, wanted: _Wanted, in_the_way: list[Rule]) -> bool:
    store, schema = check.store, check.store.schema
    check.begin()
    name = schema.prefix + wanted.name
    try:
        for rule in in_the_way:
            store.connection.write([rule.dropping(schema)], repeatable=True)
        store.connection.write([Statement(schema.statement(wanted.statement), {})], repeatable=True)
    except StoreError as error:
        if not is_refusal(error):
            raise
        check.notes.append(f"cannot make {name}: {error.cause.splitlines()[0]}")
        return False
    store.await_index(name, "Indexing")
    if not (made := any(map(wanted.is_met_by, all_rules(store)))):
        check.notes.append(
            f"cannot make {name} while an index of yours has the same properties; drop that one"
        )
    return made
