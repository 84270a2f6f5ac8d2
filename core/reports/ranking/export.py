"""A ranking's posts as HTML, and the whole of it, with its review, as a file to keep."""

import json
from collections.abc import Collection
from functools import partial

from markupsafe import Markup

from ...errors import InputError
from ...histories.report import skips
from ...ranking.result import RankedPost, Ranking
from ...ranking.what_if import leave_out
from ...review.work import Review
from ...wording import NOTICE, count_text, date_text
from ..shared.charts import draw
from ..shared.spreadsheet import csv_file
from ..shared.templates import document, fill, in_notebook, macros, render
from .wording import QUOTED, UNREAD, attention_text, basis, direction, period, pieces, score_of

_PARTS = macros("ranking/parts.html")
LEGEND: Markup = _PARTS.legend()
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


def post_html(
    post: RankedPost, place: int, *, scored: bool = True, unfolded: bool = False
) -> Markup:
    """The post under its place in the reading order, its weight and what it does to the score.

    The figures are under "Details", which ``unfolded`` opens for a report that is to be printed.
    """
    weighed = scored and post.readable and post.score_without is not None
    html: Markup = _PARTS.ranked(
        title=_title(post, place),
        raises=post.readable and post.logit > 0,
        direction=direction(post),
        weight=post.weight,
        share=attention_text(post) if weighed else "",
        figures=" · ".join(basis(post)) if scored else "",
        pieces=pieces(post),
        quoted=QUOTED,
        unfolded=unfolded,
    )
    return html


def left_out_html(post: RankedPost, place: int) -> Markup:
    """A post that has no part in the score, under the number that it had."""
    return Markup(_PARTS.left_out(_title(post, place), post.text))


def _title(post: RankedPost, place: int) -> str:
    return f"{place}. \xa0{date_text(post.date) if post.date else f'Post {post.index + 1}'}"


def as_html(whole: Ranking, review: Review, top: int = 10) -> str:
    """A report that prints, with the top posts and every post that was marked or left out."""
    body = _report(whole, review, top, unfolded=True)
    return document(f"PhraseLens report: {whole.person}", body, review.notes)


def as_json(whole: Ranking, review: Review) -> str:
    """The ``to_dict`` of the ranking without what was left out, with ``review`` and ``notice``."""
    work = {
        "notes": review.notes,
        "marks": [{"index": index, "mark": mark} for index, mark in sorted(review.marks.items())],
        "left_out": [
            {"index": post.index, "date": post.date and post.date.isoformat(), "text": post.text}
            for post in _left_out(whole, review)
        ],
        "score_with_every_post": whole.score,
    }
    extra = {"review": work, "notice": NOTICE}
    return json.dumps(leave_out(whole, review.left_out).to_dict() | extra, indent=2)


def as_csv(whole: Ranking, review: Review) -> str:
    """A row for every post, in reading order, then rows of the score, notes and settings."""
    ranking = leave_out(whole, review.left_out)
    parts = {
        p.index: (p.weight, p.contribution, p.score_without) if ranking.readable else ("", "", "")
        for p in ranking.posts
    }
    rows: list[tuple[object, ...]] = [COLUMNS]
    for place, post in enumerate(whole.posts, 1):
        kind = "post" if post.index in parts else "post left out"
        where = (place, post.index + 1, post.date and post.date.isoformat())
        part = parts.get(post.index, ("", "", ""))
        rows.append((kind, post.text, *where, *part, review.marks.get(post.index, "")))
    rows += [("person", ranking.person), ("score", _figure(ranking))]
    rows += [("score with every post", _figure(whole))] if review.left_out else []
    rows += [("note", ranking.meaning), ("note", _basis(whole, review.left_out))]
    rows += [("settings", _settings(ranking)), ("notice", NOTICE)]
    rows += [("clinician's notes", review.notes)] if review.notes.strip() else []
    return csv_file(rows)


def notebook(ranking: Ranking) -> str:
    """The report with five posts, and their figures folded away."""
    person = fill("<h1>{{ name }}</h1>", name=ranking.person)
    return in_notebook(person + _report(ranking, Review(), 5, unfolded=False))


def _report(whole: Ranking, review: Review, top: int, *, unfolded: bool) -> Markup:
    ranking = leave_out(whole, review.left_out)
    places = {post.index: place for place, post in enumerate(whole.posts, 1)}
    drawn = partial(post_html, scored=ranking.readable, unfolded=unfolded)
    return render(
        "ranking/report.html",
        score=score_of(ranking),
        meaning=ranking.meaning,
        basis=_basis(whole, review.left_out),
        timeline=_timeline(ranking),
        count=count_text(len(ranking.posts)),
        legend=LEGEND,
        posts=[
            (drawn(post, places[post.index]), review.marks.get(post.index))
            for count, post in enumerate(ranking.posts)
            if count < top or post.index in review.marks
        ],
        left_out=[
            (left_out_html(post, places[post.index]), review.marks.get(post.index))
            for post in _left_out(whole, review)
        ],
        settings=_settings(ranking),
    )


def _timeline(ranking: Ranking) -> Markup:
    """The page's charts as SVG, since a report runs no script. They hold no text of the user's."""
    from .charts import timeline_panels  # Altair is slow to import

    if len(ranking.posts) < 2 or not ranking.readable:
        return Markup()
    panels = [(panel.properties(height=130), "svg") for panel in timeline_panels(ranking)]
    try:
        pictures = [Markup(svg.decode()) for svg in draw(panels, width=680)]
    except InputError as error:  # the report is worth having without them
        return fill("<p>{{ error }}</p>", error=error)
    return render("ranking/timeline.html", pictures=pictures)


def _figure(ranking: Ranking) -> float | str:
    return ranking.score if ranking.readable else UNREAD


def _left_out(whole: Ranking, review: Review) -> list[RankedPost]:
    return [post for post in whole.posts if post.index in review.left_out]


def _basis(whole: Ranking, left_out: Collection[int]) -> str:
    if not left_out:
        return f"Based on {period(whole)}; {skips(whole.skipped)}."
    return (
        f"Of {period(whole)}, the clinician left out {len(left_out):,}; {skips(whole.skipped)}. "
        f"With every post, the score {'is ' * whole.readable}{score_of(whole)}."
    )


def _settings(ranking: Ranking) -> str:
    settings = ", ".join(f"{name}: {value}" for name, value in vars(ranking.settings).items())
    return f"Model {ranking.model} ({ranking.checksum}); {settings}."
