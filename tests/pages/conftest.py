import pytest
from streamlit.runtime.pages_manager import PagesManager


@pytest.fixture(autouse=True, scope="module")
def _every_page_runs_through_app_py():
    """As on the server. AppTest would run a file in ``pages/`` by itself, with no menu."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(PagesManager, "is_pages_directory_enabled", False)
        yield
