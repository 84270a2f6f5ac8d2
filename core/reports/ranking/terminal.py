"""A ranking as plain text."""

from textwrap import indent

from ...histories.report import skips
from ...ranking.result import Ranking
from ...ranking.what_if import top_scores
from ..shared.terminal import printable
from .wording import basis, date_text, direction, period, pieces, score_text


def ranking_text(ranking: Ranking, top: int) -> str:
    """The score, then the top posts in full, with the words that drove each in [brackets]."""
    lines = [
        f"{' '.join(ranking.person.split())}: score {score_text(ranking.score)} "
        f"({ranking.model}; {period(ranking)}; {skips(ranking.skipped)})",
        ranking.meaning,
    ]
    if top < len(ranking.posts):
        attention, mean = (score_text(scores[top - 1]) for scores in top_scores(ranking))
        lines.append(f"From the top {top:,} alone: {attention}, or {mean} with mean pooling.")
    for place, post in enumerate(ranking.posts[:top], 1):
        text = "".join(f"[{piece}]" if marked else piece for piece, marked in pieces(post))
        heading = f"{place}. Post {post.index + 1}, {date_text(post.date)}. {direction(post)}"
        lines += ["", f"{heading}: {', '.join(basis(post))}", indent(printable(text), "   | ")]
    return printable("\n".join(lines))
