"""Signs, stress and posting by period, and the posts of the period that is picked."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core.reports.review import chart, html, wording
from core.review.posts import ReadPost, newest_first
from core.review.search import Hit
from core.review.timeline import Timeline, timeline
from core.wording import count_text
from pages.widgets.history.cards import page_of, pager, post_card
from pages.widgets.history.state import Person, read_all_for_stress
from pages.widgets.shared.review import notes_box
from pages.widgets.shared.session import held

UNDATED = "Undated"


@dataclass
class _Picked:
    units: dict[str, str] = field(default_factory=dict)
    periods: dict[str, str | None] = field(default_factory=dict)
    clicks: int = 0
    """Each click gets a fresh chart, which has no selection of its own to go stale."""


def draw_over_time(person: Person) -> None:
    reading, name, picked = person.reading, person.case.id, held(_Picked)
    periods = reading.timeline
    if (unit := picked.units.get(name, periods.unit)) != periods.unit:
        periods = timeline(reading.posts, reading.dates, unit)
    held_in = {
        wording.period_text(period.start, periods.unit): [reading.posts[i] for i in period.posts]
        for period in periods.periods
    }
    if undated := [post for post in reading.posts if not post.date]:
        held_in[UNDATED] = undated
    chosen = picked.periods.get(name) if picked.periods.get(name) in held_in else None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        _controls(name, periods, held_in, chosen)
    with st.container(gap="xsmall"):
        if periods.periods:
            _chart(person, periods, list(held_in), chosen)
        else:
            st.info("No post within this range has a date, so there is nothing to draw.")
    with st.container(gap="xsmall"):
        if chosen:
            _posts(person, chosen, held_in[chosen])
        elif reading.changes:
            st.html('<h2 class="pl-part">Since the last appointment</h2>')
            st.html(html.lines_html(reading.changes))
    notes_box(person.case)


def _controls(
    name: str, periods: Timeline, held_in: dict[str, list[ReadPost]], chosen: str | None
) -> None:
    picked = held(_Picked)
    if periods.units:
        st.session_state["unit"] = periods.unit
        st.segmented_control(
            "By",
            [unit for unit in periods.units if unit != "year" or unit == periods.unit],
            format_func=str.capitalize,
            required=True,
            key="unit",
            on_change=lambda: picked.units.update({name: st.session_state["unit"]}),
        )
    st.session_state["period"] = chosen
    st.selectbox(
        "Read the posts of",
        held_in,
        index=None,
        placeholder="Pick a period, or click the chart",
        key="period",
        on_change=lambda: picked.periods.update({name: st.session_state["period"]}),
        width=300,
    )


def _chart(person: Person, periods: Timeline, names: list[str], chosen: str | None) -> None:
    reading, picked = person.reading, held(_Picked)
    key, place = f"chart-{picked.clicks}", names.index(chosen) if chosen else None

    def clicked() -> None:
        for point in st.session_state[key].selection.get(chart.PICK, ()):
            picked.periods[person.case.id] = names[int(point["place"])]
        picked.clicks += 1

    st.vega_lite_chart(
        spec=chart.chart_spec(reading, periods, None if chosen == UNDATED else place),
        width=min(220 + 90 * len(periods.periods), 1300),
        key=key,
        on_select=clicked,
        alt=f"How many posts there are, and how many have each sign, by {periods.unit}",
    )
    st.caption(f"{chart.legend(reading, periods)} {wording.stress_text(reading) * person.job.done}")
    if person.job.done and wording.unread_for_stress(reading) and not person.job.all_stress:
        st.button("Read the others for stress", on_click=partial(read_all_for_stress, person.case))


def _posts(person: Person, period: str, posts: list[ReadPost]) -> None:
    """Those with signs come first."""
    st.html(f'<h2 class="pl-part">{period}: {count_text(len(posts))}</h2>')
    posts = sorted(posts, key=lambda p: (not p.read_first, not p.present, newest_first(p)))
    name = f"{period}-{person.case.id}"
    for post in page_of(posts, name):
        post_card(person, Hit(post))
    pager(posts, name)
