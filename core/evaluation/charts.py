"""The charts of stored results, for the Evidence page and for ``evaluate --out``."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import altair as alt

from ..label import STRESS, ScoreLabel
from ..reports.ranking.charts import post_counts
from ..reports.shared.charts import BLUE, GREY, ORANGE, TEAL, lines
from .facts import BinaryFacts
from .phrases.records import MEASURES, SOURCES, MethodRow, Run
from .ranking.records import AttentionEvidence, TopN

AXES = {"stress": "Stress", "entropy": "Entropy (how unclear the situation is)"}
CURVES = {
    "attention": "Top posts, attention",
    "mean": "Top posts, equal weights",
    "longest": "Longest posts",
    "random": "Random posts",
}
ORDERS = {
    "attention": "Highest weight first",
    "contribution": "Largest contribution first",
    "longest": "Longest first",
    "random": "At random",
}
METRICS = {"f1": "F1", "accuracy": "Accuracy", "precision": "Precision", "recall": "Recall"}


def calibration_chart(facts: BinaryFacts) -> Any:
    """How often the label was really present at each score, against the diagonal."""
    place = (
        _share(alt.X("score:Q", title="The model's score")),
        _share(alt.Y("observed:Q", title="Share that had the label")),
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


def distribution(run: Run, measure: str, top: float, label: ScoreLabel = STRESS) -> Any:
    """How many posts have each mean stress or entropy, for the post and both explanations."""
    rows = [
        {"value": (place + 0.5) * top / len(counts), "posts": count, "line": title}
        for source, title in SOURCES.items()
        for counts in [getattr(run.spreads[source], f"{measure}_histogram")]
        for place, count in enumerate(counts)
    ]
    return _by_source(rows, label).encode(
        alt.X(
            "value:Q", title=label.say(AXES[measure]), scale=alt.Scale(domain=[0, top], nice=False)
        ),
        alt.Y("posts:Q", title="Posts"),
    )


def by_alpha(runs: Sequence[Run], measure: str, label: ScoreLabel = STRESS) -> Any:
    """The mean stress or entropy at each α."""
    rows = [
        {"alpha": run.alpha, "value": getattr(run.spreads[source], measure), "line": title}
        for run in runs
        for source, title in SOURCES.items()
    ]
    return _by_source(rows, label).encode(
        alt.X("alpha:O", title="α", axis=alt.Axis(labelAngle=0)),
        alt.Y("value:Q", title=label.say(f"Mean {measure}")),
    )


def comparison(rows: Sequence[MethodRow], measure: str) -> Any:
    """One bar for each method."""
    values = [{"method": row.method, "value": getattr(row, measure)} for row in rows]
    title = f"{measure.capitalize()} ({MEASURES[measure]} is better)"
    ours = alt.datum.method == rows[0].method
    return alt.Chart({"values": values}, mark="bar", height=170).encode(
        alt.X("value:Q", title=title),
        alt.Y("method:N", title=None, sort=None),
        color=alt.when(ours).then(alt.value(TEAL)).otherwise(alt.value(GREY)),
        tooltip=[alt.Tooltip("value:Q", format=".3f")],
    )


def _by_source(rows: list[dict[str, Any]], label: ScoreLabel) -> Any:
    rows = [row | {"line": label.say(row["line"])} for row in rows]
    return lines(rows, map(label.say, SOURCES.values()), [GREY, ORANGE, BLUE], 380)


def attention_charts(result: AttentionEvidence) -> dict[str, Any]:
    """Every chart of a ranker's experiments, by file name."""
    return {
        **{f"top-n-{metric}": top_n_chart(result, metric) for metric in METRICS},
        "nth-weights": weights_chart(result),
        "erasure": erasure_chart(result),
        "calibration": calibration_chart(result.facts),
    }


def top_n_chart(result: AttentionEvidence, metric: str) -> Any:
    most = _flat_from(result.top_n)
    rows = [vars(r) | {"line": CURVES[r.curve]} for r in result.top_n if r.n and r.n <= most]
    return lines(rows, CURVES.values(), [TEAL, ORANGE, BLUE, GREY], 420).encode(
        x=post_counts(most, "Posts used for each person"),
        y=alt.Y(f"{metric}:Q", title=METRICS[metric], scale={"domain": [0, 1]}),
        tooltip=["line:N", "n:Q", alt.Tooltip(f"{metric}:Q", format=".3f")],
    )


def weights_chart(result: AttentionEvidence) -> Any:
    calls = {"Called negative": "negative", "Called positive": "positive"}
    rows = [
        {"n": row.n, "line": title, "weight": getattr(row, call)}
        for row in result.nth_weights
        for title, call in calls.items()
    ]
    return (
        lines(rows, calls, [BLUE, ORANGE], 280)
        .mark_line(point=True)
        .encode(
            x=alt.X("n:O", title="Place by weight", axis={"labelAngle": 0}),
            y=alt.Y("weight:Q", title="Mean weight", axis={"format": "%"}),
        )
    )


def erasure_chart(result: AttentionEvidence) -> Any:
    positive = result.faithfulness.get("called_positive")
    found = vars(positive.erasure) if positive else {}
    rows = [{"order": ORDERS[order], **vars(row)} for order, row in found.items()]
    title = ["Posts erased before", "a positive call is undone"]
    return (
        alt.Chart({"values": rows}, height=200)
        .mark_bar(color=TEAL)
        .encode(
            x=_share(alt.X("share_to_flip:Q", title=title)),
            y=alt.Y("order:N", title=None, sort=None, axis={"labelLimit": 220}),
            tooltip=[alt.Tooltip("share_to_flip:Q", format=".1%")],
        )
    )


def _share(channel: Any) -> Any:
    """An axis from 0% to 100%."""
    return channel.scale(domain=[0, 1]).axis(format="%")


def _flat_from(rows: Sequence[TopN]) -> int:
    """The number of posts past which no curve moves, as none can once the histories run out."""
    whole = [row for row in rows if row.n is None]
    moving = max((row.n for row in rows if row.n and replace(row, n=None) not in whole), default=1)
    return min((row.n for row in rows if row.n and row.n > moving), default=moving)
