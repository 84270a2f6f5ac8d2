import random
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from core.caseload import database
from core.caseload.database import Database, caseload_path
from core.caseload.passphrase import SCRYPT
from core.caseload.store import Caseload, restore
from core.caseload.workspace import DeletedError, Workspace
from core.errors import InputError
from core.reports.review.note import note_of
from core.review.work import Item
from tests.caseload.test_saved import worked
from tests.review.fake import Pipeline, of_case, person

STORED = Path(__file__).parents[1] / "fixtures/caseload-v1/own.caseload"
PHRASE = "quiet harbour lantern"
REAL_COST = dict(SCRYPT)
POSTS = ("05-02", "I cut."), ("06-03", "I starve and I hide it from all of them at home.")


@pytest.fixture(autouse=True)
def _quick_keys(monkeypatch):
    monkeypatch.setitem(SCRYPT, "n", 2)


@pytest.fixture
def path(tmp_path):
    return Database.create(tmp_path / "data" / "own.caseload", PHRASE).path


def tab(path):
    return Workspace(store=Caseload.unlock(path, PHRASE))


def keep(path, case):
    space = tab(path)
    space.add(case)
    space.save()
    return case


@pytest.fixture
def ana(path):
    return keep(path, person(*POSTS))


@pytest.fixture
def tabs(path, ana):
    """Two tabs with Ana open, and a function that saves both and gives what is then stored."""
    first, second = tab(path), tab(path)

    def settle():
        for space in (first, second, first):
            space.save()
        stored = tab(path).open(ana.id)
        assert first.open(ana.id) == stored
        assert second.open(ana.id) == stored
        return stored

    return first.open(ana.id), second.open(ana.id), settle


def test_all_of_a_person_comes_back_and_nothing_is_read_again(path):
    case = worked()
    of_case(case)
    keep(path, case)
    space, models = tab(path), Pipeline()
    assert space.people() == {case.id: case.summary()}
    assert space.open(case.id) == case
    assert space.open(case.id).records == case.records
    of_case(space.open(case.id), models)
    assert models.asked == []


def test_version_1_opens_whole(tmp_path, monkeypatch):
    monkeypatch.setitem(SCRYPT, "n", REAL_COST["n"])
    space, made = tab(Path(shutil.copy(STORED, tmp_path))), worked()
    ((name, summary),) = space.people().items()
    case = space.open(name)
    assert (summary.name, summary.last_appointment) == ("Ana", date(2025, 6, 1))
    assert case == replace(made, id=name, appointments=case.appointments, additions=case.additions)
    assert [item.text for item in case.closed[0].note.items] == ["I cut."]
    assert [addition.source for addition in case.additions.values()] == ["ana.csv", "x.zip"]


def test_a_newer_format_is_refused(path):
    with Database.unlock(path, PHRASE).transaction(write=True) as connection:
        connection.execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="newer PhraseLens"):
        tab(path)


def test_nothing_on_disk_is_readable(path):
    case = person("zebra4417", name="Zebedee")
    of_case(case)
    keep(path, case)
    assert list(path.parent.iterdir()) == [path]
    for plain in (b"zebra", b"Zebedee", case.id.encode(), b"SQLite", b"people"):
        assert plain not in path.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_only_its_owner_can_open_the_file(path):
    assert path.stat().st_mode & 0o077 == 0


def test_each_account_has_its_own_file_that_does_not_name_it():
    paths = [caseload_path(account) for account in (None, "own", "kim@example.org", "../lee")]
    assert len(set(paths)) == 4
    assert len({path.parent for path in paths}) == 1
    assert "kim" not in paths[2].name


def test_a_caseload_needs_a_good_passphrase_and_never_replaces_another(path, ana, tmp_path):
    with pytest.raises(InputError, match="too easy"):
        Database.create(tmp_path / "other.caseload", "password1")
    with pytest.raises(InputError, match="already"):
        Database.create(path, "another long passphrase")
    assert ana.id in tab(path).people()


