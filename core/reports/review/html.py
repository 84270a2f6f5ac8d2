"""Entries, posts and quotations as HTML. Everything from the user is escaped."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from ...ranking.result import Spans
from ...review.posts import ReadPost
from ...review.result import Entry, ReadingList
from ...review.summary import Quotation, spans_of
from ...signs.concepts import FIGURATIVE, PRESENT, title
from ...signs.result import Sign
from ..ranking.wording import UNREAD
from ..shared.escaping import escape
from ..shared.notice import NOTICE
from ..shared.style import STYLE as SHARED_STYLE
from ..signs.wording import READ_FIRST
from . import wording
from .chart import chart_svg

STYLE = """
.pl-head { display: flex; flex-wrap: wrap; align-items: baseline; gap: .15rem .5rem; }
.pl-head strong { margin-right: .2rem; }
.pl-tag { padding: 0 .55rem; border-radius: 1rem; font-size: .85rem;
  background: rgb(128 128 128 / .15); print-color-adjust: exact; }
.pl-tag.pl-urgent { background: rgb(234 88 12 / .16); font-weight: 600; }
.pl-tag.pl-new { background: none; border: 1px solid #1f858a; }
.pl-said { margin: .3rem 0 0; font-size: 1.05rem; line-height: 1.55; overflow-wrap: anywhere; }
.pl-said b { font-weight: 600; } .pl-said span { opacity: .82; }
.pl-why { margin: .3rem 0 0; font-size: .85rem; opacity: .8; }
.pl-whole { margin: .3rem 0 0; line-height: 1.65; white-space: pre-wrap; overflow-wrap: anywhere; }
.pl-whole mark { color: inherit; background: rgb(31 133 138 / .16); print-color-adjust: exact;
  text-decoration: underline #1f858a 2px; text-underline-offset: .25em; }
.pl-changes, .pl-changes :is(p, li) { font-size: .95rem; }
.pl-changes :is(p, ul) { margin: 0 0 .5rem; padding: 0; list-style: none; }
.pl-changes li { margin: 0; padding: 0 0 0 .8rem; text-indent: -.8rem; }
"""
EXCERPT = 600
"""A list shows about this many characters of a post, which opens to the rest."""
CONTEXT = 160
"""The rest of a post stands around its quotation if it is no longer than this."""
_LEAD = re.compile(r"^([A-Z][a-z ]+): ")


def entry_html(entry: Entry, *, new: bool = False) -> str:
    """Its date and signs, the quotation, and why it is listed."""
    post = entry.post
    own = [sign for sign in entry.signs if sign.status == PRESENT]
    why = [*entry.reasons, wording.repeats_text(entry)]
    return (
        f"{_head(post, own, new=new)}{_said(post.text, entry.spans)}"
        f'<p class="pl-why">{escape(" ".join(filter(None, why)))}</p>'
    )


def post_html(post: ReadPost, spans: Spans = (), *, new: bool = False) -> str:
    """For a list of posts: its signs, and as much as surrounds the first of the spans."""
    first, last = spans[0] if spans else (0, 0)
    start = max(0, min(first - EXCERPT // 4, len(post.text) - EXCERPT))
    end = min(max(start + EXCERPT, last), len(post.text))
    inside = [(a - start, min(b, end) - start) for a, b in spans if a < end]
    text = "…" * (start > 0) + _marked(post.text[start:end], inside) + "…" * (end < len(post.text))
    signs = [sign for sign in post.signs if sign.status != FIGURATIVE]
    return f'{_head(post, signs, new=new)}<p class="pl-whole" dir="auto">{text}</p>'


def whole_html(post: ReadPost, spans: Spans = ()) -> str:
    return f'<p class="pl-whole" dir="auto">{_marked(post.text, spans)}</p>'


def quotations_html(found: Sequence[Quotation], *, new: bool = False) -> str:
    """Those of one post. They stand under their sign's heading, so without the concept."""
    post = found[0].post
    given = ", ".join({wording.sign_label(x.given): 0 for x in found if x.given != x.sign})
    changed = f'<p class="pl-why">The reader gave: {escape(given)}.</p>' if given else ""
    return _head(post, (), new=new) + _said(post.text, spans_of(found)) + changed


def lines_html(lines: Iterable[str]) -> str:
    """Short paragraphs. Those that have the same words before a colon are listed under them."""
    parts = []
    for lead, same in groupby(lines, lambda line: "".join(_LEAD.findall(line))):
        rest = [escape(line.removeprefix(f"{lead}: ")) for line in same]
        items = "".join(f"<li>{line[:1].upper()}{line[1:].removesuffix('.')}</li>" for line in rest)
        plain = "".join(f"<p>{line}</p>" for line in rest)
        parts.append(f"<strong>{lead}</strong><ul>{items}</ul>" if lead else plain)
    return f'<div class="pl-changes">{"".join(parts)}</div>'


def signs_html(reading: ReadingList) -> str:
    """The writer's own present signs, a line each."""
    lines = (
        f"<p><strong>{escape(title(summary.concept))}:</strong> {wording.seen_text(summary)}</p>"
        for summary in reading.signs
        if summary.status == PRESENT
    )
    return f'<div class="pl-changes">{"".join(lines)}</div>'


def notebook(reading: ReadingList) -> str:
    """The classes keep MathJax from reading dollars as formulas."""
    parts = [f"<p><strong>{escape(reading.person)}</strong>: "]
    parts += [f"{escape(' · '.join(wording.coverage(reading)))}</p>"]
    parts += [f"<p>{absence}</p>"] if (absence := wording.absence(reading)) else []
    for heading, entries in (
        (READ_FIRST, [entry for entry in reading.entries if entry.read_first]),
        (wording.THEN, [entry for entry in reading.entries if not entry.read_first]),
        (wording.outside_text(reading), reading.outside),
    ):
        parts += [f"<h3>{heading}</h3>{'<hr>'.join(map(_weighed, entries))}"] if entries else []
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{SHARED_STYLE}<style>{STYLE}</style>'
        f"{''.join(parts)}{lines_html(reading.changes)}{chart_svg(reading)}"
        f'<p class="pl-small">{NOTICE}</p></div>'
    )


def _weighed(entry: Entry) -> str:
    return f'{entry_html(entry)}<p class="pl-why">{escape(wording.weights_text(entry.post))}</p>'


def _head(post: ReadPost, signs: Iterable[Sign], *, new: bool) -> str:
    first = sorted(signs, key=lambda sign: not sign.read_first)
    tags = {wording.sign_label(sign): " pl-urgent" * sign.read_first for sign in first}
    states = {UNREAD.capitalize(): not post.readable, "Not read yet": post.waiting}
    states["Partly in another language"] = post.readable and bool(post.unread)
    tags |= {state: "" for state, holds in states.items() if holds}
    tags |= {"New": " pl-new"} if new else {}
    drawn = (f'<span class="pl-tag{look}">{escape(tag)}</span>' for tag, look in tags.items())
    return f'<div class="pl-head"><strong>{wording.post_title(post)}</strong>{"".join(drawn)}</div>'


def _said(text: str, spans: Spans) -> str:
    """The quotations, in the midst of a short post, or alone from a long one."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    if sum(map(len, pieces[::2])) > CONTEXT:
        pieces[::2] = [" … " if piece.strip() else " " for piece in pieces[::2]]
    drawn = (
        ("<span>{}</span>", "<b>{}</b>")[n % 2].format(escape(p)) for n, p in enumerate(pieces)
    )
    return f'<p class="pl-said" dir="auto"><q>{"".join(drawn)}</q></p>'


def _marked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    parts, place = [], 0
    for start, end in sorted(spans):
        if end > place:
            start = max(start, place)
            parts.append(f"{escape(text[place:start])}<mark>{escape(text[start:end])}</mark>")
            place = end
    return "".join(parts) + escape(text[place:])
