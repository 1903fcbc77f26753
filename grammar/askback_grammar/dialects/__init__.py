"""Reads and writes the query languages of other search engines. Each loads on first use."""

from importlib import import_module
from types import ModuleType

from askback_grammar.dialects.results import Line, Note, Strategy, Translation
from askback_grammar.errors import QueryError
from askback_grammar.tree import Query

__all__ = ["READABLE", "WRITABLE", "Line", "Note", "Strategy", "Translation", "read", "write"]

READABLE = ("askback", "pubmed", "ovid")
WRITABLE = ("askback", "pubmed", "ovid", "lucene")


def read(text: str, dialect: str) -> Strategy:
    """A search strategy of one or many lines, as people paste it."""
    reader = _module(dialect, "reader", READABLE).Reader
    try:
        return reader(text).read()
    except QueryError as error:
        error.source = text
        raise


def write(query: Query, dialect: str) -> Translation:
    """A resolved query, in a form that means the same there. The notes say where it does not."""
    if dialect == "askback":
        return Translation(str(query), ())
    return _module(dialect, "writer", WRITABLE).Writer().write(query)


def _module(dialect: str, role: str, known: tuple[str, ...]) -> ModuleType:
    if dialect not in known:
        raise QueryError(
            f"there is no {role} for the dialect '{dialect}'",
            f"choose one of {', '.join(known)}",
            code="unknown-dialect",
        )
    return import_module(f"{__name__}.{dialect}_{role}")
