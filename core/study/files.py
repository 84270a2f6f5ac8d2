"""A study's tables and charts as files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import InputError
from ..registry.folders import replacing
from ..reports.shared.charts import draw
from ..reports.shared.spreadsheet import BOM, csv_lines


def as_csv(frame: pd.DataFrame) -> str:
    """Without the index, and safe to open in a spreadsheet."""
    cells = frame.astype(object).where(frame.notna(), None)
    return BOM + csv_lines([[*map(str, frame.columns)], *cells.itertuples(index=False, name=None)])


def write_files(
    out: Path, tables: Mapping[str, pd.DataFrame], charts: Mapping[str, Any]
) -> list[Path]:
    """A CSV file for each table, and then an SVG and a PNG for each chart. Each appears whole."""
    written = [
        _write(out / f"{name}.csv", as_csv(table).encode()) for name, table in tables.items()
    ]
    wanted = {
        f"{n}.{form}": (chart, form) for n, chart in charts.items() for form in ("svg", "png")
    }
    try:
        pictures = draw(list(wanted.values()))
    except InputError as error:
        raise InputError(f"The tables were written into {out}. {error}") from None
    return written + [_write(out / name, data) for name, data in zip(wanted, pictures, strict=True)]


def _write(path: Path, content: bytes) -> Path:
    with replacing(path) as draft:
        draft.write_bytes(content)
    return path
