"""The phrases with their marks, the post's notes and downloads, and other posts that have some."""

from functools import partial
from hashlib import sha256

import streamlit as st

from core.phrases.result import Result
from core.phrases.sheet import Quote, Sheet, Sheets
from core.reports.masked import masked_beside, masked_result
from core.reports.phrases import export, wording
from core.reports.phrases import html as post_html
from core.reports.phrases.export import Beside
from core.reports.shared.masking import mask
from core.reports.shared.templates import fill
from core.review.work import Review
from pages.widgets.phrases.marks import discard_button, mark_control, notes_box
from pages.widgets.shared.downloads import downloads

WRITERS = {"html": export.as_html, "csv": export.as_csv, "json": export.as_json}
OPENING = 100
QUOTED = '<span class="pl-quote"><bdi>{{ text }}</bdi> <small>{{ aside }}</small></span>'


def keep_a_record(sheet: Sheet, result: Result, beside: Beside) -> None:
    """Every highlighted phrase can be marked, and is listed for as long as it is marked."""
    with st.container(border=True):
        st.header("Keep a record", anchor=False)
        with st.container(gap="xsmall"):  # so that the notes box stays put as rows come and go
            _phrases(sheet, result)
        notes_box(sheet)
        downloads(sheet, partial(_write, sheet, result, beside))


def other_posts(sheets: Sheets) -> None:
    """They may be someone else's, so none of their text is drawn until it is asked for."""
    if not sheets.others:
        return
    label = "Other posts with your marks or notes"
    if (listing := st.expander(label, key="other-posts", on_change="rerun")).open:
        for sheet in sheets.others:
            opening = sheet.text[:OPENING] + "…" * (len(sheet.text) > OPENING)
            with listing.container(horizontal=True, vertical_alignment="center"):
                st.html(fill(QUOTED, text=opening, aside=""))
                st.button("Reopen", key=f"open-{sheet.id}", on_click=sheets.reopen, args=(sheet,))
                discard_button(sheet)


def _write(sheet: Sheet, result: Result, beside: Beside, kind: str, masked: bool) -> str:
    hide = mask if masked else str
    marks, earlier = sheet.placed_marks(), sheet.earlier_marks(hide)
    review = Review(hide(sheet.notes), dict(marks.items()), earlier=earlier)
    if masked:
        result, beside = masked_result(result), masked_beside(beside)
    return WRITERS[kind](result, review, beside)


def _phrases(sheet: Sheet, result: Result) -> None:
    listed: list[Quote] = []

    def row(kind: str, quote: Quote, aside: str) -> None:
        listed.append(quote)
        name = sha256(repr(quote).encode()).hexdigest()[:16]  # keys reach the browser
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(fill(QUOTED, text=quote.text, aside=aside))
            mark_control(
                f"Your mark for phrase {len(listed)}",
                f"mark-{sheet.id}-{kind}-{name}",
                sheet.marks[quote].value if quote in sheet.marks else None,
                partial(sheet.mark, quote),
            )

    drivers = [found for part in result.parts for found in wording.driver_evidence(part).values()]
    if drivers:
        st.html(post_html.set_heading(result, "drivers"))
        for driver in (driver for found in drivers for driver in found.phrases):
            row("drivers", sheet.quote(driver.start, driver.end), "")
    sets = {} if drivers else wording.phrases_by_set(result)
    for kind, phrases in sets.items():
        st.html(post_html.set_heading(result, kind))
        for p in phrases:
            about = f"{result.label.name} {wording.percent(p.stress)} alone"
            about += f"; {wording.describe_context(p.context)}" * (kind == "dependent")
            row(kind, sheet.quote(p.start, p.end), f"({about})")
    for quote in [quote for quote in sheet.marks if quote not in listed]:
        why = "not highlighted now" if sheet.span(quote) else "from an earlier wording"
        row("other", quote, f"({why})")
