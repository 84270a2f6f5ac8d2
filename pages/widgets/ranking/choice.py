"""Choosing the posts, the ranker and the person."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.histories.history import History
from core.ranking.demos import ABOUT, DEMOS
from core.ranking.rank import Ranking
from core.registry import catalogue
from core.registry.kinds import Role
from core.reports.ranking.wording import UNREAD
from core.reports.shared.escaping import visible
from core.review.case import Case
from pages.widgets.ranking.upload import uploaded_histories
from pages.widgets.shared.review import discard_button
from pages.widgets.shared.session import fresh_key, held, workspace
from pages.widgets.shared.typed import text_box

DEMO, UPLOAD, PASTE = "Demo histories", "Upload files", "Paste posts"
PASTE_CHARACTERS = 2_000_000


@dataclass
class _Choices:
    paste: str = ""
    person: dict[str, str] = field(default_factory=dict)
    """By origin, the id of the case in view."""
    open: set[str] = field(default_factory=set)
    """The cases that were open when the page was last drawn."""


def choose_ranker() -> str:
    """The name or folder of the chosen ranker."""
    offered = catalogue.offered(Role.RANKER)
    return st.selectbox(
        "Model",
        offered,
        format_func=lambda name: offered[name].title,
        key=fresh_key("people_ranker"),
        persist_state="session",
        width=190,
    )


def choose_origin() -> str:
    return st.segmented_control(
        "Posts from",
        [DEMO, UPLOAD, PASTE],
        default=DEMO,
        required=True,
        key=fresh_key("people_source"),
        persist_state="session",
    )


def people_from(origin: str) -> list[Case]:
    """Draw whatever this origin needs, and give its people."""
    with st.container():
        histories = {DEMO: lambda: DEMOS, UPLOAD: uploaded_histories, PASTE: _pasted}[origin]()
    return workspace().open_people(origin, histories or [])


def _pasted() -> list[History]:
    choices = held(_Choices)
    text, label = choices.paste, "One person's posts, with a blank line between posts"
    text_box(label, "paste", text, partial(setattr, choices, "paste"), height=180)
    st.button("Rank these posts", type="primary")  # leaving the box is what sends its text
    if len(text) > PASTE_CHARACTERS:
        st.error(f"That is past the limit of {PASTE_CHARACTERS:,} characters. Upload it as a file.")
        text = ""
    elif not text.strip():
        st.info("There are no posts yet, so there is no score.")
    posts = [post.strip() for post in re.split(r"\n\s*\n", text) if post.strip()]
    return [History.from_texts(posts, "Pasted posts")] if posts else []


def choose_person(
    cases: Sequence[Case], rankings: Sequence[Ranking | None], top_row: DeltaGenerator
) -> int:
    """The place of the person in view. Several people get a box and an overview to pick from."""
    origin, ids, chosen = cases[0].origin, [case.id for case in cases], held(_Choices).person
    if _just_closed(cases, chosen.get(origin)) or chosen.get(origin) not in ids:
        chosen[origin] = ids[0]
    place = ids.index(chosen[origin])
    if len(cases) > 1:
        pick = partial(chosen.__setitem__, origin)
        _overview(cases, rankings, place, pick)
        with top_row if origin == DEMO else st.container():
            _person_box(cases, place, pick)
    if cases[place].closed:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info("These posts are no longer open above. They are kept for your marks and notes.")
            discard_button(cases[place])
    return place


def _just_closed(cases: Sequence[Case], name: str | None) -> bool:
    """When other posts take a person's place, those are shown, and not the ones that are kept."""
    choices = held(_Choices)
    was_open = name in choices.open
    choices.open = {case.id for case in cases if not case.closed}
    return was_open and name not in choices.open


def _overview(
    cases: Sequence[Case],
    rankings: Sequence[Ranking | None],
    place: int,
    pick: Callable[[str], None],
) -> None:
    key = f"overview-{hash(tuple(case.id for case in cases))}"

    def ticked() -> list[int]:
        rows: list[int] = st.session_state.get(key, {}).get("selection", {}).get("rows", [])
        return rows

    def pick_row() -> None:
        for row in ticked():
            pick(cases[row].id)

    if ticked() != [place]:
        st.session_state[key] = {"selection": {"rows": [place]}}
    with st.expander(f"Overview of {len(cases):,} people", expanded=cases[0].origin != DEMO):
        st.dataframe(
            [_row(*pair) for pair in zip(cases, rankings, strict=True)],
            hide_index=True,
            column_config={
                "First post": st.column_config.DateColumn(format="D MMM YYYY"),
                "Last post": st.column_config.DateColumn(format="D MMM YYYY"),
            },
            placeholder="–",
            key=key,
            on_select=pick_row,
            selection_mode="single-row",
            alt="Each person's number of posts and score",
        )
        st.caption("Click a heading to sort, or tick a row to read that person's posts.")


def _person_box(cases: Sequence[Case], place: int, pick: Callable[[str], None]) -> None:
    demo, labels = cases[0].origin == DEMO, [_name(case) for case in cases]
    if demo:
        labels = [f"{name}: {about}" for name, about in zip(labels, ABOUT, strict=True)]
    seen: Counter[str] = Counter()
    for number, label in enumerate(labels):  # the browser knows an option only by its label
        seen[label] += 1
        labels[number] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    key = f"person-{hash((*labels, *(case.id for case in cases)))}"
    if st.session_state.get(key) != place:
        st.session_state[key] = place
    st.selectbox(
        "Person (these posts are model-written, not real)" if demo else "Person",
        range(len(cases)),
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: pick(cases[st.session_state[key]].id),
        persist_state="session",
        width=560,
    )


def _name(case: Case) -> str:
    return visible(case.history.person) + " (kept for your notes)" * case.closed


def _score_cell(ranking: Ranking | None) -> str:
    """Text, since words sort above every figure, where an empty cell would sort below them."""
    if not ranking:
        return "no posts"
    return f"{min(max(ranking.score, 0.01), 0.99):.2f}" if ranking.readable else UNREAD


def _row(case: Case, ranking: Ranking | None) -> dict[str, object]:
    history = case.history
    dates = [post.date.date() for post in history.posts if post.date]
    return {
        "Person": _name(case),
        "Score": _score_cell(ranking),
        "Posts": len(history.posts),
        "Could not be read": ranking.unread if ranking else 0,
        "Skipped": len(history.skipped),
        "First post": min(dates, default=None),
        "Last post": max(dates, default=None),
    }
