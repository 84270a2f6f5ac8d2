"""A download outlasts Streamlit's sweeps, and then leaves the server's memory."""

from types import SimpleNamespace
from unittest.mock import Mock

from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from pages.widgets.shared import served


def test_a_file_is_held_until_its_time_is_up(monkeypatch):
    storage, timer = MemoryMediaFileStorage("/media"), Mock()
    files = MediaFileManager(storage)
    server = SimpleNamespace(media_file_mgr=files)
    monkeypatch.setattr(served.runtime, "get_instance", lambda: server)
    monkeypatch.setattr(served, "Timer", timer)

    def held():
        return sum(len(file.content) for file in storage._files_by_id.values())

    data = served.served(lambda: "café", "note.txt", "text/plain")()
    for _ in range(3):
        files.remove_orphaned_files()
    assert (data, held()) == ("café".encode(), 5)
    _, release, arguments = timer.call_args.args
    release(*arguments)
    assert held() == 0
