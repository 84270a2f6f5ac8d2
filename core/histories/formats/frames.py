"""Tables whose cells have types: Parquet files and pandas DataFrames."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from numbers import Real
from typing import Any

from .. import limits
from ..sources import Source, unpacking
from .table import Line, Table

PARQUET = (".parquet", ".pq")
_ROWS_AT_ONCE = 256


def is_frame(value: object) -> bool:
    """Whoever has a DataFrame has loaded pandas, and nobody else should wait for it."""
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def of_frame(frame: Any) -> Table:
    """An index that has a name, or holds dates, is a column too."""
    import pandas as pd

    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels or (frame.index.name is None and isinstance(frame.index, pd.DatetimeIndex)):
        frame = frame.reset_index(levels or None, allow_duplicates=True)
    rows = (
        [None if cell is pd.NA or cell is pd.NaT else cell for cell in row]
        for row in frame.itertuples(index=False, name=None)
    )
    return Table([str(name).strip() for name in frame.columns], _lines(rows))


def of_parquet(source: Source) -> Table:
    """Columns of vectors and other nested values are not unpacked."""
    import pyarrow as pa

    def is_flat(kind: Any) -> bool:
        is_list = pa.types.is_list(kind) or pa.types.is_large_list(kind)
        return not pa.types.is_nested(kind) or (is_list and "string" in str(kind.value_type))

    file = _opened(source)
    with unpacking("Parquet file"):
        names = [field.name for field in file.schema_arrow if is_flat(field.type)]

    def rows() -> Iterator[Sequence[object]]:
        size = 0
        with unpacking("Parquet file"):
            for batch in file.iter_batches(_ROWS_AT_ONCE, columns=names, use_threads=False):
                limits.check(
                    size := size + batch.nbytes, limits.UNPACKED_BYTES, "bytes when unpacked"
                )
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    return Table([name.strip() for name in names], _lines(rows()))


def parquet_rows(source: Source) -> int:
    return int(_opened(source).metadata.num_rows)


def _opened(source: Source) -> Any:
    from pyarrow import parquet

    data = io.BytesIO(source.whole())
    with unpacking("Parquet file"):
        file = parquet.ParquetFile(data)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        size = sum(group.total_byte_size for group in groups)
    limits.check(size, limits.UNPACKED_BYTES, "bytes when unpacked")
    limits.check(file.metadata.num_rows, limits.LINES, "rows in a file")
    return file


def _lines(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        yield f"row {number}", [_as_text(cell) for cell in row]


def _as_text(value: Any) -> str:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, Real) and not isinstance(value, bool):
        if value != value:
            return ""
        if value % 1 == 0:  # one missing id makes floats of all the others
            return str(int(value))  # type: ignore[call-overload]
    if hasattr(value, "tolist"):  # pandas reads a Parquet list as an array
        value = value.tolist()
    return "" if value is None else str(value)
