"""A ranking's posts as HTML, and the whole of it, with its review, as a file to keep."""

import json

from markupsafe import Markup

from ...errors import InputError
from ...ranking.result import Ranking
from ...ranking.what_if import leave_out
from ...review.work import RankingWork
from ...wording import NOTICE
from ..shared.charts import draw
from ..shared.spreadsheet import csv_file
from ..shared.templates import SHARED, Macros, fill
from . import wording

WHERE, PART = ("place", "post", "date"), ("weight", "contribution", "score_without")


def as_html(whole: Ranking, review: RankingWork, top: int = 10) -> str:
    """A report that prints, with the top posts and every post that was marked or left out."""
    body = RANKING.report(whole, review, top, unfolded=True)
    return SHARED.document(f"PhraseLens report: {whole.person}", body, review.notes)


def as_json(whole: Ranking, review: RankingWork) -> str:
    """The ``to_dict`` of the ranking without what was left out, with ``review`` and ``notice``."""
    work = {
        "notes": review.notes,
        "marks": [{"index": index, "mark": mark} for index, mark in sorted(review.marks.items())],
        "left_out": [
            {"index": post.index, "date": post.date and post.date.isoformat(), "text": post.text}
            for post in whole.posts
            if post.index in review.left_out
        ],
        "score_with_every_post": whole.score,
    }
    extra = {"review": work, "notice": NOTICE}
    return json.dumps(leave_out(whole, review.left_out).to_dict() | extra, indent=2)


def as_csv(whole: Ranking, review: RankingWork) -> str:
    """A row for every post, in reading order, then rows of the score, notes and settings."""
    ranking = leave_out(whole, review.left_out)
    parts = {
        p.index: (p.weight, p.contribution, p.score_without) if ranking.readable else ("", "", "")
        for p in ranking.posts
    }
    rows: list[tuple[object, ...]] = [("kind", "text", *WHERE, *PART, "mark")]
    for place, post in enumerate(whole.posts, 1):
        kind = "post" if post.index in parts else "post left out"
        where = (place, post.index + 1, post.date and post.date.isoformat())
        part = parts.get(post.index, ("", "", ""))
        rows.append((kind, post.text, *where, *part, review.marks.get(post.index, "")))
    rows += [("person", ranking.person), ("score", _figure(ranking))]
    rows += [("score with every post", _figure(whole))] if review.left_out else []
    rows += [("note", ranking.meaning), ("note", wording.based_on(whole, review.left_out))]
    rows += [("settings", wording.describe_settings(ranking)), ("notice", NOTICE)]
    rows += [("clinician's notes", review.notes)] if review.notes.strip() else []
    return csv_file(rows)


def _timeline(ranking: Ranking) -> Markup:
    """The page's charts as SVG, since a report runs no script. They hold no text of the user's."""
    from .charts import timeline_panels  # Altair is slow to import

    panels = [(panel.properties(height=130), "svg") for panel in timeline_panels(ranking)]
    try:
        return RANKING.pictures([Markup(svg.decode()) for svg in draw(panels, width=680)])
    except InputError as error:  # the report is worth having without them
        return fill("<p>{{ error }}</p>", error=error)


def _figure(ranking: Ranking) -> float | str:
    return ranking.score if ranking.readable else wording.UNREAD


RANKING = Macros("ranking/ranking.html", wording=wording, leave_out=leave_out, timeline=_timeline)
