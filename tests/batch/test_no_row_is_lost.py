"""Whatever else touches the files, a run ends with every row once, or says why not."""

import csv
import io
import json
import os

import pytest

from core.batch import inputs, run
from core.batch.output import ResumableFile
from core.batch.shelf import Shelf
from core.histories.options import ReadOptions
from core.histories.read import read_people
from tests.samples import CALM, RENT, write_table


@pytest.fixture
def explain(cli):
    return lambda path, out, *flags: cli(
        "batch", "explain", path, "--out", out, "--model", "mnb", *flags
    )


def posts(path, count=6, word="Day"):
    return write_table(path, [(f"{word} {n}.\nAgain.\nSo tired.",) for n in range(count)], ["text"])


DAMAGE = {
    "deleted": lambda lines, at: lines[:at] + lines[at + 1 :],
    "zeroed": lambda lines, at: [*lines[:at], bytes(len(lines[at])), *lines[at + 1 :]],
    "doubled": lambda lines, at: lines[: at + 1] + lines[at:],
    "swapped": lambda lines, at: [*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]],
    "edited": lambda lines, at: [*lines[:at], lines[at].swapcase(), *lines[at + 1 :]],
    "added to": lambda lines, at: [*lines, b"my own note\n"],
}


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_output_is_mended_and_kept_aside(explain, tmp_path, name, damage):
    table, out = posts(tmp_path / "in.csv"), tmp_path / name
    explain(table, out)
    whole = out.read_bytes()
    for copy, at in enumerate((0, 2, 3), 1):  # in CSV: the header, and lines within a cell
        damaged = b"".join(DAMAGE[damage](whole.splitlines(keepends=True), at))
        out.write_bytes(damaged)
        status, _, err = explain(table, out)
        assert (status, "changed or damaged" in err, out.read_bytes()) == (0, True, whole)
        assert out.with_stem(f"out.changed-{copy}").read_bytes() == damaged


def test_a_zeroed_ledger_vouches_for_nothing(explain, tmp_path):
    table, out, ledger = posts(tmp_path / "in.csv"), tmp_path / "o.jsonl", tmp_path / "o.jsonl.job"
    explain(table, out)
    whole = out.read_bytes()
    ledger.write_bytes(ledger.read_bytes()[:-39] + bytes(39))
    assert ("Wrote 3 rows" in explain(table, out)[2], out.read_bytes()) == (True, whole)


def meanwhile(monkeypatch, act):
    """Act once, when the output has its first rows."""
    add = ResumableFile.add

    def add_then_act(self, lines):
        add(self, lines)
        if self.end.rows == 16:
            monkeypatch.setattr(ResumableFile, "add", add)
            act()

    monkeypatch.setattr(ResumableFile, "add", add_then_act)


@pytest.mark.parametrize("change", ["shorter", "as long", "deleted", "replaced"])
def test_an_input_changed_midway_is_an_error_and_taints_no_row(
    explain, tmp_path, monkeypatch, change
):
    table, out, whole = posts(tmp_path / "in.csv", 60), tmp_path / "a.csv", tmp_path / "b.csv"
    acts = {
        "shorter": lambda: posts(table, 3),
        "as long": lambda: posts(table, 60, "Bay"),
        "deleted": table.unlink,
        "replaced": lambda: posts(tmp_path / "new.csv", 70).replace(table),
    }
    meanwhile(monkeypatch, acts[change])
    status, _, err = explain(table, out)
    assert (status, "in.csv changed during the run" in err, "Wrote" in err) == (2, True, False)
    assert b"Day 8." not in out.read_bytes()
    posts(table, 60)
    assert (explain(table, out)[0], explain(table, whole)[0]) == (0, 0)
    assert out.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("change", ["deleted", "emptied", "replaced", "overwritten"])
def test_an_output_changed_midway_is_an_error(explain, tmp_path, monkeypatch, change):
    table, out = posts(tmp_path / "in.csv", 30), tmp_path / "out.jsonl"
    acts = {
        "deleted": out.unlink,
        "emptied": lambda: out.write_bytes(b""),
        "replaced": lambda: posts(tmp_path / "new.csv").replace(out),
        "overwritten": lambda: out.write_bytes(out.read_bytes().swapcase()),
    }
    meanwhile(monkeypatch, acts[change])
    status, _, err = explain(table, out)
    assert (status, "out.jsonl was deleted" in err, "Wrote" in err) == (2, True, False)
    assert explain(table, out)[0] == 0
    assert [json.loads(line)["row"] for line in out.read_bytes().splitlines()] == [*range(1, 31)]


