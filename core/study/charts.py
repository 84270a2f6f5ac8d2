"""Figures as points with their intervals, for the page and for print."""

from collections.abc import Iterable
from typing import Any

import altair as alt

from ..reports.shared.charts import BLUE, GREY, ORANGE, TEAL
from ..reports.shared.escaping import one_line
from .figures import Figure

COLOURS = [TEAL, ORANGE, "#8e6bc9", BLUE, "#c9508a", GREY]
SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-left"]
"""One more than the colours, so that no two of thirty subjects have both in common."""


def dot_chart(figures: Iterable[Figure], axis: str) -> Any:
    """A row a measure, and in it a point for each subject. Differences get a line at zero."""
    known = [figure for figure in figures if figure.value is not None]
    rows = [
        vars(f)
        | {
            "subject": one_line(f"{f.subject} minus {f.minus}" if f.minus else f.subject),
            "measure": one_line(f.measure),
        }
        for f in known
    ]
    subjects, measures = ([*dict.fromkeys(r[key] for r in rows)] for key in ("subject", "measure"))
    are_differences = any(figure.minus for figure in known)
    scale = alt.Scale(zero=True, nice=True)
    colours = alt.Scale(domain=subjects, range=COLOURS)
    legend = alt.Legend(title=None, orient="top", labelLimit=320, columns=3)
    base = alt.Chart({"values": rows}).encode(
        y=alt.Y(
            "measure:N",
            sort=measures,
            title=None,
            axis=alt.Axis(labelLimit=260),
            scale=alt.Scale(paddingInner=0.35),
        ),
        yOffset=alt.YOffset("subject:N", sort=subjects),
    )
    title = f"{axis}, with 95% interval"
    lines = base.mark_rule(strokeWidth=2).encode(
        x=alt.X("low:Q", title=title, scale=scale),
        x2="high:Q",
        color=alt.Color("subject:N", scale=colours, legend=None),
    )
    points = base.mark_point(filled=True, size=70, opacity=1).encode(
        x=alt.X("value:Q", title=title, scale=scale),
        color=alt.Color("subject:N", scale=colours, legend=legend),
        shape=alt.Shape("subject:N", scale=alt.Scale(domain=subjects, range=SHAPES), legend=legend),
    )
    zero = alt.Chart({"values": [{}]}).mark_rule(color=GREY, strokeDash=[4, 4])
    layers = [zero.encode(x=alt.datum(0))] * are_differences + [lines, points]
    chart = alt.layer(*layers).resolve_scale(color="independent", shape="independent")
    height = len(measures) * (14 + 14 * len(subjects))
    return chart.properties(height=height, autosize=alt.AutoSizeParams("padding", type="fit-x"))