def test_a_wrong_passphrase_changes_nothing(path, ana):
    before = path.read_bytes()
    with pytest.raises(InputError, match="passphrase is wrong"):
        Caseload.unlock(path, "quiet harbor lantern")
    assert path.read_bytes() == before


def test_any_damage_is_named_or_harmless_and_changes_nothing(path):
    case = worked()
    of_case(case)
    keep(path, case)
    whole, refusals = path.read_bytes(), 0
    places = range(100, len(whole), database.PAGE_BYTES)
    flipped = (whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places)
    for damaged in (*flipped, b"", whole[:100], whole[:5000], whole[:-4096]):
        path.write_bytes(damaged)
        try:
            outcome = tab(path).open(case.id)
        except InputError as error:
            outcome, refusals = str(error), refusals + 1
        assert outcome == case or "damaged" in outcome
        assert path.read_bytes() == damaged
    assert refusals > 6


@contextmanager
def full_disk(path):
    resource = pytest.importorskip("resource", reason="needs POSIX limits")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_on_a_full_disk_it_locks_and_only_its_own_passphrase_shows_the_changes(path, ana, tmp_path):
    space = tab(path)
    space.open(ana.id).notes = "Ask about sleep. " * 20_000
    with full_disk(path):
        space.lock()
    assert space.people() == {}
    assert space.has_work
    space.attach(Caseload(Database.create(tmp_path / "new.caseload", "someone else's words")))
    assert space.people() == {}
    space.lock()
    space.attach(Caseload.unlock(path, PHRASE))
    assert not space.has_work
    assert tab(path).open(ana.id).notes.startswith("Ask about sleep")


def test_a_full_disk_loses_nothing(path, ana):
    space = tab(path)
    space.open(ana.id).notes = "Ask about sleep. " * 20_000
    with full_disk(path), pytest.raises(InputError, match="disk is full"):
        space.save()
    assert space.has_work
    assert tab(path).open(ana.id) == ana
    space.save()
    assert not space.has_work
    assert tab(path).open(ana.id).notes.startswith("Ask about sleep")


WRITER = """
import itertools, pathlib, sys
from core.caseload import passphrase, store
passphrase.SCRYPT["n"] = 2
caseload = store.Caseload.unlock(pathlib.Path(sys.argv[1]), sys.argv[2])
case = caseload.load(sys.argv[3])
for number in itertools.count():
    case.notes = f"{number} " * 100_000
    caseload.save(case, case.summary())
    print(number, flush=True)
"""


def test_a_kill_in_the_middle_of_a_save_keeps_the_last_whole_one(path, ana):
    command = [sys.executable, "-c", WRITER, path, PHRASE, ana.id]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as writer:
        saved = [writer.stdout.readline() for _ in range(3)]
        while writer.poll() is None and not Path(f"{path}-journal").exists():
            pass
        writer.kill()
        saved += writer.stdout.readlines()
    (number,) = set(tab(path).open(ana.id).notes.split())
    assert int(number) >= int(saved[-1])


def test_an_unchanged_person_is_not_written(path, ana):
    space = tab(path)
    space.open(ana.id)
    space.save()
    before = path.read_bytes()
    space.save()
    assert path.read_bytes() == before


def test_two_tabs_keep_both_notes_and_both_marks(tabs):
    one, other, settle = tabs
    one.notes, other.notes = "Meals\nAsk about sleep", "Meals\nRing her GP"
    one.on(one.ids[0]).item = Item(["I cut."], asked="When?")
    other.on(other.ids[0]).read = True
    other.on(other.ids[1]).left_out = True
    stored = settle()
    assert stored.notes == "Meals\nAsk about sleep\nRing her GP"
    assert stored.work[stored.ids[0]].item == Item(["I cut."], asked="When?")
    assert stored.work[stored.ids[0]].read
    assert stored.work[stored.ids[1]].left_out


