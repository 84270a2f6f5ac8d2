"""A ranked post as HTML. Everything from the user is escaped."""

from ...ranking.result import RankedPost
from ..shared.escaping import escape
from .wording import QUOTED, Piece, basis, date_text, direction, pieces

# The tints are translucent and the text inherits its colour, so this suits light, dark and paper.
STYLE = """
.pl-post-head { display: flex; flex-wrap: wrap; align-items: baseline; gap: .2rem .75rem; }
.pl-post-way { padding: 0 .55rem; border-radius: 1rem; font-size: .85rem; white-space: nowrap; }
.pl-post-basis { margin: 0; font-size: .875rem; opacity: .8; }
.pl-post-text { margin: .6rem 0 0; line-height: 1.7; white-space: pre-wrap;
  overflow-wrap: anywhere; max-width: 60rem; }
mark.pl-towards { color: inherit; border-radius: .2rem; padding: .05rem 0;
  text-decoration-line: underline; text-decoration-thickness: 2px; text-underline-offset: .25em; }
.pl-towards { background: rgba(224, 123, 38, .22); text-decoration-color: #d0701c; }
.pl-uncounted { background: rgba(128, 128, 128, .14); }
.pl-quoted { display: block; padding-left: .75rem; border-left: 3px solid #888; }
.pl-quoted small { display: block; opacity: .8; font-style: italic; }
"""
LEGEND = (
    '<p class="pl-post-basis"><mark class="pl-towards">Underlined words</mark> did most to make '
    "the model count a post. A post that it did not count can still matter.</p>"
)
_FORMS = {
    Piece.PLAIN: "{}",
    Piece.KEY_WORDS: '<mark class="pl-towards">{}</mark>',
    Piece.QUOTATION: f'<span class="pl-quoted"><small>{QUOTED}</small>{{}}</span>',
}


def marked_html(post: RankedPost) -> str:
    """The whole post, with the words that drove it marked and its quotations set apart."""
    text = "".join(_FORMS[kind].format(escape(piece)) for piece, kind in pieces(post))
    return f'<p class="pl-post-text" dir="auto">{text}</p>'


def post_html(post: RankedPost, place: int, *, scored: bool = True) -> str:
    """The post under a line with its place in the reading order and its part in the score."""
    way, shape = ("pl-towards", "▲ ") if post.readable and post.logit > 0 else ("pl-uncounted", "")
    figures = basis(post) if scored else []
    return (
        f'<div class="pl-post-head">{_title(post, place)}'
        f'<span class="pl-post-way {way}">{shape}{direction(post)}</span>'
        f'<span class="pl-post-basis">{escape(" · ".join(figures))}</span></div>'
        f"{marked_html(post)}"
    )


def left_out_html(post: RankedPost, place: int) -> str:
    """A post that has no part in the score, under the number that it had."""
    return (
        f'<div class="pl-post-head">{_title(post, place)}'
        '<span class="pl-post-basis">Left out of the score</span></div>'
        f'<p class="pl-post-text" dir="auto">{escape(post.text)}</p>'
    )


def _title(post: RankedPost, place: int) -> str:
    when = date_text(post.date) if post.date else f"Post {post.index + 1}"
    return f"<strong>{place}. &nbsp;{when}</strong>"
