"""The rows to read first, the groups, and the table."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby

import streamlit as st

from core.reports.phrases import wording
from core.reports.shared.charts import draw
from core.study.analyse import free_name
from core.study.files import as_csv
from core.study.results import CHANCE, GroupComparison
from pages.widgets.shared.controls import kept, pressed
from pages.widgets.shared.downloads import download, mask_option
from pages.widgets.shared.messages import plain, table
from pages.widgets.shared.session import explain_post, held
from pages.widgets.study.work import Analysis, Study

TITLES = {"score": "Stress", "situation": "Situations", "sign": "Signs"}


def show_results(analysis: Analysis, by: str | None) -> None:
    frame, theirs = analysis.frame, analysis.table.to_frame()
    ours = {name: free_name(name, theirs) for name in analysis.analyser.columns}
    first = frame.index[frame[ours["read_first"]].fillna(False)].tolist()
    possible = frame.index[frame[ours["possible_signs"]].fillna("") != ""].difference(first)
    if first:
        st.warning(
            f"Read first: {len(first):,} of these rows may speak of suicide, self-harm, abuse, "
            "physical danger or harm to others. Such rows lead the table."
        )
    if len(possible):
        st.write(
            f"The model is unsure whether {len(possible):,} {'more ' * bool(first)}of the rows "
            "speak of something urgent. They come "
            f"{'next' if first else 'first'} in the table of rows, and enter no count."
        )
    compared = by in analysis.table.columns
    if by and compared:
        with st.spinner("Comparing the groups…"):
            comparison = analysis.comparison(by)
        _groups(analysis, comparison)
        _typical(comparison)
    st.subheader("The rows", anchor=False)
    st.caption(f"{'' if compared else _meaning(analysis)} Tick a row to read it.".strip())
    _rows(analysis, list(dict.fromkeys([*first, *possible, *frame.index])), ours)


def _groups(analysis: Analysis, comparison: GroupComparison) -> None:
    st.subheader("The groups", anchor=False)
    sizes = (
        f"{g}: {n:,} posts of {comparison.people[g]:,} people" for g, n in comparison.posts.items()
    )
    plain("\n".join([". ".join(sizes) + ".", *comparison.warnings]))
    charts = comparison.charts()
    tabs = st.tabs([analysis.model.label.say(TITLES[kind]) for kind in comparison.figures])
    for tab, kind in zip(tabs, comparison.figures, strict=True):
        with tab:
            if kind == "score":
                st.caption(f"{_meaning(analysis)} A post is flagged from a score of 0.5.")
            if kind == "sign":
                st.caption("What the posts say, not findings. The model can miss things.")
            if kind not in charts:
                st.write("There is nothing to draw: the model marked none in any group.")
                continue
            drawn, printed = st.columns([5, 4], gap="medium")
            drawn.altair_chart(charts[kind])
            with printed:
                _means(comparison, kind)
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
                for form in ("svg", "png"):
                    picture = partial(_picture, charts[kind], form)
                    download(f"Chart ({form.upper()})", f"phraselens-{kind}.{form}", picture)
                figures = partial(as_csv, comparison.to_frame())
                download("All figures (CSV)", "phraselens-groups.csv", figures, f"groups-{kind}")


def _picture(chart: object, form: str) -> bytes:
    return draw([(chart, form)])[0]


def _means(comparison: GroupComparison, kind: str) -> None:
    """The chart's figures as a table, with the longer of its two sides running down."""
    figures = comparison.shown(kind)
    cells = {
        (f.subject, f.measure): str(f) if kind == "score" or f.value is None else f"{f.value:.0%}"
        for f in figures
    }
    groups, measures = list(comparison.posts), list(dict.fromkeys(f.measure for f in figures))
    if len(groups) >= len(measures):
        rows = [(group, *(cells[group, name] for name in measures)) for group in groups]
        table(("Group", *map(str.capitalize, measures)), rows)
    else:
        rows = [(name, *(cells[group, name] for group in groups)) for name in measures]
        table(("Share of posts", *groups), rows)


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
    write = partial(as_csv, comparison.typical_frame())
    download("Phrases (CSV)", "phraselens-typical-phrases.csv", write)


def _rows(analysis: Analysis, order: list[int], ours: Mapping[str, str]) -> None:
    """``ours`` gives each result's column, which differs where the user has one of its name."""
    frame = analysis.frame
    rare = [ours[name] for name in ("possible_signs", "phrases", "error") if name in ours]
    columns = [
        *(ours["read_first"], analysis.text, ours["signs"], ours["stress"], ours["situation"]),
        *(name for name in rare if frame[name].fillna("").any()),
        *analysis.table.columns,
    ]
    shown = frame.loc[order, [name for name in dict.fromkeys(columns) if name in frame]]
    grid, number = held(Study).key("grid"), held(Study).key("row")

    def follow() -> None:
        if chosen := st.session_state[grid].selection.rows:
            st.session_state[number] = order[chosen[0]]

    score = analysis.model.label.say("Stress score")
    st.dataframe(
        shown,
        key=grid,
        on_select=follow,
        selection_mode="single-row",
        column_config={
            ours["stress"]: st.column_config.NumberColumn(score, format="%.2f"),
            ours["read_first"]: st.column_config.CheckboxColumn("Read first"),
            analysis.text: st.column_config.TextColumn(width="large"),
        },
    )
    st.session_state[number] = min(st.session_state.get(number, order[0]), len(order))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        row = st.number_input("Row", 1, len(order), width=140, **kept(number))
        post = analysis.table.rows[row - 1]
        if pressed("Open on the phrase page", "study-open", disabled=not isinstance(post, str)):
            explain_post(str(post))
    plain(post if isinstance(post, str) else post.error)
    write = partial(analysis.as_csv, masked=mask_option())
    download("Download the table (CSV)", "phraselens-table.csv", write)


def _meaning(analysis: Analysis) -> str:
    return wording.model_meaning(analysis.model.name, analysis.model.label)
