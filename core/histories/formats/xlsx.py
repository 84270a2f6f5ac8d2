"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from .. import limits
from ..options import ReadOptions
from ..sources import Source, unpacking
from .table import Line, Table


def tables(source: Source, options: ReadOptions) -> dict[str, Table]:
    """Each visible sheet that has something in it, by name."""
    import openpyxl

    data = io.BytesIO(source.whole())
    with unpacking("workbook"), warnings.catch_warnings(action="ignore"):  # of styles it drops
        size = sum(entry.file_size for entry in zipfile.ZipFile(data).infolist())
        limits.check(size, limits.WHOLE_BYTES, "bytes in a workbook when unpacked")
        book = openpyxl.load_workbook(data, read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    found = {sheet.title: Table.of(_lines(sheet), options, None) for sheet in sheets}
    return {name: table for name, table in found.items() if table.names}


def _lines(sheet: Any) -> Iterator[Line]:
    with unpacking("workbook"):
        sheet.reset_dimensions()  # many programs record them wrongly
        count = 0
        for number, cells in enumerate(sheet.iter_rows(), 1):
            count += len(cells)
            limits.check(count, limits.VALUES, "cells in a sheet")
            limits.check(number, limits.POSTS, "rows in a sheet")
            yield f"row {number}", [_as_shown(cell) for cell in cells]


def _as_shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if type(value) in (int, float) and value % 1 == 0:
        padded = set(cell.number_format) == {"0"}  # how a spreadsheet keeps the id 007
        return str(int(value)).zfill(len(cell.number_format) if padded else 0)
    return str(value)
