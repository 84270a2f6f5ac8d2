"""A redraw that the visitor did not ask for takes away no click and no message."""

import ast

from streamlit.testing.v1 import AppTest

from core.caseload.database import Database, caseload_path
from core.caseload.passphrase import SCRYPT
from core.text.limits import EXPLAINED_CHARACTERS
from tests.pages.steps import APP, named, paste, press


def test_a_click_outlives_a_run_that_is_cut_short_and_counts_once():
    def script():
        import streamlit as st

        from pages.widgets.shared.controls import pressed

        if st.session_state.pop("cut", False):
            st.stop()
        if pressed("Close it", "close"):
            st.success("Closed")

    app = AppTest.from_function(script, default_timeout=60).run()
    app.session_state["cut"] = True
    assert not app.button[0].click().run().success
    assert app.run().success
    assert not app.run().success


def test_no_page_acts_on_a_click_that_only_one_run_would_see():
    def results_used(path):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        ignored = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        calls = {node for node in ast.walk(tree) if isinstance(node, ast.Call)} - ignored
        return {getattr(call.func, "attr", "") for call in calls} & {"button", "form_submit_button"}

    assert [path.name for path in APP.with_name("pages").rglob("*.py") if results_used(path)] == []


def test_a_wrong_passphrase_is_said_until_the_next_try(monkeypatch, tmp_path):
    monkeypatch.setenv("PHRASELENS_DATA", str(tmp_path))
    monkeypatch.setitem(SCRYPT, "n", 2)
    Database.create(caseload_path(None), "quiet harbour lantern")
    app = AppTest.from_file(str(APP), default_timeout=60).switch_page("pages/people.py").run()
    named(app.text_input, "Passphrase").set_value("not the passphrase")
    assert "passphrase is wrong" in press(app, "Unlock").run().error[0].value
    named(app.text_input, "Passphrase").set_value("quiet harbour lantern")
    assert not press(app, "Unlock").error


def test_a_refused_post_is_said_until_the_next_try():
    app = AppTest.from_file(str(APP), default_timeout=60).run()
    assert paste(app, "word " * EXPLAINED_CHARACTERS).run().error
    assert not press(app, "Rent").error


def test_a_refused_download_is_still_said_after_a_redraw():
    def script():
        from core.errors import InputError
        from pages.widgets.shared.downloads import download

        def write():
            raise InputError("The disk is full")

        download("Back up", "backup", write)

    app = AppTest.from_function(script, default_timeout=60).run()
    assert press(app, "Back up").run().error[0].value == "The disk is full"
