"""Tables whose cells have types: pandas DataFrames, and the rows of Parquet files."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from numbers import Real
from typing import Any

from .table import Line, Table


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
    return Table([str(name).strip() for name in frame.columns], lines(rows))


def lines(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        yield f"row {number}", [as_text(cell) for cell in row]


def as_text(value: Any) -> str:
    """A typed cell as it would stand in a CSV file."""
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
