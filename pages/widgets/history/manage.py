"""Looking after one person's record: name, sources, a saved copy, joining and deleting."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st

from core.caseload import saved
from core.caseload.case import Case
from core.caseload.corrections import corrections_table
from core.caseload.passphrase import check_passphrase
from core.errors import InputError
from core.reports.shared.escaping import visible
from core.reports.shared.masking import mask
from core.reports.shared.spreadsheet import BOM, csv_lines
from core.wording import count_text, date_text
from pages.widgets.history.state import Person, attempt, page_state
from pages.widgets.shared.controls import bound, paged, pressed
from pages.widgets.shared.downloads import download, file_name, mask_option
from pages.widgets.shared.messages import heading, literal, plain
from pages.widgets.shared.session import workspace


def draw_manage(person: Person) -> None:
    case = person.case
    if case.id not in workspace().cases:  # a demo
        _save(case)
        return
    left, right = st.columns(2, gap="large")
    with left:
        rename = partial(workspace().rename, case.id)
        store = bound(f"name-{case.id}", case.name, lambda new: attempt(lambda: rename(new)))
        st.text_input("Name", max_chars=100, **store)
        with st.container(gap="xsmall"):
            heading("Where the posts came from")
            added = [key for key, addition in reversed(case.additions.items()) if addition.posts]
            paged(added, f"added-{case.id}", partial(_addition, case))
        _join(case)
        _delete(case)
    with right:
        _save(case)
        if any(work.corrections for work in case.work.values()):
            heading("Your corrections")
            corrections_download(lambda: [case])


def corrections_download(cases: Callable[[], Iterable[Case]]) -> None:
    st.caption(
        "Each sentence whose sign you confirmed, dismissed, changed or added, as a table for "
        "`phraselens train signs`. It is not encrypted, and holds the writer's own words."
    )
    shown = mask if mask_option() else str
    download(
        "Corrections (CSV)",
        "phraselens-corrections.csv",
        lambda: BOM + csv_lines(corrections_table(cases(), shown)),
    )


def _addition(case: Case, key: str) -> None:
    added = case.additions[key]
    size = count_text(len(added.posts))
    with st.container(horizontal=True, vertical_alignment="center"):
        plain(f"{date_text(added.day)}: {size} from {added.source}")
        with st.popover("Take back…", type="tertiary", key=f"back-{key}"):
            st.write(f"This removes {size}, with your work on them. Closed notes stay as they are.")
            st.button("Remove them", key=f"remove-{key}", on_click=partial(case.take_back, key))


def _join(case: Case) -> None:
    space = workspace()
    if not (others := {key: p.name for key, p in space.people().items() if key != case.id}):
        return
    key, titles = f"join-{case.id}-{len(others)}", {n: visible(name) for n, name in others.items()}
    if other := st.selectbox("Listed twice? Join with", titles, None, titles.__getitem__, key):
        what = f"{others[other]}'s posts, notes and appointments become {case.name}'s."
        st.write(f"{literal(what)} This cannot be undone.")
        join = partial(space.join, case.id, other)
        if pressed("Join them", f"join-now-{case.id}-{other}") and attempt(join):
            st.rerun()


def _delete(case: Case) -> None:
    def delete() -> None:
        if attempt(partial(workspace().discard, case.id)):
            page_state().show(None)

    with st.popover("Delete this person…", key=f"delete-{case.id}"):
        st.write(literal(f"{case.name}'s posts, notes and appointments will be gone for good."))
        st.button("Delete for good", on_click=delete)


def _save(case: Case) -> None:
    """The button appears only once the passphrase will do, so no file is saved with another."""
    heading("Save a copy")
    st.caption(
        "One encrypted file with all the posts, your work and the earlier notes. To reopen it, "
        "choose **Upload files**."
    )
    label = "Passphrase for the file (it cannot be recovered)"
    with st.form(f"save-{case.id}", border=False):
        passphrase = st.text_input(label, type="password", autocomplete="new-password", width=400)
        st.form_submit_button("Use this passphrase")
    if not passphrase:
        return
    try:
        check_passphrase(passphrase)
    except InputError as error:
        st.error(str(error))
        return
    name = file_name(case, masked=True) + saved.SUFFIX
    download("Save the review", name, partial(saved.save, case, passphrase))
