"""A person's ranking, with its review, as a file to keep."""

import json
from html import escape

from ...histories.report import skips
from ...ranking.result import Ranking
from ...review.record import Review
from ..shared.document import Report
from ..shared.notice import NOTICE
from ..shared.spreadsheet import BOM, csv_lines
from . import html
from .timeline import timeline_svg
from .wording import count_text, period, score_text

COLUMNS = (
    "kind",
    "text",
    "place",
    "post",
    "date",
    "weight",
    "contribution",
    "score_without",
    "mark",
)


def as_html(ranking: Ranking, review: Review, top: int = 10) -> str:
    """A report that prints, with the top posts and every post that was marked."""
    posts = []
    for place, post in enumerate(ranking.posts, 1):
        mark = review.marks.get(post.index)
        if place <= top or mark:
            verdict = f"<p><strong>Clinician's mark: {escape(mark)}</strong></p>" if mark else ""
            posts.append(f"<article>{html.post_html(post, place)}{verdict}</article>")
    body = (
        f"<h2>What the model found</h2><p><strong>Score: {escape(score_text(ranking.score))}."
        f"</strong> {escape(ranking.meaning)}</p><p>{escape(_basis(ranking))}</p>"
        f"{timeline_svg(ranking)}<h2>Posts to read first ({len(posts):,} of "
        f"{count_text(len(ranking.posts))})</h2>{html.LEGEND}{''.join(posts)}"
        f'<p class="pl-small">{escape(_settings(ranking))}</p>'
    )
    title = f"PhraseLens report: {ranking.person}"
    return Report(title, body, review.notes, html.STYLE).html()


def as_json(ranking: Ranking, review: Review) -> str:
    """The ranking's ``to_dict``, with ``review`` and ``notice`` added."""
    marks = [{"index": index, "mark": mark} for index, mark in sorted(review.marks.items())]
    extra = {"review": {"notes": review.notes, "marks": marks}, "notice": NOTICE}
    return json.dumps(ranking.to_dict() | extra, indent=2)


def as_csv(ranking: Ranking, review: Review) -> str:
    """A row for every post, in reading order, then rows of the score, notes and settings."""
    rows: list[tuple[object, ...]] = [COLUMNS]
    for place, post in enumerate(ranking.posts, 1):
        where = (place, post.index + 1, post.date and post.date.isoformat())
        part = (post.weight, post.contribution, post.score_without)
        rows.append(("post", post.text, *where, *part, review.marks.get(post.index, "")))
    rows += [("person", ranking.person), ("score", ranking.score), ("note", ranking.meaning)]
    rows += [("note", _basis(ranking)), ("settings", _settings(ranking)), ("notice", NOTICE)]
    rows += [("clinician's notes", review.notes)] if review.notes.strip() else []
    return BOM + csv_lines(row + ("",) * (len(COLUMNS) - len(row)) for row in rows)


def notebook(ranking: Ranking) -> str:
    """The score, the timeline and the top five posts, with their style."""
    posts = (html.post_html(post, n) for n, post in enumerate(ranking.posts[:5], 1))
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><style>{html.STYLE}</style>'
        f"<p><strong>{escape(f'{ranking.person}: score {score_text(ranking.score)}')}.</strong> "
        f"{escape(ranking.meaning)} {escape(_basis(ranking))}</p>{timeline_svg(ranking)}"
        f"{html.LEGEND}{'<hr>'.join(posts)}<p>{NOTICE}</p></div>"
    )


def _basis(ranking: Ranking) -> str:
    return f"Based on {period(ranking)}; {skips(ranking.skipped)}."


def _settings(ranking: Ranking) -> str:
    settings = ", ".join(f"{name}: {value}" for name, value in vars(ranking.settings).items())
    return f"Model {ranking.model} ({ranking.checksum}); {settings}."
