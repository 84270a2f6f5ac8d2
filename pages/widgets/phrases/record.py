"""Marks for a post's phrases, its notes, and the other posts that have some."""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.histories.history import Post
from core.phrases.result import Result
from core.phrases.sheet import Sheet, Sheets, Wording
from core.reports.phrases import export, wording
from core.reports.phrases.masking import masked_result
from core.reports.shared.escaping import escape
from core.reports.shared.masking import mask
from core.review.identity import post_id
from core.review.record import Review
from pages.widgets.shared.downloads import downloads, masking
from pages.widgets.shared.review import discard_button, mark_control, notes_box

WRITERS = {"html": export.as_html, "csv": export.as_csv, "json": export.as_json}
OPENING = 100


def keep_a_record(sheet: Sheet, result: Result) -> None:
    """A marked phrase is listed for as long as it is marked, highlighted or not."""
    sets = (
        found
        for part in result.parts
        for found in (wording.evidence(part) | wording.driver_evidence(part)).values()
    )
    highlighted = {sheet.quote(p.start, p.end) for found in sets for p in found.phrases}
    spans = {quote: sheet.span(quote) for quote in {*highlighted, *sheet.marks}}
    quotes = sorted(spans, key=lambda quote: (not spans[quote], spans[quote] or (), quote))

    masks = masking()

    def review() -> Review:
        """By its places in the wording that was explained, whatever the box holds since."""
        shown = replace(sheet, wording=Wording(result.text))
        earlier = shown.earlier_marks(mask if masks() else str)
        return Review(shown.notes, {**shown.placed_marks()}, earlier=earlier)

    with st.container(border=True):
        st.header("Keep a record", anchor=False)
        rows = st.container()  # so that the notes box stays put as rows come and go
        for number, quote in enumerate(quotes, 1):
            why = "not highlighted now" if spans[quote] else "from an earlier wording"
            aside = "" if quote in highlighted else f' <span class="pl-small">({why})</span>'
            with rows.container(horizontal=True, vertical_alignment="center"):
                st.html(f'<span class="pl-quote" dir="auto">{escape(quote.text)}{aside}</span>')
                mark_control(
                    f"Your mark for phrase {number}",
                    f"mark-{sheet.id}-{post_id(Post(repr(quote)))}",  # keys reach the browser
                    sheet.marks[quote].value if quote in sheet.marks else None,
                    partial(sheet.mark, quote),
                )
        notes_box(sheet)
        downloads(sheet, result, WRITERS, masked_result, review)


def other_posts(sheets: Sheets) -> None:
    """They may be someone else's, so none of their text is drawn until it is asked for."""
    if not sheets.others:
        return
    label = "Other posts with your marks or notes"
    if (listing := st.expander(label, key="other-posts", on_change="rerun")).open:
        for sheet in sheets.others:
            opening = escape(sheet.text[:OPENING]) + "…" * (len(sheet.text) > OPENING)
            with listing.container(horizontal=True, vertical_alignment="center"):
                st.html(f'<span class="pl-quote" dir="auto">{opening}</span>')
                st.button("Reopen", key=f"open-{sheet.id}", on_click=sheets.reopen, args=(sheet,))
                discard_button(sheet)
