import csv
import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from core.histories.history import History
from core.reading.post import explain
from core.reading.rank import rank
from tests.samples import CALM, RENT, write_table

QUICK = ("--model", "mnb", "--workers", 1)


def posts(path, count):
    return write_table(
        path, [(n, f'=Day {n}, "again".\n{RENT}') for n in range(count)], ("id", "text")
    )


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def start(*args):
    command = [sys.executable, "-m", "phraselens", "batch", "explain", *map(str, args)]
    return subprocess.Popen(command, stderr=subprocess.DEVNULL)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def pause_midway(process, out):
    while not (out.exists() and out.stat().st_size):
        assert process.poll() is None
        time.sleep(0.01)
    psutil.Process(process.pid).suspend()


def test_one_line_a_row_in_order_with_bad_rows_recorded(cli, tmp_path):
    rows = [("007", RENT), ("b", "[deleted]"), ("c", "a " * 60_000), ("d", CALM), ("e", RENT)]
    table, out = write_table(tmp_path / "in.csv", rows, ("id", "text")), tmp_path / "out.jsonl"
    status, stdout, err = cli("batch", "explain", table, "--out", out, *QUICK, "--alpha", 1)
    assert (status, stdout, "in place of a result: 2" in err) == (0, "", True)
    first, deleted, too_long, calm, again = lines(out)
    assert (first["row"], first["id"], calm["text"], again["row"]) == (1, "007", CALM, 5)
    assert first["dependent"] == explain(RENT, "mnb", alpha=1).dependent.to_dict()
    assert ("deleted" in deleted["error"], "100,000" in too_long["error"]) == (True, True)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_output_cut_at_any_byte_is_completed(cli, tmp_path, name):
    out = tmp_path / name
    command = ("batch", "explain", posts(tmp_path / "in.csv", 11), "--out", out, *QUICK)
    assert cli(*command)[0] == 0
    whole = out.read_bytes()
    for size in (2, whole.index(b"\n", len(whole) // 2) + 1, whole.rindex(b"My hours"), len(whole)):
        out.write_bytes(whole[:size])
        assert (cli(*command)[0], out.read_bytes() == whole) == (0, True)
    if name == "out.csv":
        with out.open(newline="", encoding="utf-8-sig") as file:
            assert [row["text"][:6] for row in csv.DictReader(file)] == ["'=Day "] * 11


@pytest.mark.processes
def test_a_killed_run_leaves_no_worker_and_resumes(cli, tmp_path):
    table, out, whole = posts(tmp_path / "in.csv", 96), tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    process = start(table, "--out", out, *QUICK)
    pause_midway(process, out)
    assert "Another batch" in cli("batch", "explain", table, "--out", out, *QUICK)[2]
    workers = psutil.Process(process.pid).children()
    process.kill()
    process.wait()
    assert out.read_bytes().count(b"\n") < 96
    patience = time.monotonic() + 60
    while any(map(is_alive, workers)):
        assert time.monotonic() < patience
        time.sleep(0.05)
    assert "from an earlier run" in cli("batch", "explain", table, "--out", out, *QUICK)[2]
    assert cli("batch", "explain", table, "--out", whole, "--model", "mnb", "--workers", 2)[0] == 0
    assert out.read_bytes() == whole.read_bytes()


def test_the_readers_remarks_are_passed_on(cli, tmp_path):
    (table := tmp_path / "in.csv").write_bytes(b"text\nA caf\xe9 post.\n")
    flags = ("--out", tmp_path / "out.jsonl", "--encoding", "utf-8", *QUICK)
    assert "could not be decoded" in cli("batch", "explain", table, *flags)[2]


def test_another_jobs_output_is_never_touched_unasked(cli, tmp_path):
    table, out = posts(tmp_path / "in.csv", 2), tmp_path / "out.jsonl"
    command = ("batch", "explain", table, "--out", out, *QUICK)
    cli(*command)
    before = out.read_bytes()
    assert cli(*command, "--alpha", 1)[0] == 2
    posts(table, 3)
    status, _, err = cli(*command)
    assert (status, "--overwrite" in err, out.read_bytes()) == (2, True, before)
    assert (cli(*command, "--overwrite")[0], len(lines(out))) == (0, 3)
    assert cli("batch", "explain", table, "--out", table, "--overwrite")[0] == 2


@pytest.mark.processes
def test_a_cohort_is_ranked_person_by_person(cli, tmp_path):
    rows = [("kim", RENT), ("lee", "[removed]"), ("sam", CALM), ("kim", CALM), ("[deleted]", RENT)]
    table, out = write_table(tmp_path / "in.csv", rows, ("author", "text")), tmp_path / "out.jsonl"
    status, _, err = cli("batch", "rank", table, "--out", out, "--top", 1, "--workers", 1)
    kim, lee, sam = lines(out)
    assert (status, "1 deleted or missing author (line 6)" in err) == (0, True)
    assert (kim["post_count"], len(kim["posts"]), sam["person"]) == (2, 1, "sam")
    assert kim["score"] == pytest.approx(rank(History.from_texts([RENT, CALM])).score, abs=1e-6)
    assert "no posts" in lee["error"]


def test_a_dask_cluster_that_loses_a_worker_writes_the_same_file(cli, tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    table, out, whole = posts(tmp_path / "in.csv", 96), tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        (_, doomed), (survivor, _) = client.run(os.getpid).items()
        process = start(
            table, "--out", out, "--model", "mnb", "--scheduler", cluster.scheduler_address
        )
        pause_midway(process, out)
        psutil.Process(doomed).kill()
        assert out.read_bytes().count(b"\n") < 96
        psutil.Process(process.pid).resume()
        assert process.wait(120) == 0
        cache = "__import__('sys').modules['phraselens.core.registry.load']._load.cache_info()[:2]"
        uses, loads = client.run(eval, cache, {}, workers=[survivor])[survivor]
    assert (uses > 8, loads) == (True, 2)  # the model and the sign reader, once each
    cli("batch", "explain", table, "--out", whole, *QUICK)
    assert out.read_bytes() == whole.read_bytes()
