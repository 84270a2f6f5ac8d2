import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import core.api  # noqa: F401 (as for any program, it lets results draw themselves)

os.environ["HF_HUB_OFFLINE"] = "1"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the data in ../shared")
    return folder


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command line in this process: cli("explain", stdin=b"...") -> status, out, err."""
    import io

    from core.cli.main import main

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
