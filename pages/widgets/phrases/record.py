"""The phrases with their marks, the post's notes and downloads, and other posts that have some."""

from functools import partial
from hashlib import sha256

import streamlit as st

from core.phrases.result import Result
from core.phrases.sheet import Quote, Sheet, Sheets
from core.reports.masked import masked_result
from core.reports.phrases import export, wording
from core.reports.phrases.html import POST
from core.reports.shared.masking import mask
from pages.widgets.phrases.result import previous_score
from pages.widgets.shared.controls import switch
from pages.widgets.shared.downloads import downloads
from pages.widgets.shared.messages import heading, markup
from pages.widgets.shared.typed import text_box

WRITERS = {"html": export.as_html, "csv": export.as_csv, "json": export.as_json}
OPENING = 100
QUOTED = '<span class="pl-quote"><bdi>{{ text }}</bdi> <small>{{ aside }}</small></span>'
MARKS = ("Relevant", "Not relevant")


def keep_a_record(sheet: Sheet, result: Result, rival: Result | None) -> None:
    """Every highlighted phrase can be marked, and is listed for as long as it is marked."""

    def write(kind: str, masked: bool) -> str:
        hide = mask if masked else str
        beside = export.Beside(
            hide(sheet.notes),
            sheet.placed_marks(),
            sheet.earlier_marks(hide),
            hide(sheet.previous.text) if sheet.previous else None,
            previous_score(sheet, result),
            masked_result(rival) if rival and masked else rival,
        )
        return WRITERS[kind](masked_result(result) if masked else result, beside)

    with st.container(border=True):
        st.header("Keep a record", anchor=False)
        with st.container(gap="xsmall"):  # so that the notes box stays put as rows come and go
            _phrases(sheet, result)
        store = partial(setattr, sheet, "notes")
        text_box("Your notes", f"notes-{sheet.id}", sheet.notes, store, height=80)
        downloads(sheet, write)


def other_posts(sheets: Sheets) -> None:
    """They may be someone else's, so none of their text is drawn until it is asked for."""
    if not sheets.others:
        return
    label = "Other posts with your marks or notes"
    if (listing := st.expander(label, key="other-posts", on_change="rerun")).open:
        for sheet in sheets.others:
            opening = sheet.text[:OPENING] + "…" * (len(sheet.text) > OPENING)
            with listing.container(horizontal=True, vertical_alignment="center"):
                markup(QUOTED, text=opening, aside="")
                st.button("Reopen", key=f"open-{sheet.id}", on_click=sheets.reopen, args=(sheet,))
                with st.popover("Discard…", key=f"discard-{sheet.id}"):
                    st.write("Your marks and notes on this will be gone for good.")
                    discard = partial(sheets.discard, sheet.id)
                    st.button("Discard them", key=f"discard-now-{sheet.id}", on_click=discard)


def _phrases(sheet: Sheet, result: Result) -> None:
    listed: list[Quote] = []

    def row(kind: str, quote: Quote, aside: str) -> None:
        listed.append(quote)
        name = sha256(repr(quote).encode()).hexdigest()[:16]  # keys reach the browser
        with st.container(horizontal=True, vertical_alignment="center"):
            markup(QUOTED, text=quote.text, aside=aside)
            switch(
                f"Your mark for phrase {len(listed)}",
                f"mark-{sheet.id}-{kind}-{name}",
                MARKS,
                sheet.marks[quote].value if quote in sheet.marks else None,
                partial(sheet.mark, quote),
                required=False,  # a second click on a mark removes it
                label_visibility="collapsed",
                persist_state="session",
            )

    def set_heading(kind: str) -> None:
        st.html(POST.set_heading(kind, result.label, wording.about_set(result, kind)))

    drivers = [found for part in result.parts for found in wording.driver_evidence(part).values()]
    if drivers:
        set_heading("drivers")
        for driver in (driver for found in drivers for driver in found.phrases):
            row("drivers", sheet.quote(driver.start, driver.end), "")
    sets = {} if drivers else wording.phrases_by_set(result)
    for kind, phrases in sets.items():
        set_heading(kind)
        for p in phrases:
            about = f"{result.label.name} {wording.percent(p.stress)} alone"
            about += f"; {wording.describe_context(p.context)}" * (kind == "dependent")
            row(kind, sheet.quote(p.start, p.end), f"({about})")
    if others := [quote for quote in sheet.marks if quote not in listed]:
        heading("Other phrases that you marked")
    for quote in others:
        why = "not highlighted now" if sheet.span(quote) else "from an earlier wording"
        row("other", quote, f"({why})")
