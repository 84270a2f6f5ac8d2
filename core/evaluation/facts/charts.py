"""Charts of a facts label."""

from collections.abc import Mapping
from typing import Any

import altair as alt

TEAL = "#1f858a"


def calibration_chart(facts: Mapping[str, Any]) -> Any:
    """How often the label was really present at each score, against the diagonal."""
    axis, unit = alt.Axis(format="%"), alt.Scale(domain=[0, 1])
    place = (
        alt.X("score:Q", title="The model's score", axis=axis, scale=unit),
        alt.Y("observed:Q", title="Share that had the label", axis=axis, scale=unit),
    )
    ends = [{"score": end, "observed": end} for end in (0, 1)]
    ideal = alt.Chart({"values": ends}).mark_line(color="gray", strokeDash=[4, 4]).encode(*place)
    bins = (
        alt.Chart({"values": facts["calibration"]})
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
