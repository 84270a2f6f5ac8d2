"""Charts of the attention experiments, from a result alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import altair as alt

from ...reports.shared.charts import BLUE, GREY, ORANGE, TEAL
from ..facts.charts import LEGEND, calibration_chart
from .records import AttentionEvidence, TopN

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
TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


def charts(result: AttentionEvidence) -> dict[str, Any]:
    """Every chart, by file name."""
    return {
        **{f"top-n-{metric}": top_n_chart(result, metric) for metric in METRICS},
        "nth-weights": weights_chart(result),
        "erasure": erasure_chart(result),
        "calibration": calibration_chart(result.facts),
    }


def top_n_chart(result: AttentionEvidence, metric: str) -> Any:
    most = _flat_from(result.top_n)
    rows = [vars(r) | {"curve": CURVES[r.curve]} for r in result.top_n if r.n and r.n <= most]
    names = list(CURVES.values())
    return (
        alt.Chart({"values": rows}, height=420)
        .mark_line(strokeWidth=2.5)
        .encode(
            x=alt.X(
                "n:Q",
                title="Posts used for each person",
                scale={"type": "log", "domain": [1, most], "nice": False},
                axis={"values": [n for n in TICKS if n <= most]},
            ),
            y=alt.Y(f"{metric}:Q", title=METRICS[metric], scale={"domain": [0, 1]}),
            color=alt.Color(
                "curve:N",
                scale={"domain": names, "range": [TEAL, ORANGE, BLUE, GREY]},
                legend=LEGEND,
            ),
            strokeDash=alt.StrokeDash(
                "curve:N", scale={"domain": names, "range": [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3]]}
            ),
            tooltip=["curve:N", "n:Q", alt.Tooltip(f"{metric}:Q", format=".3f")],
        )
    )


def weights_chart(result: AttentionEvidence) -> Any:
    rows = [
        {"n": row.n, "call": f"Called {call}", "weight": getattr(row, call)}
        for row in result.nth_weights
        for call in ("positive", "negative")
    ]
    return (
        alt.Chart({"values": rows}, height=280)
        .mark_line(point=True)
        .encode(
            x=alt.X("n:O", title="Place by weight", axis={"labelAngle": 0}),
            y=alt.Y("weight:Q", title="Mean weight", axis={"format": "%"}),
            color=alt.Color("call:N", scale={"range": [BLUE, ORANGE]}, title=None),
            strokeDash=alt.StrokeDash("call:N", title=None),
        )
    )


def erasure_chart(result: AttentionEvidence) -> Any:
    positive = result.faithfulness.get("called_positive")
    found = vars(positive.erasure) if positive else {}
    rows = [{"order": ORDERS[order], **vars(row)} for order, row in found.items()]
    return (
        alt.Chart({"values": rows}, height=200)
        .mark_bar(color=TEAL)
        .encode(
            x=alt.X(
                "share_to_flip:Q",
                title=["Posts erased before", "a positive call is undone"],
                scale={"domain": [0, 1]},
                axis={"format": "%"},
            ),
            y=alt.Y("order:N", title=None, sort=None, axis={"labelLimit": 220}),
            tooltip=[alt.Tooltip("share_to_flip:Q", format=".1%")],
        )
    )


def _flat_from(rows: Sequence[TopN]) -> int:
    """The number of posts past which no curve moves, as none can once the histories run out."""
    whole = [row for row in rows if row.n is None]
    moving = max((row.n for row in rows if row.n and replace(row, n=None) not in whole), default=1)
    return min((row.n for row in rows if row.n and row.n > moving), default=moving)
