"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator

import pyarrow
import pyarrow.parquet

from askback.formats.options import Columns
from askback.formats.source import Source
from askback.formats.tables.names import document_names
from askback.formats.tables.rows import Row, row_of, to_records
from askback.formats.unpacking import allowance
from askback.records import Record, Skipped

BATCH_ROWS = 256
BUFFER_SIZE = 1 << 20


def read(source: Source, columns: Columns) -> Iterator[Record | Skipped]:
    return to_records(rows(source, document_names(columns)), columns, source.name)


def rows(source: Source, known_names: frozenset[str]) -> Iterator[Row | Skipped]:
    with source.seekable_file() as file:
        source.size_limit = source.size_limit or allowance(file.seek(0, 2))
        try:
            table = pyarrow.parquet.ParquetFile(file, buffer_size=BUFFER_SIZE, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            source.check_unpacked_size(sum(group.total_byte_size for group in groups))
            batches = table.iter_batches(BATCH_ROWS, use_threads=False)
            for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                yield row_of(row, number, source.name)
        except (pyarrow.ArrowException, OSError) as error:
            raise source.error(f"the Parquet is damaged or cut short ({error})", "export it again") from None
