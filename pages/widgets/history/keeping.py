"""Creating, unlocking, locking, backing up and restoring the caseload."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import streamlit as st

from core.caseload.database import SUFFIX, Database, caseload_path, set_aside
from core.caseload.passphrase import check_passphrase
from core.caseload.store import Caseload, restore
from core.errors import InputError
from pages.widgets.history.state import PEOPLE, page_state, today
from pages.widgets.shared.controls import pressed
from pages.widgets.shared.downloads import download
from pages.widgets.shared.login import account
from pages.widgets.shared.messages import heading, literal
from pages.widgets.shared.session import fresh_key, held, workspace
from pages.widgets.shared.typed import IDLE_MINUTES, lock_caseload

KEEPS = f"It is saved as you work, encrypted, and locks after {IDLE_MINUTES} idle minutes."


@dataclass
class _Opening:
    busy: Lock = field(default_factory=Lock)
    failures: dict[str, str] = field(default_factory=dict)
    """By form: why its last try failed. It stays through any redraw, until the next try."""


def locked() -> bool:
    """Whether this visitor has a caseload that this tab has not unlocked."""
    return not workspace().store and _path().exists()


def caseload_menu() -> None:
    """One control, whose label says whether work is being kept."""
    with held(_Opening).busy:  # an earlier run may still be unlocking
        pass
    if isinstance(caseload := workspace().store, Caseload):
        _menu("Caseload", "lock_open", "caseload-own", partial(_unlocked, caseload))
    elif locked():
        show = partial(page_state().show, None)
        st.button("Caseload locked", icon=":material/lock:", on_click=show)
    else:
        _menu("Keep a caseload", "save", "caseload-offer", _offer)


def _menu(label: str, icon: str, key: str, draw: Callable[[], None]) -> None:
    """Draw a popover, whose forms exist only while it is open."""
    with (menu := st.popover(label, icon=f":material/{icon}:", key=key, on_change="rerun")):
        if menu.open:
            draw()
        else:
            held(_Opening).failures.clear()


def _offer() -> None:
    place = "this server" if account() else "this computer"
    st.write(f"A caseload keeps your people, notes and appointments on {place}. {KEEPS}")
    _create_form("Create the caseload")
    with st.expander("Restore a backup"):
        _restore_form(partial(restore, _path()))


def draw_unlock() -> None:
    """Draw the form that stands in place of the people while they are locked away."""
    with st.container(border=True, width=560):
        heading("Your caseload is locked")
        if workspace().locked_away:
            st.warning("Your last changes are not saved yet. Keep this tab open, and unlock it.")
        with st.form("unlock", border=False, clear_on_submit=True):
            passphrase = st.text_input("Passphrase", type="password")
            unlock = partial(Caseload.unlock, _path(), passphrase)
            _open("unlock", "Unlock", unlock, type="primary")
        with st.expander("Cannot unlock it?", type="compact"):
            st.write(
                "A lost passphrase cannot be recovered. You can restore a backup, or start again. "
                "Either way, the locked file is set aside under another name, and not deleted."
            )
            _restore_form(partial(restore, _path()))
            st.divider()
            _create_form("Start a new caseload", anew=True)


def _unlocked(caseload: Caseload) -> None:
    st.write(KEEPS)
    with st.container(horizontal=True):
        if pressed("Lock now", "lock", icon=":material/lock:"):
            lock_caseload()
            page_state().show(None)
            st.rerun()
        name = f"phraselens-backup-{today()}{SUFFIX}"
        download("Download a backup", name, caseload.database.backup)
    st.caption(
        "A backup opens with the same passphrase. It keeps anyone whom you delete afterwards."
    )
    with st.expander("Add the people from a backup"):
        st.caption("Nobody here is changed. Anyone who differs comes in as a second person.")
        _restore_form(partial(_take_in, caseload))


def _create_form(label: str, *, anew: bool = False) -> None:
    path = _path()

    def create() -> Caseload:
        check_passphrase(passphrase)
        if passphrase != again:
            raise InputError("The two passphrases differ. Type both again.")
        if anew:
            set_aside(path)
        return Caseload(Database.create(path, passphrase))

    with st.form("create", border=False):
        new = partial(st.text_input, type="password", autocomplete="new-password")
        passphrase = new("New passphrase (it cannot be recovered)")
        again = new("The same again")
        _open("create", label, create, type="secondary" if anew else "primary")


def _restore_form(use: Callable[[bytes, str], Caseload]) -> None:
    def restored() -> Caseload:
        if not file:
            raise InputError("Choose the backup file first.")
        return use(file.getvalue(), passphrase)

    with st.form("restore", border=False):
        file = st.file_uploader("Backup file", key=fresh_key("backup"))
        passphrase = st.text_input("The backup's passphrase", type="password")
        _open("restore", "Restore", restored)


def _take_in(caseload: Caseload, backup: bytes, passphrase: str) -> Caseload:
    caseload.take_in(backup, passphrase)
    return caseload


def _open(form: str, label: str, opened: Callable[[], Caseload], **look: Any) -> None:
    """Draw a form's button. Use the caseload that it gives, or say why it gives none.

    Making a key takes a moment. A newer run would stop this one at any use of Streamlit, so there
    is none until the outcome is held, and the newer run waits for it.
    """
    opening, space, view = held(_Opening), workspace(), page_state()
    if pressed(label, f"submit-{form}", st.form_submit_button, **look):
        with opening.busy:
            opening.failures.clear()
            try:
                caseload = opened()
            except InputError as error:
                opening.failures[form] = str(error)
            else:
                with suppress(InputError):  # the page says if those who move in are not saved yet
                    space.attach(caseload)
                view.screen, view.turned_to = PEOPLE, None
        if form not in opening.failures:
            st.rerun()
    if form in opening.failures:
        st.error(literal(opening.failures[form]))


def _path() -> Path:
    return caseload_path(account())