def test_a_box_on_the_page_still_points_at_the_merged_work(tabs):
    one, other, settle = tabs
    item = one.on(one.ids[0]).item = Item()
    settle()
    other.on(other.ids[0]).item.said = "In May"
    settle()
    item.action = "Plan made"
    assert settle().work[one.ids[0]].item == Item(said="In May", action="Plan made")


def test_a_removal_in_one_tab_holds_in_the_other(tabs):
    one, other, settle = tabs
    one.on(one.ids[0]).item = Item()
    settle()
    one.on(one.ids[0]).item, other.notes = None, "Ring her GP"
    assert settle().items() == []


def test_two_tabs_add_posts_and_rename(tabs):
    one, other, settle = tabs
    one.join(person(("07-01", "Tea.")))
    other.join(person(("06-20", "A walk.")))
    other.history = replace(other.history, person="Anna")
    stored = settle()
    assert [post.text for post in stored.history.posts[2:]] == ["A walk.", "Tea."]
    assert stored.name == "Anna"


def test_work_follows_a_post_that_the_other_tab_updated(tabs):
    one, other, settle = tabs
    one.join(person(POSTS[0], ("06-03", f"{POSTS[1][1]} Still.")))
    other.on(other.ids[1]).item = Item(asked="Since when?")
    stored = settle()
    assert len(stored.ids) == 2
    assert stored.items() == [(1, Item(asked="Since when?"))]


def test_closing_an_appointment_keeps_what_the_other_tab_wrote_meanwhile(tabs):
    one, other, settle = tabs
    one.notes = "Discussed"
    settle()
    one.close(note_of(of_case(one), one.draft(), date(2025, 6, 5)))
    other.notes += ", and ring her GP"
    stored = settle()
    assert stored.closed[0].note.comments == "Discussed"
    assert "ring her GP" in stored.notes


def test_a_deleted_person_leaves_the_file_and_no_other_tab_writes_them_back(path):
    empty, words = path.stat().st_size, random.Random(0).randbytes(100_000).hex()
    case = person(words)
    of_case(case)
    keep(path, case)
    other = tab(path)
    other.open(case.id).notes = "Late"
    tab(path).discard(case.id)
    with pytest.raises(DeletedError):
        other.save()
    assert other.people() == {}
    assert path.stat().st_size == empty


def test_the_findings_of_posts_that_were_taken_back_go_too(path, ana):
    space = tab(path)
    case = space.add(person(("07-01", "Someone else will die.")), to=ana.id)
    of_case(case)
    space.save()
    case.take_back([*case.additions][-1])
    space.save()
    with space.store.database.transaction() as connection:
        assert connection.execute("SELECT count(*) FROM records").fetchone() == (2,)


def test_a_backup_restores_everyone_and_the_old_file_is_set_aside(path, ana):
    backup = tab(path).store.database.backup()
    assert b"Ana" not in backup
    path.write_bytes(b"damaged")
    assert restore(path, backup, PHRASE).load(ana.id) == ana
    assert [file.read_bytes() for file in path.parent.iterdir() if file != path] == [b"damaged"]


@pytest.mark.parametrize(
    ("spoil", "passphrase", "cause"),
    [
        (bytes, "wrong", "passphrase is wrong"),
        (lambda data: data[: len(data) // 2], PHRASE, "not a whole backup"),
        (lambda data: b"date,text\n", PHRASE, "not a whole backup"),
    ],
)
def test_a_bad_backup_replaces_nothing(path, ana, spoil, passphrase, cause):
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        restore(path, spoil(tab(path).store.database.backup()), passphrase)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [before]


def test_taking_in_a_backup_changes_nobody_who_is_there(path, ana):
    ben, _ = (keep(path, person("Tea.", name=name)) for name in ("Ben", "Cy"))
    space = tab(path)
    backup = space.store.database.backup()
    space.open(ana.id).notes = "Newer"
    space.save()
    space.discard(ben.id)
    assert space.store.take_in(backup, PHRASE) == 2
    names = [summary.name for summary in space.people().values()]
    assert names == ["Ana", "Ana (from the backup)", "Ben", "Cy"]
    assert tab(path).open(ana.id).notes == "Newer"
