"""Keep a file that was written for a download until the browser has had time to fetch it."""

from collections.abc import Callable
from threading import Timer
from uuid import uuid4

from streamlit import runtime
from streamlit.runtime.media_file_manager import MediaFileManager

HOLD_SECONDS = 30


def served(write: Callable[[], str | bytes], name: str, mime: str) -> Callable[[], bytes]:
    """The data of a download button that has this file name and type.

    Streamlit deletes such a file once any two runs have ended, and a progress bar ends two a
    second. It spares one that is registered, and knows the same file by its bytes, name and type.
    """

    def write_and_hold() -> bytes:
        written, files, place = write(), runtime.get_instance().media_file_mgr, uuid4().hex
        data = written.encode() if isinstance(written, str) else written
        files.add(data, mime, place, name, is_for_static_download=True)
        timer = Timer(HOLD_SECONDS, _release, (files, place))
        timer.daemon = True
        timer.start()
        return data

    return write_and_hold


def _release(files: MediaFileManager, place: str) -> None:
    files.add(b"", "text/plain", place)
    files.remove_orphaned_files()  # marks it
    files.remove_orphaned_files()  # deletes it
