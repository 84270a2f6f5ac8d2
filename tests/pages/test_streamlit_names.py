"""The names that the pages use and Streamlit does not promise to keep."""

import inspect
import re
from pathlib import Path

import streamlit
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.testing.v1 import AppTest
from streamlit.web.server import server_util
from streamlit.web.server.starlette import starlette_auth_routes

from pages.widgets.shared import sign_in_routes

ROOT = Path(__file__).parents[2]


def test_the_address_lookups_that_the_server_turns_off_are_still_the_ones_used():
    for lookup in ("get_external_ip", "get_internal_ip"):
        assert callable(getattr(net_util, lookup))
        assert f"net_util.{lookup}" in inspect.getsource(server_util)


def test_a_closed_tabs_session_can_still_be_found_and_closed():
    assert callable(Runtime.is_active_session)
    assert callable(Runtime.close_session)


def test_clear_can_still_reach_the_uploads():
    assert {"uploaded_file_mgr", "session_id"} <= ScriptRunContext.__annotations__.keys()
    assert callable(MemoryUploadedFileManager.remove_session_files)
    assert callable(MemoryUploadedFileManager.remove_file)


def test_after_clear_no_old_widget_runs_its_callback():
    def script():
        import streamlit as st

        from pages.widgets.shared.session import clear

        st.text_input("Note", key="note", on_change=lambda: st.error("Called"))
        clear()

    app = AppTest.from_function(script, default_timeout=60).run()
    assert not app.text_input[0].set_value("Late").run().error
    assert not app.exception


def test_the_sign_in_routes_and_cookie_keep_their_names():
    paths = {route.path for route in starlette_auth_routes.create_auth_routes("")}
    assert {sign_in_routes.LOGIN, sign_in_routes.CALLBACK} <= paths
    assert starlette_auth_routes.USER_COOKIE_NAME == sign_in_routes.USER_COOKIE


def test_every_part_of_the_front_end_that_the_pages_style_is_still_there():
    ours = [path for path in (ROOT / "pages").rglob("*") if path.suffix in (".py", ".js", ".css")]
    text = "".join(path.read_text(encoding="utf-8") for path in ours)
    names = {*re.findall(r'data-testid="(\w+)"', text)}
    assert names
    scripts = Path(streamlit.__file__).parent.glob("static/static/js/*.js")
    theirs = "".join(path.read_text(encoding="utf-8") for path in scripts)
    assert names - {*re.findall(r"[`'\"](st[A-Z]\w+)[`'\"]", theirs)} == set()
    assert "st-key-" in theirs
    assert "data-test-connection-state" in theirs
