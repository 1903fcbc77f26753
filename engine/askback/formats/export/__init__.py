"""Records out, files in their place. Each format's module loads when it is first written."""

from importlib import import_module
from pathlib import Path
from typing import Any

from askback.errors import UsageError
from askback.formats.safe_writing import whole_or_not_at_all

GRAPH_FORMAT = "graphml"
# The module and function that write each format.
_WRITERS = {
    "ris": "ris.write",
    "csv": "delimited.write_csv",
    "tsv": "delimited.write_tsv",
    "xlsx": "workbook.write",
    "jsonl": "json_lines.write",
    "ids": "id_list.write_ids",
    "pmids": "id_list.write_pmids",
    "dois": "id_list.write_dois",
    GRAPH_FORMAT: "graphml.write",
}
_SPELLINGS = {"txt": "ids", "ndjson": "jsonl", "tab": "tsv"}


def format_of(path: Path, wanted: str | None) -> str:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    name = (wanted or ending).lower().lstrip(".")
    name = _SPELLINGS.get(name, name)
    if name not in _WRITERS:
        cause = (
            f"askback cannot write {wanted!r}"
            if wanted
            else f"the name {path} tells no format that askback writes"
        )
        raise UsageError(cause, f"pass --format with one of {', '.join(_WRITERS)}")
    return name


def write(path: Path, format: str, content: Any, replace: bool) -> None:
    """`content` is a `Table` or, for GraphML, a function that streams the graph."""
    module, _, function = _WRITERS[format].partition(".")
    with whole_or_not_at_all(path, replace) as file:
        getattr(import_module(f"{__name__}.{module}"), function)(content, file)
