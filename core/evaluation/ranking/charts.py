"""Charts of the attention experiments, from a result alone."""

from collections.abc import Mapping
from typing import Any

import altair as alt

from ...reports.ranking.charts import BLUE, ORANGE, TEAL
from ..facts.charts import calibration_chart

CURVES = {
    "attention": "Top posts, attention",
    "mean": "Top posts, mean pooling",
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


def charts(result: Mapping[str, Any]) -> dict[str, Any]:
    """Every chart, by file name."""
    return {
        **{f"top-n-{metric}": top_n_chart(result, metric) for metric in METRICS},
        "nth-weights": weights_chart(result),
        "erasure": erasure_chart(result),
        "calibration": calibration_chart(result["facts"]),
    }


def top_n_chart(result: Mapping[str, Any], metric: str) -> Any:
    rows = [row | {"curve": CURVES[row["curve"]]} for row in result["top_n"] if row["n"]]
    names = list(CURVES.values())
    return (
        alt.Chart({"values": rows}, height=400)
        .mark_line(strokeWidth=2.5)
        .encode(
            x=alt.X(
                "n:Q",
                title="Posts used for each person",
                scale={"type": "log"},
                axis={"values": [1, 3, 10, 30, 100, 300, 1000]},
            ),
            y=alt.Y(f"{metric}:Q", title=METRICS[metric], scale={"domain": [0, 1]}),
            color=alt.Color(
                "curve:N",
                scale={"domain": names, "range": [TEAL, ORANGE, BLUE, "#888"]},
                legend={"title": None, "orient": "bottom", "columns": 2, "symbolSize": 500},
            ),
            strokeDash=alt.StrokeDash("curve:N", scale={"domain": names}),
            tooltip=["curve:N", "n:Q", alt.Tooltip(f"{metric}:Q", format=".3f")],
        )
    )


def weights_chart(result: Mapping[str, Any]) -> Any:
    rows = [
        {"n": row["n"], "call": f"Called {call}", "weight": row[call]}
        for row in result["nth_weights"]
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


def erasure_chart(result: Mapping[str, Any]) -> Any:
    found = result["faithfulness"].get("called_positive", {}).get("erasure", {})
    rows = [{"order": ORDERS[order], **row} for order, row in found.items()]
    return (
        alt.Chart({"values": rows}, height=200)
        .mark_bar(color=TEAL)
        .encode(
            x=alt.X(
                "share_to_flip:Q",
                title="Posts erased before a positive call is undone",
                scale={"domain": [0, 1]},
                axis={"format": "%"},
            ),
            y=alt.Y("order:N", title=None, sort=None, axis={"labelLimit": 220}),
            tooltip=[alt.Tooltip("share_to_flip:Q", format=".1%")],
        )
    )
