"""A study's tables and charts, for the page and as files."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import altair as alt
import pandas as pd

from ..errors import InputError
from ..registry.folders import replacing
from ..reports.shared.charts import BLUE, GREY, ORANGE, TEAL, draw
from ..reports.shared.escaping import one_line
from ..reports.shared.spreadsheet import BOM, csv_lines
from .figures import Figure

COLOURS = [TEAL, ORANGE, "#8e6bc9", BLUE, "#c9508a", GREY]
SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-left"]
"""One more than the colours, so that no two of thirty subjects have both in common."""


def as_csv(frame: pd.DataFrame) -> str:
    """Without the index, and safe to open in a spreadsheet."""
    cells = frame.astype(object).where(frame.notna(), None)
    return BOM + csv_lines([[*map(str, frame.columns)], *cells.itertuples(index=False, name=None)])


def write_files(
    out: Path, tables: Mapping[str, pd.DataFrame], charts: Mapping[str, Any]
) -> list[Path]:
    """A CSV file for each table, and then an SVG and a PNG for each chart. Each appears whole."""

    def write(name: str, content: bytes) -> Path:
        with replacing(out / name) as draft:
            draft.write_bytes(content)
        return out / name

    written = [write(f"{name}.csv", as_csv(table).encode()) for name, table in tables.items()]
    wanted = {f"{name}.{form}": (charts[name], form) for name in charts for form in ("svg", "png")}
    try:
        pictures = draw(list(wanted.values()))
    except InputError as error:
        raise InputError(f"The tables were written into {out}. {error}") from None
    return [*written, *map(write, wanted, pictures)]


def dot_chart(figures: Iterable[Figure], axis: str) -> Any:
    """A row a measure, and in it a point for each subject. Differences get a line at zero."""
    known = [figure for figure in figures if figure.value is not None]
    rows = [
        vars(f) | {"subject": one_line(f.heading), "measure": one_line(f.measure)} for f in known
    ]
    subjects, measures = ([*dict.fromkeys(r[key] for r in rows)] for key in ("subject", "measure"))
    are_differences = any(figure.minus for figure in known)
    colours = alt.Scale(domain=subjects, range=COLOURS)
    legend = alt.Legend(title=None, orient="top", labelLimit=320, columns=3)
    y = alt.Y("measure:N", sort=measures, title=None).axis(labelLimit=260).scale(paddingInner=0.35)
    base = alt.Chart({"values": rows}).encode(y, alt.YOffset("subject:N", sort=subjects))
    x = partial(alt.X, title=f"{axis}, with 95% interval", scale=alt.Scale(zero=True, nice=True))
    colour = partial(alt.Color, "subject:N", scale=colours)
    shape = alt.Shape("subject:N", scale=alt.Scale(domain=subjects, range=SHAPES), legend=legend)
    lines = base.mark_rule(strokeWidth=2).encode(x("low:Q"), colour(legend=None), x2="high:Q")
    points = base.mark_point(filled=True, size=70, opacity=1)
    points = points.encode(x("value:Q"), colour(legend=legend), shape)
    zero = alt.Chart({"values": [{}]}).mark_rule(color=GREY, strokeDash=[4, 4])
    layers = [zero.encode(x=alt.datum(0))] * are_differences + [lines, points]
    chart = alt.layer(*layers).resolve_scale(color="independent", shape="independent")
    height = len(measures) * (14 + 14 * len(subjects))
    return chart.properties(height=height, autosize=alt.AutoSizeParams("padding", type="fit-x"))
