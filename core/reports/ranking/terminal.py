"""A ranking as plain text."""

from textwrap import indent

from ...histories.report import skips
from ...ranking.result import Ranking
from ...ranking.what_if import top_scores
from ...wording import date_text
from ..shared.escaping import printable
from .wording import QUOTED, Emphasis, basis, direction, headline, period, pieces, score_text

_FORMS = {Emphasis.PLAIN: "{}", Emphasis.MARK: "[{}]", Emphasis.QUOTATION: f"({QUOTED}:)\n{{}}"}


def ranking_text(ranking: Ranking, top: int) -> str:
    """The score, then the top posts in full, with the marked sentences in [brackets]."""
    lines = [
        f"{' '.join(headline(ranking).split())} "
        f"({ranking.model}; {period(ranking)}; {skips(ranking.skipped)})",
        ranking.meaning,
    ]
    if ranking.readable and top < len(ranking.posts):
        attention, mean = (score_text(scores[top - 1]) for scores in top_scores(ranking))
        lines.append(f"From the top {top:,} alone: {attention}, or {mean} with mean pooling.")
    for place, post in enumerate(ranking.posts[:top], 1):
        text = "".join(_FORMS[kind].format(piece) for piece, kind in pieces(post))
        heading = f"{place}. Post {post.index + 1}, {date_text(post.date)}. {direction(post)}"
        figures = f": {', '.join(basis(post))}" if ranking.readable else ""
        lines += ["", heading + figures, indent(printable(text), "   | ")]
    return printable("\n".join(lines))
