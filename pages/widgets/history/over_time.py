"""Signs and posting by period, stress if it is asked for, and the posts of a chosen period."""

import streamlit as st

from core.reports.review import chart, wording
from core.review.posts import ReadPost, newest_first
from core.review.search import Hit
from core.review.timeline import YEAR, Timeline, timeline
from core.wording import count_text
from pages.widgets.history.cards import post_card
from pages.widgets.history.controls import bound, heading, notes_box, paged
from pages.widgets.history.state import Person, attempt, page_state

UNDATED = "Undated"
CLICKS = """export default function ({ setTriggerValue }) {
  const pick = ({ target }) => {
    if (target.dataset?.period) setTriggerValue("pick", target.dataset.period);
  };
  document.addEventListener("click", pick);
  return () => document.removeEventListener("click", pick);
}"""


def draw_over_time(person: Person) -> None:
    reading, name, view = person.reading, person.case.id, page_state()
    periods = reading.timeline
    if (unit := view.units.get(name, periods.unit)) != periods.unit:
        periods = timeline(reading.posts, reading.dates, unit)
    held_in = {
        wording.period_text(period.start, periods.unit): [reading.posts[i] for i in period.posts]
        for period in periods.periods
    }
    if undated := [post for post in reading.posts if not post.date]:
        held_in[UNDATED] = undated
    names = list(held_in)
    chosen = view.periods.get(name) if view.periods.get(name) in held_in else None
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        _controls(person, periods, names, chosen)
    with st.container(gap=None):
        if periods.periods:
            st.html(chart.chart_html(reading, periods, names.index(chosen) if chosen else None))
            st.components.v2.component("periods", js=CLICKS)(
                key="chart", on_pick_change=lambda: _clicked(name, names)
            )
        else:
            st.info("No post within these dates has a date, so there is nothing to draw.")
    with st.container(gap="xsmall"):
        if chosen:
            _posts(person, chosen, held_in[chosen])
    notes_box(person.case)


def _clicked(person: str, names: list[str]) -> None:
    if place := st.session_state["chart"].get("pick"):
        page_state().periods[person] = names[int(place)]


def _controls(person: Person, periods: Timeline, names: list[str], chosen: str | None) -> None:
    name, view = person.case.id, page_state()
    if periods.units:
        st.segmented_control(
            "By",
            [unit for unit in periods.units if unit != YEAR or unit == periods.unit],
            default=periods.unit,
            format_func=str.capitalize,
            required=True,
            **bound(f"unit-{name}", periods.unit, lambda unit: view.units.update({name: unit})),
        )
    st.selectbox(
        "Read the posts of",
        names,
        names.index(chosen) if chosen else None,
        placeholder="Pick a period, or click the chart",
        width=300,
        **bound(f"period-{name}", chosen, lambda period: view.periods.update({name: period})),
    )

    def ask(asked: bool) -> None:
        view.with_stress.pop(name, None)
        if asked:
            attempt(lambda: view.with_stress.update({name: person.task.pipeline.with_stress()}))

    st.toggle(
        "Show stress",
        name in view.with_stress,
        help="Reads every post once more. Stress is how upset the words sound, not how unwell "
        "someone is: it can fall as a person gets worse.",
        **bound(f"stress-{name}", name in view.with_stress, ask),
    )


def _posts(person: Person, period: str, posts: list[ReadPost]) -> None:
    """Those with signs come first."""
    heading(f"{period}: {count_text(len(posts))}")
    posts = sorted(posts, key=lambda p: (not p.read_first, not p.counted, newest_first(p)))
    paged(posts, f"{period}-{person.case.id}", lambda post: post_card(person, Hit(post)))
