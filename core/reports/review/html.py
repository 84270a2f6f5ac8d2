"""Entries, posts and quotations as HTML, for the page and for notebooks."""

from collections.abc import Iterable

from markupsafe import Markup

from ...ranking.result import Spans
from ...review.posts import ReadPost
from ...signs.concepts import FIGURATIVE
from ...signs.result import Sign
from ..shared.pieces import pieces
from ..shared.templates import Macros
from ..signs.wording import in_reading_order
from . import chart, wording

EXCERPT = 600
"""A list shows about this many characters of a post, which opens to the rest."""
CONTEXT = 160
"""The rest of a post stands around its quotation if it is no longer than this."""


def quoted_html(post: ReadPost, spans: Spans, signs: Iterable[Sign] = (), why: str = "") -> Markup:
    """Its date and these signs, and the spans: amid a short post, or alone from a long one."""
    found = list(pieces(post.text, {"quoted": spans}))
    alone = spans and sum(len(piece.text) for piece in found if not piece.kinds) > CONTEXT
    return REVIEW.said(post, in_reading_order(signs), found, alone, why)


def post_html(post: ReadPost, spans: Spans = (), most: int = EXCERPT) -> Markup:
    """Its date and signs, and about ``most`` characters around the first of the spans."""
    first, last = spans[0] if spans else (0, 0)
    start = max(0, min(first - most // 4, len(post.text) - most))
    end = min(max(start + most, last), len(post.text))
    signs = in_reading_order(sign for sign in post.signs if sign.status != FIGURATIVE)
    found = pieces(post.text, {"marked": spans}, start, end)
    return REVIEW.excerpt(post, signs, found, start > 0, end < len(post.text))


REVIEW = Macros("review/review.html", wording=wording, charts=chart, quoted_html=quoted_html)
