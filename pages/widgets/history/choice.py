"""Choosing the posts and the person."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.caseload.case import Case
from core.caseload.reopening import open_beside
from core.histories.history import History
from core.ranking.demos import ABOUT, DEMOS, LAST_APPOINTMENTS
from core.reports.shared.escaping import visible
from core.review.dates import Dates
from pages.widgets.history.upload import draw_box, draw_report, uploaded
from pages.widgets.shared.review import discard_button
from pages.widgets.shared.session import fresh_key, held, workspace
from pages.widgets.shared.typed import text_box

DEMO, UPLOAD, PASTE = "Demo histories", "Upload files", "Paste posts"
PASTE_CHARACTERS = 2_000_000
FILES_NAMED = 5


@dataclass
class _Choices:
    paste: str = ""
    person: dict[str, str] = field(default_factory=dict)
    """By origin, the id of the case in view."""
    open: set[str] = field(default_factory=set)
    """The cases that were open when the page was last drawn."""
    seen: dict[str, tuple[object, bool]] = field(default_factory=dict)
    """By origin, what its box last held, and whether that needed the visitor."""
    unfolded: dict[str, bool] = field(default_factory=dict)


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
    if origin == DEMO:
        return _demos()
    return _uploads() if origin == UPLOAD else _paste()


def _box(origin: str, label: str, content: object, *, needed: bool) -> DeltaGenerator:
    """When its content changes it folds, to make way for the findings, unless it is needed."""
    choices, key = held(_Choices), f"box-{origin}"
    if choices.seen.get(origin) != (content, needed):
        choices.seen[origin], choices.unfolded[origin] = (content, needed), needed
    if st.session_state.get(key) != choices.unfolded[origin]:
        st.session_state[key] = choices.unfolded[origin]
    return st.expander(
        label,
        key=key,
        type="compact",
        on_change=lambda: choices.unfolded.update({origin: st.session_state[key]}),
    )


def _demos() -> list[Case]:
    """Those with a last appointment come first."""
    days = dict(zip(DEMOS, LAST_APPOINTMENTS, strict=True))
    cases = workspace().open_people(DEMO, sorted(days, key=lambda history: not days[history]))
    for case in cases:
        if not case.source:
            case.source, case.dates = "Model-written demo posts", Dates(days[case.history])
    return cases


def _uploads() -> list[Case]:
    with st.container():
        files = uploaded()
    cases = open_beside(workspace(), UPLOAD, files.reviews.cases, files.exports)
    now, names = [case for case in cases if not case.closed], files.names
    sources = [*(review.source for review in files.reviews.cases), *names[:FILES_NAMED]]
    source = ", ".join(dict.fromkeys(sources)) + " and more" * (len(names) > FILES_NAMED)
    for case in now:  # one person's note must not name another's file
        case.source = source if len(now) == 1 else "Uploaded files"
    histories = [case.history for case in now]
    with _box(UPLOAD, "Add or remove files", histories, needed=files.trouble or not now):
        draw_box(files)
    with st.container(key="told", gap=None):
        draw_report(files)
    return cases


def _paste() -> list[Case]:
    choices = held(_Choices)
    text, too_long = choices.paste, len(choices.paste) > PASTE_CHARACTERS
    posts = [] if too_long else [post.strip() for post in re.split(r"\n\s*\n", text)]
    histories = [History.from_texts(filter(None, posts), "Pasted posts")] if any(posts) else []
    cases = workspace().open_people(PASTE, histories)
    for case in cases:
        case.source = "Pasted text"
    now = [case.id for case in cases if not case.closed]
    with _box(PASTE, "Edit the pasted posts", now, needed=not now):
        label = "One person's posts, with a blank line between posts"
        text_box(label, "paste", text, partial(setattr, choices, "paste"), height=180)
        fold = partial(choices.unfolded.update, {PASTE: not text.strip() or too_long})
        st.button("Read these posts", type="primary", on_click=fold)  # leaving the box sends it
        if too_long:
            limit = f"{PASTE_CHARACTERS:,} characters"
            st.error(f"That is past the limit of {limit}. Upload it as a file.")
        elif not now:
            st.info("There are no posts yet.")
    return cases


def choose_person(cases: Sequence[Case], top_row: DeltaGenerator) -> int:
    """The place of the person in view. Several people get a box to pick from."""
    origin, ids, chosen = cases[0].origin, [case.id for case in cases], held(_Choices).person
    if _just_closed(cases, chosen.get(origin)) or chosen.get(origin) not in ids:
        chosen[origin] = ids[0]
    place = ids.index(chosen[origin])
    if len(cases) > 1:
        with top_row:
            _person_box(cases, place)
    if cases[place].closed:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info("These posts are no longer open above. They are kept for your marks and notes.")
            discard_button(cases[place])
    return place


def pick(case: Case) -> None:
    """Put this person in view."""
    held(_Choices).person[case.origin] = case.id


def _just_closed(cases: Sequence[Case], name: str | None) -> bool:
    """When other posts take a person's place, those are shown, and not the ones that are kept."""
    choices = held(_Choices)
    was_open = name in choices.open
    choices.open = {case.id for case in cases if not case.closed}
    return was_open and name not in choices.open


def _person_box(cases: Sequence[Case], place: int) -> None:
    demo, labels = cases[0].origin == DEMO, [name_of(case) for case in cases]
    if demo:
        about = dict(zip((history.person for history in DEMOS), ABOUT, strict=True))
        labels = [f"{name}: {about[name]}" for name in labels]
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
        place,
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: pick(cases[st.session_state[key]]),
        persist_state="session",
        width=430 if demo else 300,
    )


def name_of(case: Case) -> str:
    return visible(case.history.person) + " (kept for your notes)" * case.closed
