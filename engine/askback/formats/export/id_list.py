"""One id, PMID or DOI on each line."""

from functools import partial
from typing import IO

from askback.errors import FileError
from askback.formats.export.table import Table


def _write(table: Table, file: IO[bytes], field: str) -> None:
    for record in table.records:
        value = str(record.id if field == "id" else record.fields.get(field, ""))
        if len(value.splitlines()) > 1:
            raise FileError(f"the id {value!r} does not fit on one line", "export to .csv or .jsonl")
        if value:
            file.write(f"{value}\n".encode())
        else:
            table.left_out += 1
    if table.left_out:
        table.notes.append(
            f"left out for want of a {field.upper()}: {table.left_out:,} of {table.size:,} documents"
        )


write_ids = partial(_write, field="id")
write_pmids = partial(_write, field="pmid")
write_dois = partial(_write, field="doi")
