"""A study's tables and charts as files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import writing
from ..registry.folders import scratch_beside
from ..reports.shared.spreadsheet import BOM, csv_lines

DOTS_PER_INCH = 300


def as_csv(frame: pd.DataFrame) -> str:
    """Without the index, and safe to open in a spreadsheet."""
    cells = frame.astype(object).where(frame.notna(), None)
    return BOM + csv_lines([[*map(str, frame.columns)], *cells.itertuples(index=False, name=None)])


def as_svg(chart: Any) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(_on_paper(chart), allowed_base_urls=[])


def as_png(chart: Any) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_png(_on_paper(chart), ppi=DOTS_PER_INCH, allowed_base_urls=[])


def write_files(
    out: Path, tables: Mapping[str, pd.DataFrame], charts: Mapping[str, Any]
) -> list[Path]:
    """A CSV file for each table, and an SVG and a PNG for each chart. Each appears whole."""
    files = {f"{name}.csv": as_csv(table).encode() for name, table in tables.items()}
    for name, chart in charts.items():
        files |= {f"{name}.svg": as_svg(chart).encode(), f"{name}.png": as_png(chart)}
    for name, content in files.items():
        with writing(out / name), scratch_beside(out / name) as scratch:
            (scratch / name).write_bytes(content)
            (scratch / name).replace(out / name)
    return [out / name for name in files]


def _on_paper(chart: Any) -> dict[str, Any]:
    return dict(chart.properties(width=380, background="white", autosize="pad").to_dict())
