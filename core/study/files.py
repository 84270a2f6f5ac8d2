"""A study's tables and charts as files."""

import base64
import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import InputError, writing
from ..registry.folders import scratch_beside
from ..reports.shared.spreadsheet import BOM, csv_lines

_DRAW = """
import base64, json, sys, vl_convert
for chart, form in json.load(sys.stdin):
    if form == "svg":
        picture = vl_convert.vegalite_to_svg(chart, allowed_base_urls=[]).encode()
    else:
        picture = vl_convert.vegalite_to_png(chart, ppi=300, allowed_base_urls=[])
    print(base64.b64encode(picture).decode())
"""


def as_csv(frame: pd.DataFrame) -> str:
    """Without the index, and safe to open in a spreadsheet."""
    cells = frame.astype(object).where(frame.notna(), None)
    return BOM + csv_lines([[*map(str, frame.columns)], *cells.itertuples(index=False, name=None)])


def draw(charts: Sequence[tuple[Any, str]]) -> list[bytes]:
    """Each chart as "svg" or "png".

    Another process draws them, since vl-convert aborts where the address space is limited.
    """
    asked = json.dumps([(_on_paper(chart), form) for chart, form in charts])
    command = [sys.executable, "-P", "-c", _DRAW]
    done = subprocess.run(command, input=asked.encode(), capture_output=True, check=False)
    if done.returncode:
        raise InputError(
            "The charts could not be drawn. Drawing them reserves a very large address space, so "
            "lift any limit on it (ulimit -v). The CSV tables hold all their figures."
        )
    return [base64.b64decode(line) for line in done.stdout.splitlines()]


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
    with writing(path), scratch_beside(path) as scratch:
        (scratch / path.name).write_bytes(content)
        return (scratch / path.name).replace(path)


def _on_paper(chart: Any) -> dict[str, Any]:
    return dict(chart.properties(width=380, background="white", autosize="pad").to_dict())
