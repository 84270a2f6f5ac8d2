"""Parquet files, of which only the columns in use are read."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat
from typing import Any
from urllib.parse import unquote

from .. import limits
from ..sources import Source, unpacking
from .json_values import as_cell
from .table import Table, typed_lines

SUFFIXES = (".parquet", ".pq")
_ROWS_AT_ONCE = 256
_BYTES_AT_ONCE = 32_000_000
_SAMPLE_ROWS_AT_ONCE = 16
_SAMPLE_CHARACTERS = 1000


def table(source: Source) -> Table:
    import pyarrow as pa

    def is_flat(kind: Any) -> bool:
        is_list = pa.types.is_list(kind) or pa.types.is_large_list(kind)
        return not pa.types.is_nested(kind) or (is_list and "string" in str(kind.value_type))

    with _opened(source) as file:
        flat = [field.name for field in file.schema_arrow if is_flat(field.type)]
        nested = [field.name for field in file.schema_arrow if not is_flat(field.type)]
    in_path = {name: value for name, value in _partitions(source) if name not in flat}
    names = [*flat, *in_path, *nested]

    def whole(places: Collection[int]) -> Iterator[Sequence[object]]:
        wanted = [name for at, name in enumerate(names) if at in places and name not in in_path]
        for batch in _batches(source, wanted):
            cells = {name: batch[name].to_pylist() for name in wanted}
            cells |= {name: map(as_cell, cells[name]) for name in nested if name in cells}
            columns = (cells.get(n) or repeat(in_path.get(n), len(batch)) for n in names)
            yield from zip(*columns, strict=True)

    sample = typed_lines([*row, *in_path.values()] for row in _shortened(source, flat))
    shown = [name.strip() for name in [*flat, *in_path]]
    return Table(shown, sample, only=lambda places: typed_lines(whole(places)), nested=nested)


def count_rows(source: Source) -> int:
    with _opened(source) as file:
        return int(file.metadata.num_rows)


def _partitions(source: Source) -> Iterator[tuple[str, str]]:
    """A partitioned data set keeps columns in its folders' names, as in ``person=ann/``."""
    for folder in (*source.above, *source.path.parent.parts):
        name, is_column, value = folder.partition("=")
        if is_column:
            yield unquote(name), "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value)


def _shortened(source: Source, names: list[str]) -> Iterator[Sequence[object]]:
    """Rows with the start of each text. A text that many rows share is unpacked once."""

    def cells(column: Any) -> list[object]:
        if not hasattr(column, "dictionary"):
            return list(column.to_pylist())
        values = (cell.as_py() for cell in column)
        return [v[:_SAMPLE_CHARACTERS] if isinstance(v, str | bytes) else v for v in values]

    with _opened(source, packed=True) as file:
        for batch in file.iter_batches(_SAMPLE_ROWS_AT_ONCE, columns=names, use_threads=False):
            yield from zip(*map(cells, batch.columns), strict=True)


def _batches(source: Source, names: list[str]) -> Iterator[Any]:
    """A text is stored once for all the rows that share it, so a tiny file can fill memory."""
    size = 0
    with _opened(source) as file, _opened(source, packed=True) as packed:
        for group in range(file.num_row_groups):
            first = next(packed.iter_batches(1, [group], names, use_threads=False), None)
            longest = max(map(_longest, first.columns), default=0) if first else 0
            limits.check(longest, limits.RECORD_CHARACTERS, "bytes in a cell")
            rows = max(1, min(_ROWS_AT_ONCE, _BYTES_AT_ONCE // (longest + 1)))
            for batch in file.iter_batches(rows, [group], names, use_threads=False):
                size += batch.nbytes
                limits.check(size, limits.UNPACKED_BYTES, "bytes when unpacked")
                yield batch


def _longest(column: Any) -> int:
    """The bytes in the longest text of a column's dictionary."""
    import pyarrow.compute as pc

    if hasattr(column, "field"):  # objects
        return max(map(_longest, column.flatten()), default=0)
    if hasattr(column, "values"):  # lists
        return _longest(column.values)
    texts = getattr(column, "dictionary", None)
    if texts is None or not ("string" in str(texts.type) or "binary" in str(texts.type)):
        return 0
    return pc.max(pc.binary_length(texts)).as_py() or 0


@contextmanager
def _opened(source: Source, packed: bool = False) -> Iterator[Any]:
    """``packed`` leaves texts as they are stored: in a dictionary, with an index a row."""
    from pyarrow import parquet

    limits.check(source.size, limits.FILE_BYTES, "bytes in a file")
    data = source.raw() if source.seekable else source.whole()
    with data as stream, unpacking("Parquet file"):
        about = parquet.read_metadata(stream)
        limits.check(about.num_rows, limits.LINES, "rows in a file")
        paths = [about.schema.column(at).path for at in range(about.num_columns)] if packed else []
        yield parquet.ParquetFile(
            stream, metadata=about, read_dictionary=paths, buffer_size=1 << 20, pre_buffer=False
        )
