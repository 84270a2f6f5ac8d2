"""A post or a quotation, with what a clinician can do with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import streamlit as st

from core.ranking.result import Spans
from core.reports.review import html, wording
from core.reports.shared.escaping import escape
from core.review.posts import ReadPost
from core.review.result import Entry
from core.review.search import Hit
from core.review.summary import Quotation, spans_of
from pages.widgets.history.correct import correct_button
from pages.widgets.history.ranked_post import mark_post
from pages.widgets.history.state import Person
from pages.widgets.shared.handoff import explain_post
from pages.widgets.shared.session import held

A_PAGE = 10
Item = TypeVar("Item")


@dataclass
class _Places:
    open: set[str] = field(default_factory=set)
    """The cards that show their whole post."""
    pages: dict[str, int] = field(default_factory=dict)


def entry_card(person: Person, entry: Entry) -> None:
    body = html.entry_html(entry, new=entry.index in person.case.new)
    look = "urgent" if entry.read_first else "plain"
    _card(person, entry.post, body, entry.spans, entry.spans, f"{look}-entry", entry.repeats)


def post_card(person: Person, hit: Hit) -> None:
    """A short post is quoted whole, and a long one by the sentences that matched or have signs."""
    post, spans = hit.post, hit.spans or _spans(hit.post)
    quoted: Spans = ((0, len(post.text)),)
    if len(post.text) > html.EXCERPT and not post.waiting:
        sentences = person.job.findings.posts[post.text].sentences
        holding = [s for s in sentences if any(a < s[1] and s[0] < b for a, b in spans)]
        quoted = tuple(holding) or quoted
    body = html.post_html(post, spans, new=post.index in person.case.new)
    _card(person, post, body, quoted, spans, "urgent-post" if post.read_first else "plain-post")


def quotations_card(person: Person, found: Sequence[Quotation]) -> None:
    """What one post says of one sign."""
    post, sign, spans = found[0].post, found[0].sign, spans_of(found)
    body = html.quotations_html(found, new=post.index in person.case.new)
    _card(person, post, body, spans, spans, f"sign-{sign.concept}-{sign.status}")


def page_of(items: Sequence[Item], name: str, size: int = A_PAGE) -> Sequence[Item]:
    """The items on the present page of a list. ``pager`` turns it."""
    page = min(held(_Places).pages.get(name, 1), math.ceil(len(items) / size))
    return items[(page - 1) * size : page * size]


def pager(items: Sequence[object], name: str, size: int = A_PAGE) -> None:
    """The page is kept while the list grows or shrinks."""
    pages, count = held(_Places).pages, math.ceil(len(items) / size)
    if count > 1:
        key, page = f"pages-{name}-{count}", min(pages.get(name, 1), count)
        if st.session_state.get(key, 1) != page:
            st.session_state[key] = page
        st.pagination(count, key=key, on_change=lambda: pages.update({name: st.session_state[key]}))


def tick_box(person: Person, post: str, quotations: Sequence[str], key: str, label: str) -> None:
    case = person.case
    ticked = all(case.ticked(post, text) for text in quotations)
    if st.session_state.get(key, False) != ticked:
        st.session_state[key] = ticked
    st.checkbox(
        label,
        ticked,
        key=key,
        on_change=lambda: case.tick(post, quotations, ticked=st.session_state[key]),
    )


def _card(
    person: Person,
    post: ReadPost,
    body: str,
    quoted: Spans,
    marked: Spans,
    listing: str,
    repeats: Sequence[ReadPost] = (),
) -> None:
    case, name = person.case, person.case.ids[post.index]
    key, opened = f"{listing}-{case.id}-{name}", held(_Places).open
    with st.container(border=True, gap="xsmall", key=f"card-{key}"):
        st.html(body)
        with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
            quotations = [post.text[start:end] for start, end in quoted]
            tick_box(person, name, quotations, f"tick-{key}", "Add to note")
            st.button(
                "Close" if key in opened else "Open the post",
                key=f"open-{key}",
                type="tertiary",
                icon=":material/expand_less:" if key in opened else ":material/expand_more:",
                on_click=partial(opened.symmetric_difference_update, {key}),
            )
            if post.found:
                correct_button(name, key)
            if listing.endswith("entry") and (weight := wording.weight_text(post)):
                st.html(f'<p class="pl-why pl-weight">{escape(weight)}</p>')
        if key in opened:
            st.html(html.whole_html(post, marked))
            if weights := wording.weights_text(post):
                st.html(
                    f'<p class="pl-why">{escape(weights)} A share of attention is not risk.</p>'
                )
            with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
                icon = ":material/manage_search:"
                if st.button("Explain this post", f"explain-{key}", type="tertiary", icon=icon):
                    explain_post(post.text)
                st.space("stretch")
                mark_post(case, name, f"Your mark for {wording.post_title(post)}", listing)
            for repeat in page_of(repeats, key):
                st.html(html.post_html(repeat, new=repeat.index in case.new))
            pager(repeats, key)


def _spans(post: ReadPost) -> Spans:
    return tuple(dict.fromkeys((sign.start, sign.end) for sign in post.signs))
