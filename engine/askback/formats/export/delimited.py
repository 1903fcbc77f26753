"""CSV and TSV, with the byte order mark that makes Excel read UTF-8."""

import csv
from codecs import getwriter
from functools import partial
from typing import IO

from askback.formats.export.table import Table
from askback.formats.formulas import defused


def _write(table: Table, file: IO[bytes], separator: str) -> None:
    writer = csv.writer(getwriter("utf-8-sig")(file), delimiter=separator)
    writer.writerow(table.header)
    writer.writerows(
        [defused(cell) if isinstance(cell, str) else cell for cell in row] for row in table.rows()
    )


write_csv = partial(_write, separator=",")
write_tsv = partial(_write, separator="\t")
