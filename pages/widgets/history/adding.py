"""Adding uploaded or pasted posts to a person. Nothing is added until the visitor says whose."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from core.caseload.case import Case
from core.caseload.workspace import same_person, together
from core.histories.history import History
from core.histories.sources import HeldFile
from core.reading.rank import check_history
from core.reports.shared.escaping import visible
from core.wording import count_text
from pages.widgets.history.state import attempt, page_state, zone
from pages.widgets.history.upload import Box, draw_files, draw_reading
from pages.widgets.shared.messages import literal
from pages.widgets.shared.session import held, workspace
from pages.widgets.shared.typed import text_box

PASTE_CHARACTERS = 2_000_000
FILES_NAMED = 5
MOST_ASKED = 12
"""With more people than this, the page asks only about those who may be known already."""
NEW, ABOVE = "new", "above"


@dataclass
class _Paste:
    text: str = ""
    box: Box = field(default_factory=Box)
    """The text, as a file."""
    emptied: int = 0
    """This count is part of the text box's key, so that the browser forgets the text too."""

    def empty(self) -> None:
        self.text, self.box, self.emptied = "", Box(), self.emptied + 1


def draw_upload() -> None:
    box = held(Box)
    draw_files(box)
    draw_reading(box)
    read = [own.file.name for own in box.files.values() if not (own.error or own.review)]
    names = ", ".join(read[:FILES_NAMED]) + " and more" * (len(read) > FILES_NAMED)
    source = names if len(box.exports) == 1 else "uploaded files"  # never name another's file
    _whose(together(deepcopy(box.reviews), _cases(box.exports, source)), box.empty)


def draw_paste() -> None:
    paste = held(_Paste)
    label = "Posts with a blank line between them, a diary, or a chat in lines of Name: message"
    store = partial(setattr, paste, "text")
    text_box(label, f"paste-{paste.emptied}", paste.text, store, height=180)
    st.button("Read these posts")  # leaving the box sends its text
    if len(paste.text) > PASTE_CHARACTERS:
        st.error(f"That is past the limit of {PASTE_CHARACTERS:,} characters. Upload it as a file.")
        return
    file = HeldFile("Pasted posts.txt", paste.text.encode(errors="replace"))
    if file not in paste.box.files:
        paste.box = Box()
        paste.box.add([file] if paste.text.strip() else [])
    draw_reading(paste.box)
    _whose(_cases(paste.box.exports, "pasted text"), paste.empty)


def _cases(histories: Sequence[History], source: str) -> list[Case]:
    own = zone()
    return [Case.of(history.in_zone(own) if own else history, source) for history in histories]


def _whose(arrivals: Sequence[Case], empty: Callable[[], None]) -> None:
    """Ask whose the posts are, and draw the button that adds them."""
    if not arrivals:
        return
    people = {key: summary.name for key, summary in workspace().people().items()}
    with st.container(border=True):
        keys = [_ask(case, n, people, len(arrivals)) for n, case in enumerate(arrivals)]
        chosen = [st.session_state.get(key) if key else NEW for key in keys]
        if len(arrivals) > 1:
            all_new = set(chosen) == {NEW}
            label = f"Add these {len(arrivals):,} people" if all_new else "Add these posts"
        elif chosen[0] in people:
            label = f"Add these posts to {people[chosen[0]]}"
        else:
            label = "Add these posts" + " as a new person" * (chosen[0] == NEW)
        add = partial(_add, arrivals, keys, empty)
        st.button(literal(label), key="add", type="primary", on_click=add, disabled=None in chosen)


def _ask(case: Case, number: int, people: dict[str, str], among: int) -> str | None:
    """Draw the question for one person's posts, if they need one, and give its key."""
    guess = _guess(case, people, among)
    if among > MOST_ASKED and guess == NEW:
        return None
    above = {ABOVE: "The same person as above"} if number and among <= MOST_ASKED else {}
    options = {NEW: "A new person"} | above | people
    key = f"whose-{number}-{hash((case.name, case.ids[:50], *people, guess))}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        size = count_text(len(case.history.posts))
        chosen = st.selectbox(
            literal(f"Whose are these? ({case.name}, {size})"),
            options,
            list(options).index(guess) if guess else None,
            format_func=lambda option: visible(options[option]),
            placeholder="Choose a person",
            key=key,
            width=380,
        )
        if chosen == NEW:
            st.text_input("Their name", case.name, max_chars=100, key=f"name-{key}", width=300)
    return key


def _guess(case: Case, people: dict[str, str], among: int) -> str | None:
    """Posts in common settle it. A name alone may be only a file's, so the visitor must choose."""
    space = workspace()
    namesakes = [key for key, name in people.items() if name.casefold() == case.name.casefold()]
    for key in namesakes:
        attempt(partial(space.open, key))
    if known := same_person(case, space.cases.values()):
        return known.id
    if among == 1 and people:
        return page_state().adding_to if page_state().adding_to in people else None
    return None if namesakes or (page_state().adding_to and among <= MOST_ASKED) else NEW


def _add(arrivals: Sequence[Case], keys: Sequence[str | None], empty: Callable[[], None]) -> None:
    space, added = workspace(), list[Case]()

    def add_all() -> None:
        for case in arrivals:
            check_history(case.history)
        for case, key in zip(arrivals, keys, strict=True):
            to = st.session_state[key] if key else NEW
            to = added[-1].id if to == ABOVE else to
            if to == NEW:
                name = " ".join(st.session_state.get(f"name-{key}", "").split()) or case.name
                case.history = replace(case.history, person=name)
            before = 0 if to == NEW else len(space.open(to).ids)
            added.append(space.add(case, None if to == NEW else to))
            if len(arrivals) == 1 and to != NEW:
                new = len(added[0].ids) - before
                known = len(case.ids) - new
                st.toast(f"{count_text(new)} added." + f" Already there: {known:,}." * bool(known))

    if all(st.session_state.get(key) for key in keys if key) and attempt(add_all):
        empty()
        page_state().show(added[0].id if len({case.id for case in added}) == 1 else None)
