"""A ranked post as HTML."""

from markupsafe import Markup

from ...ranking.result import RankedPost
from ...wording import date_text
from ..shared.templates import macros
from .wording import QUOTED, attention_text, basis, direction, pieces

# The tints are translucent and the text inherits its colour, so this suits light, dark and paper.
STYLE = """
.pl-post-head { display: flex; flex-wrap: wrap; align-items: center; gap: .2rem .75rem; }
.pl-post-way { padding: 0 .55rem; border-radius: 1rem; font-size: .85rem; white-space: nowrap; }
.pl-post-basis { margin: 0; font-size: .875rem; opacity: .8; }
.pl-post-head details { margin-left: auto; text-align: right; }
.pl-post-head summary { cursor: pointer; }
.pl-post-bar { display: flex; width: 10rem; height: .6rem; border-radius: .3rem; overflow: hidden;
  outline: 1px solid rgba(128, 128, 128, .5); print-color-adjust: exact; }
.pl-post-bar span { background: #888; }
.pl-post-bar .pl-raises { background: #d0701c; }
.pl-post-text { margin: .6rem 0 0; line-height: 1.7; white-space: pre-wrap;
  overflow-wrap: anywhere; max-width: 60rem; }
mark.pl-towards { color: inherit; border-radius: .2rem; padding: .05rem 0;
  text-decoration-line: underline; text-decoration-thickness: 2px; text-underline-offset: .25em; }
.pl-towards { background: rgba(224, 123, 38, .22); text-decoration-color: #d0701c; }
.pl-timeline svg { max-width: 100%; height: auto; }
.pl-uncounted { background: rgba(128, 128, 128, .14); }
.pl-quoted { display: block; padding-left: .75rem; border-left: 3px solid #888; }
.pl-quoted small { display: block; opacity: .8; font-style: italic; }
"""
_PARTS = macros("ranking/parts.html")
LEGEND: Markup = _PARTS.legend()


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
