"""A ranking's charts. They hold numbers and dates, and none of the posts' text."""

from typing import Any

import altair as alt
import numpy as np

from ...ranking.result import Ranking
from ...ranking.what_if import in_time_order, moment, scores_so_far, top_scores
from ...wording import date_text
from ..shared.charts import GREY, ORANGE, TEAL, lines
from .wording import DOES_NOT_RAISE, RAISES

POINTS = 150
"""A long history is drawn from this many top posts and this many evenly spaced ones."""
_WAYS = [RAISES, DOES_NOT_RAISE]
_POOLINGS = ["With attention", "With mean pooling"]
_LEGEND: dict[str, Any] = {"title": None, "orient": "bottom", "labelLimit": 0}
_Y_AXIS: dict[str, Any] = {"minExtent": 44, "tickCount": 5}
_DATE_AXIS: dict[str, Any] = {"tickCount": 7, "format": "%-d %b %Y"}
_SCORE = alt.Y("score:Q", title="Score", scale=alt.Scale(domain=[0, 1]), axis=_Y_AXIS)


def timeline_panels(ranking: Ranking) -> tuple[alt.Chart, alt.LayerChart]:
    """The score as posts accrue, and each post's weight. By date if every post has one."""
    posts = in_time_order(ranking.posts)
    scores = scores_so_far(posts, ranking.bias)
    dated = all(post.date for post in posts)
    top = {post.index for post in ranking.posts[:POINTS]}
    steps = np.argsort(-np.abs(np.diff(scores)))[: POINTS // 3]
    shown = {*np.linspace(0, len(posts) - 1, POINTS).astype(int), *steps, *(steps + 1)}
    rows = [
        {
            "when": 1000 * moment(post.date) if dated else place + 1,
            "date": date_text(post.date),
            "post": post.index + 1,
            "score": round(float(scores[place]), 4),
            "weight": round(post.weight, 5),
            "way": RAISES if post.logit > 0 else DOES_NOT_RAISE,
        }
        for place, post in enumerate(posts)
        if place in shown or post.index in top
    ]
    when = (
        alt.X("when:T", title=None, scale={"type": "utc", "padding": 12}, axis=_DATE_AXIS)
        if dated
        else alt.X("when:Q", title="Posts in order", scale={"padding": 12, "zero": False})
    )
    base = alt.Chart({"values": rows}).encode(
        x=when if dated else when.axis(tickMinStep=1, format="d"),
        tooltip=[
            alt.Tooltip("post:Q", title="Post"),
            alt.Tooltip("date:N", title="Date"),
            alt.Tooltip("weight:Q", title="Attention", format=".1%"),
            alt.Tooltip("score:Q", title="Score so far", format=".2f"),
        ],
    )
    score = base.mark_line(interpolate="step-after", color=TEAL, point={"color": TEAL, "size": 24})
    weight = base.encode(
        y=alt.Y("weight:Q", title="Share of attention", axis=_Y_AXIS | {"format": ".1~%"}),
        color=alt.Color("way:N", scale={"domain": _WAYS, "range": [ORANGE, GREY]}, legend=_LEGEND),
    )
    heads = weight.mark_point(filled=True, size=70, opacity=1).encode(
        shape=alt.Shape("way:N", scale={"domain": _WAYS, "range": ["triangle-up", "circle"]})
    )
    return (
        score.encode(y=_SCORE).properties(height=220, title="The score as posts accrue"),
        alt.LayerChart(
            layer=[weight.mark_rule(strokeWidth=2), heads],
            height=260,
            title="Each post's share of the attention",
        ),
    )


def top_posts_chart(ranking: Ranking, chosen: int) -> alt.LayerChart:
    """The score from only the top n posts, for every n, with a line at the chosen one."""
    counts = np.unique([chosen, *np.geomspace(1, len(ranking.posts), POINTS).round().astype(int)])
    rows = [
        {"n": int(n), "score": round(float(scores[n - 1]), 4), "line": pooling}
        for pooling, scores in zip(_POOLINGS, top_scores(ranking), strict=True)
        for n in counts
    ]
    x = post_counts(len(ranking.posts), "Top posts used")
    curves = lines(rows, _POOLINGS, [TEAL, ORANGE], 340).encode(
        x=x,
        y=_SCORE,
        tooltip=[alt.Tooltip("n:Q", title="Posts"), alt.Tooltip("score:Q", format=".2f")],
    )
    rule = alt.Chart({"values": [{"n": chosen}]}).mark_rule(color=GREY, strokeWidth=2)
    return alt.LayerChart(layer=[curves, rule.encode(x=x)])


def post_counts(most: int, title: str) -> alt.X:
    """An axis for ``n``, a number of posts, on a log scale."""
    ticks = [tick for power in range(6) for step in (1, 2, 5) if (tick := step * 10**power) <= most]
    scale = alt.Scale(type="log", nice=False, domain=[1, most])
    return alt.X("n:Q", title=title, scale=scale, axis={"values": ticks, "format": ",d"})
