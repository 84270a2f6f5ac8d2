"""The buttons that download a file.

A file is written in the run that its click starts, so it holds all that was on the screen. It then
goes over the page's own connection, so it has no address that could be fetched without a login.
"""

import re
import time
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from uuid import uuid4

import streamlit as st

from core.caseload.case import Case
from core.errors import InputError
from core.phrases.sheet import Sheet
from pages.widgets.shared.controls import kept
from pages.widgets.shared.messages import literal
from pages.widgets.shared.session import fresh_key

FILES = {"html": "Report (HTML)", "csv": "Table (CSV)", "json": "Data (JSON)"}
SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
CLICK_SECONDS = 120
"""A click on a button that has since left the page is forgotten after this long."""
_ASKED = "download-asked"


@dataclass
class _Click:
    """A click is kept until the browser has the file, since a newer run can cut this one short."""

    made: float = field(default_factory=time.monotonic)
    file: dict[str, str] | None = None
    refusal: str = ""


def downloads(subject: Case | Sheet, write: Callable[[str, bool], str]) -> None:
    """The masking option, and a button for each kind of file. ``write`` is given both choices."""
    masks = mask_option()
    name = file_name(subject, masks)
    with st.container(horizontal=True):
        for kind, label in FILES.items():
            download(label, f"{name}.{kind}", partial(write, kind, masks))


def mask_option() -> bool:
    """Draw the option, which is on until the visitor turns it off, and give its value."""
    label = "Mask handles, e-mail addresses, phone numbers and links"
    about = (
        "In the downloads. A note or a ranking also leaves out whose it is. Names and places "
        "within the posts stay, so the text is not anonymous."
    )
    return st.checkbox(label, True, help=about, **kept(fresh_key("mask")))


def download(label: str, name: str, write: Callable[[], str | bytes], key: str = "") -> None:
    """A button. ``write`` is called only after a click, and an ``InputError`` from it is shown."""
    key, asked = key or name, st.session_state.setdefault(_ASKED, {})
    st.button(label, key, on_click=lambda: asked.update({key: _Click()}))
    if not (click := asked.get(key)):
        return
    if time.monotonic() - click.made > CLICK_SECONDS:
        del asked[key]
        return
    if not (click.file or click.refusal):
        with st.spinner("Writing the file…"):
            try:
                data = write()
            except InputError as error:
                click.refusal = str(error)
            else:
                content = b64encode(data.encode() if isinstance(data, str) else data).decode()
                click.file = {"id": uuid4().hex, "name": name, "content": content}
    if not click.file:
        st.error(literal(click.refusal))
        return
    with st.container(key=f"unseen-{click.file['id']}"):
        _hand_over(key)


@st.fragment
def _hand_over(key: str) -> None:
    """A fragment, so that the browser's answer does not run the whole page again."""
    asked = st.session_state.get(_ASKED, {})
    if (click := asked.get(key)) and (file := click.file):

        def forget() -> None:
            if asked.get(key) is click:
                del asked[key]

        send = st.components.v2.component("download", js=SCRIPT)
        send(key=f"file-{file['id']}", data=file, on_saved_change=forget)


def file_name(subject: Case | Sheet, masked: bool) -> str:
    """No two people's reports have the same name, even with their own names hidden."""
    name = "post" if isinstance(subject, Sheet) else "person" if masked else subject.history.person
    return "-".join(["phraselens", *re.findall(r"[^\W_]+", name[:40]), subject.id[:6]])
