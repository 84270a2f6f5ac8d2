"""Races between a text box and the script that watches it, which buttons stand in for here."""

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from pages.widgets.shared import typed as boxes
from pages.widgets.shared.typed import KEEPER
from tests.pages.steps import named, press


def page():
    import streamlit as st

    from pages.widgets.shared.session import workspace
    from pages.widgets.shared.typed import keep_typing, text_box

    state = st.session_state
    if "stored" not in state:
        state.stored, workspace().store = [""], "An unlocked caseload"
    keep_typing(state.get("page", "History"))
    if state.pop("cut", False):
        st.stop()
    if workspace().store:
        state.box = text_box("Your notes", "notes", state.stored[-1], state.stored.append)


@pytest.fixture
def app(monkeypatch):
    def watcher(*, on_typed_change, on_idle_change, **_):
        st.button("Nobody is there", on_click=on_idle_change)
        st.button("Send", on_click=on_typed_change)

    monkeypatch.setattr(st.components.v2, "component", lambda *_, **__: watcher)
    return AppTest.from_function(page, default_timeout=60).run()


def send(app, text, *, draft):
    typed = {"key": app.session_state["box"], "text": text, "draft": draft, "receipt": None}
    app.session_state[KEEPER] = {"typed": typed}
    press(app, "Send")


def run_cut_short(app, page="History"):
    app.session_state["page"], app.session_state["cut"] = page, True
    assert not app.run().text_area


def test_an_idle_lock_that_takes_the_focus_from_a_note_keeps_it_and_does_not_fail(app):
    send(app, "Ask about March", draft=True)
    app.text_area[0].set_value("Ask about March")  # a box reports its text as it loses the focus
    named(app.button, "Nobody is there").click().run()
    assert not app.exception
    assert not app.text_area
    assert app.session_state["stored"][-1] == "Ask about March"


def test_text_that_arrives_before_its_page_has_drawn_the_box_again_is_kept(app):
    run_cut_short(app, "Evidence")
    run_cut_short(app, "History")
    send(app, "Ask about March", draft=False)
    assert app.text_area[0].value == "Ask about March"


def test_more_of_a_draft_that_arrives_before_its_box_is_drawn_again_is_kept(app):
    send(app, "Ask", draft=True)
    run_cut_short(app)
    send(app, "Ask about March", draft=False)
    assert app.text_area[0].value == "Ask about March"


def test_a_new_sessions_box_cannot_undo_what_was_typed_while_the_network_was_down(app, monkeypatch):
    send(app, "Half a", draft=True)
    monkeypatch.setattr(boxes, "session_id", lambda: "after the cut")
    app.run().text_area[0].set_value("Half a")  # it reports the text that it was drawn with
    send(app, "Half a thought", draft=False)
    assert app.session_state["stored"][-1] == "Half a thought"
    assert app.text_area[0].value == "Half a thought"


def test_text_from_before_a_network_cut_finds_its_box_after_a_run_was_cut_short(app, monkeypatch):
    send(app, "Half a", draft=True)
    monkeypatch.setattr(boxes, "session_id", lambda: "after the cut")
    app.run().text_area[0].set_value("Half a")
    run_cut_short(app)
    send(app, "Half a thought", draft=False)
    assert app.session_state["stored"][-1] == "Half a thought"
