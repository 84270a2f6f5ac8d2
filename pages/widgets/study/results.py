"""The rows to read first, the groups, and the table."""

from functools import partial
from itertools import groupby
from mimetypes import types_map
from pathlib import PurePath

import streamlit as st

from core.reports.phrases import wording
from core.reports.shared.escaping import visible
from core.study.analyse import TYPES, free_name
from core.study.files import as_csv, as_png, as_svg
from core.study.group_comparison import CHANCE, GroupComparison
from core.study.sheet import their_columns
from pages.widgets.shared.handoff import explain_post
from pages.widgets.shared.served import served
from pages.widgets.shared.session import fresh_key, held
from pages.widgets.shared.tables import table
from pages.widgets.study.work import Job, Study

TITLES = {"score": "Stress", "situation": "Situations", "sign": "Signs"}


def show_results(job: Job) -> None:
    first = [row for row, f in enumerate(job.findings, 1) if any(s.read_first for s in f.signs)]
    if first:
        st.warning(
            f"Read first: {len(first):,} of these rows may speak of the writer's own suicide, "
            "self-harm, abuse or physical danger. They lead the table of rows."
        )
    if job.by:
        with st.spinner("Comparing the groups…"):
            comparison = job.comparison(job.by)
        _groups(job, comparison)
        _typical(comparison)
    _rows(job, first)


def _groups(job: Job, comparison: GroupComparison) -> None:
    st.subheader("The groups", anchor=False)
    sizes = (
        f"{g}: {n:,} posts of {comparison.people[g]:,} people" for g, n in comparison.posts.items()
    )
    st.text(visible("\n".join([". ".join(sizes) + ".", *comparison.warnings])), width="stretch")
    charts = comparison.charts()
    tabs = st.tabs([job.finder.model.label.say(TITLES[kind]) for kind in comparison.figures])
    for tab, kind in zip(tabs, comparison.figures, strict=True):
        with tab:
            if kind == "score":
                st.caption(f"{_meaning(job)} A post is flagged from a score of 0.5.")
            if kind == "sign":
                st.caption("What the posts say, not findings. The sign reader can miss things.")
            if kind not in charts:
                st.write("There is nothing to draw: the model marked none in any group.")
                continue
            st.altair_chart(charts[kind])
            with st.expander("The differences between the groups"):
                st.caption("A difference whose interval spans zero could be chance.")
                table(
                    ("Groups", "Measure", "Difference (95% interval)"),
                    [
                        (f"{each.subject} minus {each.minus}", each.measure, each)
                        for each in comparison.differences[kind]
                        if each.value or each.low != each.high
                    ],
                )
            with st.container(horizontal=True):
                for form, draw in (("svg", as_svg), ("png", as_png)):
                    _download(
                        f"Chart ({form.upper()})", partial(draw, charts[kind]), f"{kind}.{form}"
                    )
                figures = partial(as_csv, comparison.to_frame())
                _download("All figures (CSV)", figures, "groups.csv", kind)


def _typical(comparison: GroupComparison) -> None:
    st.subheader("Most typical phrases", anchor=False)
    if not comparison.typical:
        st.write("No phrase that three or more people use sets a group apart.")
        return
    st.caption("The share of a group's people who use the phrase, beside that of the other groups.")
    groups = [(name, list(own)) for name, own in groupby(comparison.typical, lambda p: p.group)]
    for start in range(0, len(groups), 2):
        for column, (name, phrases) in zip(st.columns(2), groups[start : start + 2], strict=False):
            with column:
                table(
                    (f"Typical of {name}", "Here", "Others", "Could be chance"),
                    [
                        (
                            p.phrase,
                            f"{p.share:.0%}",
                            f"{p.share_elsewhere:.0%}",
                            "yes" if p.q > CHANCE else "unlikely",
                        )
                        for p in phrases
                    ],
                )
    _download("Phrases (CSV)", partial(as_csv, comparison.typical_frame()), "typical-phrases.csv")


def _rows(job: Job, first: list[int]) -> None:
    st.subheader("The rows", anchor=False)
    st.caption("Tick a row to read it." if job.by else f"{_meaning(job)} Tick a row to read it.")
    frame, theirs = job.frame, their_columns(job.table)
    order = list(dict.fromkeys([*first, *frame.index]))
    ours = {name: free_name(name, theirs) for name in TYPES}
    leading = [ours["read_first"], job.text, *(ours[n] for n in ("signs", "stress", "situation"))]
    extra = ["phrases"] * bool(job.finder.settings) + ["error"] * any(f.error for f in job.findings)
    shown = frame.loc[order, list(dict.fromkeys([*leading, *map(ours.get, extra), *theirs]))]
    unread = [row for row, found in enumerate(job.findings, 1) if not found.readable]
    shown.loc[unread, ours["stress"]] = None
    uploads = held(Study).uploads
    grid, number = fresh_key(f"study-grid-{uploads}"), fresh_key(f"study-row-{uploads}")

    def follow() -> None:
        if chosen := st.session_state[grid].selection.rows:
            st.session_state[number] = order[chosen[0]]

    score = job.finder.model.label.say("Stress score")
    st.dataframe(
        shown,
        key=grid,
        on_select=follow,
        selection_mode="single-row",
        column_config={
            ours["stress"]: st.column_config.NumberColumn(score, format="%.2f"),
            ours["read_first"]: st.column_config.CheckboxColumn("Read first"),
            job.text: st.column_config.TextColumn(width="large"),
        },
    )
    st.session_state[number] = min(st.session_state.get(number, order[0]), len(order))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        row = st.number_input("Row", 1, len(order), key=number, width=140, persist_state="session")
        post = job.table.rows[row - 1]
        if st.button("Open on the phrase page", disabled=not isinstance(post, str)):
            explain_post(str(post))
        st.space("stretch")
        _download("Download the table (CSV)", partial(as_csv, frame), "table.csv")
    st.text(visible(post if isinstance(post, str) else post.error), width="stretch")


def _meaning(job: Job) -> str:
    return wording.model_meaning(job.finder.model.name, job.finder.model.label)


def _download(label: str, write: partial[str] | partial[bytes], name: str, key: str = "") -> None:
    """The file is written only when it is asked for."""
    file, mime = f"phraselens-{name}", types_map[PurePath(name).suffix]
    st.download_button(
        label, served(write, file, mime), file, mime, key=f"study-{name}{key}", on_click="ignore"
    )
