"""The names that the pages use and Streamlit does not promise to keep."""

import inspect

from streamlit import net_util
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.pages_manager import PagesManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.web.server import server_util


def test_the_address_lookups_that_launch_turns_off_are_still_the_ones_used():
    for lookup in ("get_external_ip", "get_internal_ip"):
        assert callable(getattr(net_util, lookup))
        assert f"net_util.{lookup}" in inspect.getsource(server_util)


def test_the_flag_for_a_menu_of_file_names_still_decides(monkeypatch):
    for value in (True, False):
        monkeypatch.setattr(PagesManager, "uses_pages_directory", value)
        assert PagesManager("app.py").is_pages_directory_enabled is value


def test_clear_can_still_reach_the_uploads():
    assert {"uploaded_file_mgr", "session_id"} <= ScriptRunContext.__annotations__.keys()
    assert callable(MemoryUploadedFileManager.remove_session_files)