def test_only_the_files_that_are_read_identify_a_folder(explain, tmp_path, monkeypatch):
    (folder := tmp_path / "in").mkdir()
    kim, _, out = posts(folder / "kim.csv", 20), posts(folder / "lee.csv"), tmp_path / "out.csv"
    meanwhile(monkeypatch, lambda: ((folder / ".DS_Store").write_text("x"), kim.touch()))
    assert explain(folder, out)[0] == 0
    (folder / "photo.png").write_text("x")
    assert "26 from an earlier run" in explain(folder, out)[2]
    kim.rename(folder / "kit.csv")
    assert "not from this input" in explain(folder, out)[2]


@pytest.mark.parametrize("job", ["explain", "rank"])
@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_odd_names_and_half_an_emoji_give_valid_output(cli, tmp_path, job, name):
    (folder := tmp_path / "in").mkdir()
    for file in (os.fsdecode(b"caf\xe9.json"), "a\nForged.json"):
        try:
            (folder / file).write_text(json.dumps([{"text": f"{RENT} \ud83d"}, {"text": ""}]))
        except OSError:
            pytest.skip("this file system refuses such names")
    flags = ("--model", "mnb") if job == "explain" else ()
    status, _, err = cli("batch", job, folder, "--out", tmp_path / name, *flags)
    written = (tmp_path / name).read_text(encoding="utf-8")
    assert (status, "\nForged" in err, "\\ud" in written) == (0, False, False)
    assert "caf\ufffd" in written or "caf\\ufffd" in written


def test_a_calm_row_has_no_phrases_in_csv(explain, tmp_path):
    explain(write_table(tmp_path / "in.csv", [(RENT,), (CALM,)], ["text"]), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8-sig") as file:
        stressed, calm = csv.DictReader(file)
    cells = [name for name in calm if "dependent_" in name]
    assert (all(map(stressed.get, cells)), any(map(calm.get, cells))) == (True, False)


def test_a_cohort_is_read_once_and_equals_people_read_at_once(tmp_path):
    rows = [(f"p{n * n % 7}", f"post {n % 19}") for n in range(60)]
    table = write_table(tmp_path / "in.csv", rows, ("author", "text"))
    expected = read_people(table)[1:]
    people = inputs.People(table, ReadOptions(), io.BytesIO())
    table.unlink()
    assert list(people.after(1)) == expected


def test_a_cohort_too_large_for_memory_waits_in_a_file_with_no_name(cli, tmp_path, monkeypatch):
    rows = [(f"p{n}", CALM) for n in range(16)]
    table = write_table(tmp_path / "in.csv", rows, ("author", "text"))
    out, names = tmp_path / "new/out.csv", set()
    monkeypatch.setattr(run, "BYTES_IN_MEMORY", 100)
    meanwhile(monkeypatch, lambda: names.update(file.name for file in out.parent.iterdir()))
    assert "Wrote 16 rows" in cli("batch", "rank", table, "--out", out)[2]
    assert names == {"out.csv", "out.csv.job", "out.csv.lock"}


def test_nothing_on_the_shelf_is_readable():
    shelf = Shelf(scratch := io.BytesIO())
    for name in ("tamsin", "lee", "tamsin"):
        shelf.add(name, f"{name}: {RENT}")
    assert shelf["tamsin"] == [f"tamsin: {RENT}"] * 2
    assert not any(word in scratch.getvalue() for word in (b"tamsin", RENT[:12].encode()))


@pytest.mark.parametrize("job", ["explain", "rank"])
def test_a_post_that_is_too_long_is_skipped_and_its_place_is_said(cli, tmp_path, job):
    rows = [("kim", RENT), ("kim", "word " * 100_001), ("lee", CALM)]
    table, out = write_table(tmp_path / "in.csv", rows, ("author", "text")), tmp_path / "out.jsonl"
    flags = ("--model", "mnb") if job == "explain" else ()
    status, _, err = cli("batch", job, table, "--out", out, *flags)
    assert (status, "Skipped 1 longer than 500,000 characters (line 3)." in err) == (0, True)
    records = [json.loads(line) for line in out.read_bytes().splitlines()]
    assert [record["person"] for record in records if "error" not in record] == ["kim", "lee"]


def test_a_cohort_is_not_ranked_as_one_person_while_a_column_may_name_them(cli, tmp_path):
    rows = [("S01", RENT), ("S02", CALM), ("S01", "So tired.")]
    table, out = write_table(tmp_path / "in.csv", rows, ("Study no", "text")), tmp_path / "out.csv"
    status, _, err = cli("batch", "rank", table, "--out", out)
    assert (status, "--person-column" in err, out.exists()) == (2, True, False)
    assert (
        "Wrote 2 rows" in cli("batch", "rank", table, "--out", out, "--person-column=Study no")[2]
    )


def test_an_output_without_its_ledger_is_left_alone(explain, tmp_path):
    table, out = posts(tmp_path / "in.csv"), tmp_path / "out.csv"
    explain(table, out)
    whole = out.read_bytes()
    (tmp_path / "out.csv.job").unlink()
    status, _, err = explain(table, out)
    assert (status, "without out.csv.job" in err, out.read_bytes()) == (2, True, whole)
