"""Charts of the phrase experiments."""

from collections.abc import Sequence
from typing import Any

import altair as alt

from ...label import STRESS, ScoreLabel
from ...reports.shared.charts import BLUE, GREY, ORANGE, TEAL
from ..facts.charts import LEGEND
from .records import MethodRow, Run

SOURCES = {
    "original": "Whole post",
    "dependent": "Tied to the situation",
    "independent": "Stress in any situation",
}
COLOURS = [GREY, ORANGE, BLUE]
AXES = {"stress": "Stress", "entropy": "Entropy (how unclear the situation is)"}
BETTER = {
    "sufficiency": "lower",
    "comprehensiveness": "higher",
    "stability": "higher",
    "fragments": "lower",
    "seconds": "lower",
}


def distribution(run: Run, measure: str, top: float, label: ScoreLabel = STRESS) -> Any:
    """How many posts have each mean stress or entropy, for the post and both explanations."""
    rows = [
        {"value": (place + 0.5) * top / len(counts), "posts": count, "source": title}
        for source, title in SOURCES.items()
        for counts in [getattr(run.spreads[source], f"{measure}_histogram")]
        for place, count in enumerate(counts)
    ]
    return _lines(rows, label).encode(
        alt.X(
            "value:Q", title=label.say(AXES[measure]), scale=alt.Scale(domain=[0, top], nice=False)
        ),
        alt.Y("posts:Q", title="Posts"),
    )


def by_alpha(runs: Sequence[Run], measure: str, label: ScoreLabel = STRESS) -> Any:
    """The mean stress or entropy at each α."""
    rows = [
        {"alpha": run.alpha, "value": getattr(run.spreads[source], measure), "source": title}
        for run in runs
        for source, title in SOURCES.items()
    ]
    return _lines(rows, label).encode(
        alt.X("alpha:O", title="α", axis=alt.Axis(labelAngle=0)),
        alt.Y("value:Q", title=label.say(f"Mean {measure}")),
    )


def comparison(rows: Sequence[MethodRow], measure: str) -> Any:
    """One bar for each method."""
    values = [{"method": row.method, "value": getattr(row, measure)} for row in rows]
    title = f"{measure.capitalize()} ({BETTER[measure]} is better)"
    ours = alt.datum.method == rows[0].method
    return alt.Chart({"values": values}, mark="bar", height=170).encode(
        alt.X("value:Q", title=title),
        alt.Y("method:N", title=None, sort=None),
        color=alt.when(ours).then(alt.value(TEAL)).otherwise(alt.value(GREY)),
        tooltip=[alt.Tooltip("value:Q", format=".3f")],
    )


def _lines(rows: list[dict[str, Any]], label: ScoreLabel) -> Any:
    domain = list(map(label.say, SOURCES.values()))
    rows = [row | {"source": label.say(row["source"])} for row in rows]
    return alt.Chart(
        {"values": rows}, mark=alt.MarkDef("line", strokeWidth=2.5), height=380
    ).encode(
        color=alt.Color("source:N", scale={"domain": domain, "range": COLOURS}, legend=LEGEND),
        strokeDash=alt.StrokeDash(
            "source:N", scale={"domain": domain, "range": [[7, 4], [1, 0], [2, 3]]}
        ),
    )
