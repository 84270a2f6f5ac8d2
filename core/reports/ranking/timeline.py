"""A ranking's timeline as plain SVG, since a report may run no script and must print.

It holds numbers and dates, and no text of the user's.
"""

import numpy as np
from markupsafe import Markup

from ...ranking.result import Ranking
from ...ranking.what_if import in_time_order, moment, scores_so_far
from .wording import date_text

LEFT, RIGHT = 48, 740
SCORE_ROWS, WEIGHT_ROWS = (110, 28), (232, 150)
"""The bottom and top of each panel."""
MOST_STEMS = 300


def timeline_svg(ranking: Ranking) -> Markup:
    """The score as posts accrue, above each post's weight. Nothing for one post or no score."""
    posts = in_time_order(ranking.posts)
    if len(posts) < 2 or not ranking.readable:
        return Markup()
    dated = all(post.date for post in posts)
    times = np.array([moment(post.date) if dated else place for place, post in enumerate(posts)])
    xs = np.interp(times, (times[0], times[-1]), (LEFT + 8, RIGHT - 8))
    ys = np.interp(scores_so_far(posts, ranking.bias), (0, 1), SCORE_ROWS)
    steps = dict(zip(np.round(xs, 1), ys, strict=True))
    path = f"M{xs[0]:.1f} {ys[0]:.1f}" + "".join(f"H{x}V{y:.1f}" for x, y in steps.items())
    parts = [f'<path d="{path}" fill="none" stroke="#1f858a" stroke-width="2"/>']

    heaviest = ranking.posts[0].weight
    drawn = {post.index for post in ranking.posts[:MOST_STEMS]}
    for x, post in zip(xs, posts, strict=True):
        if post.index in drawn:
            y = np.interp(post.weight, (0, heaviest), WEIGHT_ROWS)
            colour, head = ("#d0701c", "▲") if post.logit > 0 else ("#888", "○")
            parts.append(
                f'<path d="M{x:.1f} {WEIGHT_ROWS[0]}V{y:.1f}" stroke="{colour}"/>'
                f'<text x="{x:.1f}" y="{y + 3:.1f}" fill="{colour}" text-anchor="middle" '
                f'font-size="10">{head}</text>'
            )
    for (bottom, top), title, ends in (
        (SCORE_ROWS, "The score as posts accrue", ("0", "1")),
        (
            WEIGHT_ROWS,
            "Share of attention (▲ raises the score, ○ does not)",
            ("0%", f"{heaviest:.0%}"),
        ),
    ):
        parts.append(f'<path d="M{LEFT} {top}V{bottom}H{RIGHT}" fill="none" stroke="#888"/>')
        parts += [_label(LEFT, top - 12, title, "start"), _label(LEFT - 6, bottom + 4, ends[0])]
        parts.append(_label(LEFT - 6, top + 4, ends[1]))
    first, last = (
        date_text(p.date) if dated else f"Post {p.index + 1}" for p in (posts[0], posts[-1])
    )
    parts += [_label(LEFT, 252, first, "start"), _label(RIGHT, 252, last)]
    return Markup(
        '<svg viewBox="0 0 750 260" role="img" font-size="12" fill="currentColor" '
        'style="max-width:750px" aria-label="Timeline of the score and of each post\'s weight">'
        f"{''.join(parts)}</svg>"
    )


def _label(x: int, y: int, text: str, anchor: str = "end") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>'
