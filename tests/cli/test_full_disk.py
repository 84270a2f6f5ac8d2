"""A limit on the size of files stands in for a full disk: writes fail in the same places."""

import errno
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from core.classifiers.load import load_model
from core.errors import InputError, writing
from core.registry.folders import scratch_beside
from tests.samples import RENT, labelled_rows, tiny_encoder, write_table

resource = pytest.importorskip("resource", reason="needs a limit on the size of files")


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # it would be cut short
    return write_table(tmp_path / "posts.csv", labelled_rows(40))


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def names(result, target):
    status, _, err = result
    return status == 2 and f"no room to write {target}" in err.splitlines()[-1]


def test_a_count_model_is_named_and_leaves_nothing(cli, table, tmp_path):
    with room_for(400):
        result = cli("train", "mnb", table, "--out", tmp_path / "mine")
    assert names(result, tmp_path / "mine")
    assert list(tmp_path.iterdir()) == [table]


def test_a_checkpoint_is_named_and_the_same_command_then_finishes(cli, table, tmp_path):
    flags = ("--encoder", tiny_encoder(tmp_path / "tiny"), "--out", tmp_path / "mine")
    with room_for(40_000):
        result = cli("train", "transformer", table, *flags)
    assert names(result, tmp_path / "mine.checkpoint")
    assert not list(tmp_path.glob("mine*"))
    assert cli("train", "transformer", table, *flags)[0] == 0
    assert load_model(tmp_path / "mine").knows("rent")


def test_evidence_is_named_and_the_earlier_result_stays(cli, table, tmp_path):
    assert cli("train", "mnb", table, "--out", tmp_path / "mine")[0] == 0
    command = ("evaluate", "classifier", table, "--model", tmp_path / "mine", "--store")
    assert cli(*command)[0] == 0
    (stored,) = (tmp_path / "mine/evidence").iterdir()
    before = stored.read_bytes()
    with room_for(400):
        result = cli(*command)
    assert names(result, stored)
    assert (stored.read_bytes(), list(stored.parent.iterdir())) == (before, [stored])


def test_a_batchs_output_is_named_and_resumes(cli, table, tmp_path):
    out = tmp_path / "out.jsonl"
    command = ("batch", "explain", table, "--model", "mnb", "--out", out)
    with room_for(4_000):
        result = cli(*command)
    assert names(result, out)
    assert (cli(*command)[0], len(out.read_bytes().splitlines())) == (0, 40)


@pytest.mark.processes
@pytest.mark.parametrize("flags", [("signs",), ("explain", "--model", "mnb", "--no-signs")])
def test_a_full_temporary_folder_is_named_and_spoils_no_row(cli, tmp_path, flags):
    rows = [("Hoy fuimos al parque con los niños y comimos helado.",)]
    table, out = write_table(tmp_path / "in.csv", rows, ("text",)), tmp_path / "out.csv"
    with room_for(1_000_000):
        result = cli("batch", flags[0], table, "--out", out, "--workers", 1, *flags[1:])
    assert names(result, "the language model in the temporary folder")
    assert len(out.read_bytes().splitlines()) == 1


def test_redirected_output_is_named_once(cli, table, tmp_path, monkeypatch):
    (tmp_path / "post.txt").write_text(RENT)
    with (tmp_path / "out.json").open("w") as out, monkeypatch.context() as patch, room_for(400):
        patch.setattr(sys, "stdout", out)
        result = cli("explain", tmp_path / "post.txt", "--model", "mnb", "--json")
        out.flush()  # as Python does on leaving
    assert names(result, "the output")


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSPC, "No space left on device"),
        Exception("I/O error: No space left on device (os error 28)"),
        shutil.Error([("a", "b", "[Errno 28] No space left on device")]),
    ],
)
def test_each_librarys_way_to_say_it_is_known(error):
    with pytest.raises(InputError, match="write here: no space left"), writing("here"):
        raise error


def test_another_fault_is_not_called_a_full_disk():
    with pytest.raises(PermissionError), writing("here"):
        raise PermissionError(errno.EACCES, "Permission denied")


KILLED = """
import os, pathlib, sys
from phraselens.core.registry.folders import scratch_beside
with scratch_beside(pathlib.Path(sys.argv[1])) as scratch:
    (scratch / "weights").write_text("large")
    os._exit(9)
"""


def test_what_a_killed_run_left_goes_with_the_next_write(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "mine"], check=False)
    assert len(list(tmp_path.rglob("weights"))) == 1
    with scratch_beside(tmp_path / "other"):
        pass
    assert not list(tmp_path.iterdir())


KILLED_IN_THE_TRIAL = """
import os, pathlib, sys
from phraselens.core.training import pretrained
pretrained.Encoder = lambda *_, **__: os._exit(9)
pretrained.check_encoder(sys.argv[1], pathlib.Path(sys.argv[2]))
"""


def test_an_encoders_trial_copy_is_cleared_after_a_kill(tmp_path):
    work, encoder = tmp_path / "work", tiny_encoder(tmp_path / "tiny")
    subprocess.run([sys.executable, "-c", KILLED_IN_THE_TRIAL, encoder, work / "mine"], check=False)
    assert list(work.rglob("*.safetensors"))
    with scratch_beside(work / "mine"):
        pass
    assert not list(work.iterdir())


def test_a_running_commands_scratch_folder_is_left_alone(tmp_path):
    with scratch_beside(tmp_path / "mine") as first, scratch_beside(tmp_path / "other"):
        assert first.is_dir()
