"""Charts of a facts label."""

from typing import Any

import altair as alt

from ...reports.shared.charts import GREY, TEAL
from .records import BinaryFacts

LEGEND: dict[str, Any] = {
    "title": None,
    "orient": "bottom",
    "direction": "vertical",
    "labelLimit": 0,
    "symbolType": "stroke",
    "symbolSize": 500,
}
"""One entry a line, which no narrow column can clip."""


def calibration_chart(facts: BinaryFacts) -> Any:
    """How often the label was really present at each score, against the diagonal."""
    axis, unit = alt.Axis(format="%"), alt.Scale(domain=[0, 1])
    place = (
        alt.X("score:Q", title="The model's score", axis=axis, scale=unit),
        alt.Y("observed:Q", title="Share that had the label", axis=axis, scale=unit),
    )
    ends = [{"score": end, "observed": end} for end in (0, 1)]
    ideal = alt.Chart({"values": ends}).mark_line(color=GREY, strokeDash=[4, 4]).encode(*place)
    bins = (
        alt.Chart({"values": [vars(each) for each in facts.calibration]})
        .mark_circle(color=TEAL, opacity=0.9)
        .encode(
            *place,
            size=alt.Size("count:Q", legend=None, scale=alt.Scale(range=[20, 320])),
            tooltip=[
                alt.Tooltip("score:Q", format=".0%"),
                alt.Tooltip("observed:Q", format=".0%"),
                alt.Tooltip("count:Q"),
            ],
        )
    )
    return (ideal + bins).properties(height=280)
