import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

os.environ["HF_HUB_OFFLINE"] = "1"
if "PYTEST_XDIST_WORKER" in os.environ:  # one core each, which libraries read as they load
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import pytest
from hypothesis import settings

import core.api  # noqa: F401 (as for any program, it lets results draw themselves)

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def _own_main():
    """Streamlit leaves its script as ``__main__``, which a spawned worker would run again."""
    main = sys.modules["__main__"]
    yield
    sys.modules["__main__"] = main


@pytest.fixture(autouse=True, scope="session")
def _no_real_caseload(tmp_path_factory):
    """Every server and page in the tests looks for its caseload elsewhere than a user's."""
    os.environ["PHRASELENS_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the data in ../shared")
    return folder


@pytest.fixture
def cli(capsys, monkeypatch, request):
    """Run the command line in this process: cli("explain", stdin=b"...") -> status, out, err.

    A batch's worker is a thread, whose models are loaded, unless the test is marked ``processes``.
    """
    import io

    from core.batch import workers
    from core.cli.main import main

    @contextmanager
    def a_thread(_):
        with ThreadPoolExecutor(1) as thread:
            yield workers.Workers(thread, 1)

    if not request.node.get_closest_marker("processes"):
        monkeypatch.setattr(workers, "local", a_thread)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing a ranking's charts takes a second, which most tests of its report can do without."""
    monkeypatch.setattr("core.reports.ranking.export.draw", lambda *_, **__: [])
