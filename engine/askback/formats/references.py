"""Files that hold a reference: a table, JSON, or plain text."""

import json
import zipfile
from io import StringIO
from pathlib import Path
from typing import Any

from askback.errors import FileError
from askback.formats.unpacking import read_text

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}


def read_reference(path: Path) -> Any:
    """A table is a list of dicts, and any other text a string."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    try:
        if suffix in (".json", ".jsonl", ".ndjson"):
            text = read_text(path)
            lines = filter(str.strip, text.split("\n"))
            return json.loads(text) if suffix == ".json" else list(map(json.loads, lines))
        return (
            _table(path, suffix) if suffix in (*_SEPARATORS, ".xlsx", ".xls", ".parquet") else read_text(path)
        )
    except (ValueError, zipfile.BadZipFile, RecursionError) as error:
        raise FileError(f"cannot read {path}: {error}", f"check that it is a whole {suffix} file") from None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror or error}", "check its name") from None


def _table(path: Path, suffix: str) -> Any:
    import pandas

    if suffix == ".parquet":
        return json.loads(pandas.read_parquet(path).to_json(orient="records"))
    if suffix not in _SEPARATORS:
        return pandas.read_excel(path, dtype=str, keep_default_na=False).to_dict("records")
    text = read_text(path)
    header = text.partition("\n")[0]
    separator = ";" if ";" in header and _SEPARATORS[suffix] not in header else _SEPARATORS[suffix]
    return pandas.read_csv(StringIO(text), sep=separator, dtype=str, keep_default_na=False).to_dict("records")
