"""The tabs that reach the posts in other ways than the reading list: by sign, period or search."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.reports.review import wording
from core.reports.review.html import REVIEW
from core.review import search
from core.review.posts import ReadPost, newest_first
from core.review.summary import SignSummary, by_post
from core.review.timeline import WEEK, YEAR, Timeline, timeline
from core.signs.concepts import title
from core.wording import count_text
from pages.widgets.history.cards import notes_box, post_card, quotations_card
from pages.widgets.history.state import Person, attempt, page_state
from pages.widgets.shared.controls import bound, choose, kept, open_fold, paged, switch
from pages.widgets.shared.messages import heading, literal

QUOTED_A_PAGE = 5
UNDATED = "Undated"
CLICKS = """export default function ({ setTriggerValue }) {
  const pick = ({ target }) => {
    if (target.dataset?.period) setTriggerValue("pick", target.dataset.period);
  };
  document.addEventListener("click", pick);
  return () => document.removeEventListener("click", pick);
}"""
ANY, ALL, MEANING = "Any word", "All words", "By meaning"
MOST_CHARACTERS = 300
_HELP = (
    "A word also finds those that start with it: *cut* finds *cutting*. Put a phrase in quotation "
    "marks. **By meaning** works best with a whole sentence, as the person might write it."
)


def draw_signs(person: Person) -> None:
    """The writer's own on the left, and apart from them those that are not theirs, or not now."""
    groups = wording.grouped(person.reading)
    own = [name for name in groups if name in wording.GROUPS[:3]]
    sides = [side for side in (own, [name for name in groups if name not in own]) if side]
    with st.container():
        if not groups:
            none = wording.NO_SIGNS if person.reading.counts.posts else wording.NO_POSTS
            st.info(wording.NONE_YET if person.reading.counts.waiting else none)
            sides = [[]]
        for names, column in zip(sides, st.columns([3, 2][: len(sides)], gap="large"), strict=True):
            for name in names:
                with column.container(gap="xsmall"):
                    heading(name)
                    for summary in groups[name]:
                        _sign(person, summary)
        if person.reading.counts.outside:
            dates = wording.dates_text(person.reading.dates)
            st.caption(f"These are the signs {dates}. **Other dates** can show them all.")
        if person.reading.outside:
            st.caption(f"{wording.outside_text(person.reading)}: see **Reading list**.")
        st.caption(wording.CAN_MISS)
    notes_box(person.case)


def _sign(person: Person, summary: SignSummary) -> None:
    name = f"{summary.concept}-{summary.status}-{person.case.id}"
    label = f"**{literal(title(summary.concept))}** · {wording.seen_text(summary)}"
    if fold := open_fold(label, f"fold-{name}", at_first=summary.read_first):
        posts = by_post(summary.quotations)
        with fold.container(gap="xsmall"):
            paged(posts, name, lambda found: quotations_card(person, found), QUOTED_A_PAGE)


def draw_over_time(person: Person) -> None:
    """Signs and posting by period, stress if it is asked for, and the posts of a chosen period."""
    reading, key = person.reading, f"period-{person.case.id}"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        periods = _choose_unit(person)
        titled = {wording.period_text(p.start, periods.unit): p.posts for p in periods.periods}
        held_in = {title: [reading.posts[i] for i in places] for title, places in titled.items()}
        if undated := [post for post in reading.posts if not post.date]:
            held_in[UNDATED] = undated
        names, blank = list(held_in), "Pick a period, or click the chart"
        chosen = choose("Read the posts of", key, names, None, placeholder=blank, width=300)
        _stress_toggle(person)

    def clicked() -> None:
        if place := st.session_state["chart"].get("pick"):
            st.session_state[key] = names[int(place)]

    with st.container(gap=None):
        if periods.periods:
            st.html(REVIEW.chart(reading, periods, names.index(chosen) if chosen else None))
            st.components.v2.component("periods", js=CLICKS)(key="chart", on_pick_change=clicked)
        else:
            st.info("No post within these dates has a date, so there is nothing to draw.")
    with st.container(gap="xsmall"):
        if chosen:
            _posts(person, chosen, held_in[chosen])
    notes_box(person.case)


def _choose_unit(person: Person) -> Timeline:
    """Years are offered only where there are too many weeks to draw."""
    reading, usual = person.reading, person.reading.timeline
    units = {u: u.capitalize() for u in usual.units if u != YEAR or WEEK not in usual.units}
    key = f"unit-{person.case.id}-{usual.unit}-{len(units)}"
    unit = switch("By", key, units, usual.unit) if len(units) > 1 else usual.unit
    return usual if unit == usual.unit else timeline(reading.posts, reading.dates, unit)


def _stress_toggle(person: Person) -> None:
    name, view = person.case.id, page_state()

    def ask(asked: bool) -> None:
        view.with_stress.pop(name, None)
        if asked:
            attempt(lambda: view.with_stress.update({name: person.task.pipeline.with_stress()}))

    st.toggle(
        "Show stress",
        help="Reads every post once more. Stress is how upset the words sound, not how unwell "
        "someone is: it can fall as a person gets worse.",
        **bound(f"stress-{name}", name in view.with_stress, ask),
    )


def _posts(person: Person, period: str, posts: list[ReadPost]) -> None:
    """List a period's posts, those with signs first."""
    heading(f"{period}: {count_text(len(posts))}")
    posts = sorted(posts, key=lambda p: (not p.read_first, not p.counted, newest_first(p)))
    paged(posts, f"{period}-{person.case.id}", partial(post_card, person))


def draw_search(person: Person) -> None:
    case, reading = person.case, person.reading
    kinds: dict[str, Callable[[ReadPost], bool]] = {
        "Posts within the dates": lambda post: post.shown,
        "Posts of all dates": lambda post: True,
        "Posts that you reviewed": lambda post: post.reviewed,
        "Undated posts": lambda post: not post.date,
        "Could not be read": lambda post: not post.readable or bool(post.unread),
    }
    if reading.has_stress:
        kinds["Stressed posts"] = lambda post: post.stressed
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = st.text_input(
            "Search for",
            max_chars=MOST_CHARACTERS,
            help=_HELP,
            width=330,
            **kept(f"find-{case.id}"),
        ).strip()
        way = switch("Match", f"match-{case.id}", [ANY, ALL, MEANING])
        concepts = st.multiselect(
            "Only with a sign of",
            reading.concepts,
            format_func=title,
            placeholder="Choose signs",
            width=230,
            **kept(f"with-{case.id}"),
        )
        kind = choose("Among", f"among-{case.id}", list(kinds), width=210)
    among = list(filter(kinds[kind], reading.posts))
    posts = search.with_signs(among, concepts)
    posts.sort(key=newest_first)
    if way == MEANING and query:
        hits = search.by_meaning(posts, person.task.pipeline.meaning_of(query), case.records)
        told = f"The {count_text(len(hits))} nearest in meaning. Even these may be far off."
    else:
        hits = search.by_words(posts, query, every=way == ALL)
        told = f"{len(hits):,} of {count_text(len(among))}, the newest first."
    others = len(reading.posts) - len(among)
    st.caption(told + f" Not searched: {others:,}." * bool(others))
    name = f"found-{case.id}-{hash((query, way, kind, *concepts))}"
    with st.container(gap="xsmall"):
        paged(hits, name, lambda hit: post_card(person, hit.post, hit.spans))
    notes_box(case)
