"""Entries, posts and quotations as HTML, for the page and for notebooks."""

from collections.abc import Iterable
from itertools import pairwise

from markupsafe import Markup

from ...ranking.result import Spans
from ...review.changes import Change
from ...review.posts import ReadPost
from ...review.result import Entry, ReadingList
from ...review.work import words_of
from ...signs.concepts import FIGURATIVE, PRESENT
from ...signs.result import Sign
from ..ranking.wording import UNREAD
from ..shared.templates import in_notebook, macros
from ..signs.wording import in_reading_order
from . import wording
from .chart import chart_html

EXCERPT = 600
"""A list shows about this many characters of a post, which opens to the rest."""
CONTEXT = 160
"""The rest of a post stands around its quotation if it is no longer than this."""
_PARTS = "review/parts.html"


def quoted_html(post: ReadPost, spans: Spans, signs: Iterable[Sign] = (), why: str = "") -> Markup:
    """Its date and these signs, and the spans: amid a short post, or alone from a long one."""
    pieces = _pieces(post.text, spans)
    if spans and sum(map(len, pieces[::2])) > CONTEXT:
        pieces[::2] = [" … " if piece.strip() else " " for piece in pieces[::2]]
    parts = macros(_PARTS)
    return Markup(_head(post, signs) + parts.said(pieces) + parts.why(why))


def post_html(post: ReadPost, spans: Spans = ()) -> Markup:
    """A post in a list: its signs, and the text around the first of the spans."""
    first, last = spans[0] if spans else (0, 0)
    start = max(0, min(first - EXCERPT // 4, len(post.text) - EXCERPT))
    end = min(max(start + EXCERPT, last), len(post.text))
    inside = [(a - start, min(b, end) - start) for a, b in spans if a < end]
    pieces = _pieces(post.text[start:end], inside)
    pieces[0] = "…" * (start > 0) + pieces[0]
    pieces[-1] += "…" * (end < len(post.text))
    signs = [sign for sign in post.signs if sign.status != FIGURATIVE]
    return Markup(_head(post, signs) + macros(_PARTS).whole(pieces))


def whole_html(post: ReadPost, spans: Spans = ()) -> Markup:
    return Markup(_head(post, ()) + macros(_PARTS).whole(_pieces(post.text, spans)))


def tag_html(sign: Sign, after: str = "") -> Markup:
    return Markup(macros(_PARTS).tag(wording.sign_label(sign) + after, _look(sign)))


def change_html(line: Change) -> Markup:
    return Markup(macros(_PARTS).change(line, line.sign and words_of(line.sign.text)))


def notebook(reading: ReadingList) -> str:
    def drawn(entry: Entry) -> Markup:
        own = (sign for sign in entry.signs if sign.status == PRESENT)
        return quoted_html(entry, entry.spans, own, wording.why_text(entry))

    parts = [(name, [*map(drawn, entries)]) for name, entries in wording.parts(reading).items()]
    return in_notebook(macros(_PARTS).notebook(reading, wording, parts, chart_html(reading)))


def _head(post: ReadPost, signs: Iterable[Sign]) -> Markup:
    tags = {wording.sign_label(sign): _look(sign) for sign in in_reading_order(signs)}
    states = {UNREAD.capitalize(): not post.readable, "Not read yet": post.waiting}
    states["Partly in another language"] = post.readable and bool(post.unread)
    tags |= {state: "" for state, holds in states.items() if holds}
    return Markup(macros(_PARTS).head(wording.post_title(post), tags))


def _look(sign: Sign) -> str:
    return "pl-urgent" if sign.read_first else "" if sign.firm else "pl-unsure"


def _pieces(text: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    """What is outside a span and what is inside, by turns. Spans may overlap."""
    edges = [0]
    for start, end in sorted(spans):
        edges += [max(start, edges[-1]), end] if end > edges[-1] else []
    return [text[start:end] for start, end in pairwise([*edges, len(text)])]
