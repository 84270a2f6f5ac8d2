"""Dask clusters of our own, on loopback, that cannot do the work."""

import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from core.batch import cluster
from tests.browser.server import free_port
from tests.samples import RENT, write_table

pytest.importorskip("distributed", reason="needs the dask extra")

SCHEDULER = """
import asyncio, sys
from distributed import Scheduler
sys.modules.update(dict.fromkeys(sys.argv[2:]))
async def serve():
    port = int(sys.argv[1])
    async with Scheduler(host="127.0.0.1", port=port, dashboard_address="127.0.0.1:0") as it:
        print(flush=True)
        await it.finished()
asyncio.run(serve())
"""


@contextmanager
def scheduler(*missing_modules):
    port = free_port()
    command = [sys.executable, "-c", SCHEDULER, str(port), *missing_modules]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            process.stdout.readline()
            yield process, f"tcp://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture
def run_on(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "POLL_SECONDS", 0.1)
    table = write_table(tmp_path / "in.csv", [(RENT,)], ["text"])
    flags = ("--out", tmp_path / "out.csv", "--model", "mnb", "--scheduler")
    return lambda address: cli("batch", "explain", table, *flags, address)


def test_a_scheduler_without_the_package_is_named(run_on):
    with scheduler("phraselens") as (_, address):
        status, _, err = run_on(address)
    assert (status, "The Dask scheduler cannot load PhraseLens" in err) == (2, True)


def test_no_worker_is_said_and_ends_the_run_as_does_a_dead_scheduler(run_on, monkeypatch):
    with scheduler() as (process, address):
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "PATIENCE_SECONDS", 0.2)
            status, _, err = run_on(address)
        assert (status, "no worker. Waiting" in err, "Start some" in err) == (2, True, True)
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
        threading.Timer(1, process.kill).start()
        status, _, err = run_on(address)
        assert (status, "Start some" in err, err.count("phraselens: ")) == (2, False, 1)
