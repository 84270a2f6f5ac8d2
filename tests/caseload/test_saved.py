import json
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from core.caseload import saved
from core.caseload.case import Case
from core.caseload.workspace import together
from core.errors import InputError
from core.histories.history import History, Post, Skipped, Unread
from core.histories.read import read_histories
from core.reports.review.note import note_of
from core.review.dates import Dates
from core.review.work import Correction, Item, Work
from tests.review.fake import of_case, person

FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED = FIXTURES / "review-v1"
PHRASE = "café au lait"
OPEN = (STORED / "open.phraselens").read_text()


def worked():
    """A case with something in every field."""
    case = person(("05-02", "I cut."), ("06-03", "I starve."), "An undated walk")
    case.on(case.ids[0]).item = Item(["I cut."], "Meant it", "When?", "May", "Plan made")
    case.close(note_of(of_case(case), case.draft(), date(2025, 6, 1)))
    sydney = Post("Morning", datetime(2025, 6, 3, 23, tzinfo=UTC), "1", timedelta(hours=10))
    left = (Skipped("empty", "line 2"),), None, (Unread("Private messages", "inbox"),)
    case.join(Case.of(History("export", (sydney,), *left), "x.zip"))
    case.notes, case.author, case.consent, case.watch = "Meals", "Dr Okafor", "Posts", "barcode"
    case.consent_day = date(2025, 5, 1)
    case.work[case.ids[1]] = Work(Item(), left_out=True, wordings=["I starve"])
    case.on(case.ids[1]).correct(Correction("I starve.", "restriction", "suicide", "past", "plan"))
    return case


@pytest.mark.parametrize("name", ["open", "locked"])
def test_version_1_opens_whole(name):
    data = (STORED / f"{name}.phraselens").read_bytes()
    assert saved.is_saved_review("renamed.json", data)
    case = saved.reopen(data, "cafe\u0301 au lait")
    correction = Correction("I starve.", "restriction", "purging", "past")
    assert {case.history.posts[place].text: work for place, work in case.worked_on()} == {
        "Tea. I cut again, @ana_b.": Work(Item(["I cut again, @ana_b."])),
        "I starve.": Work(Item(["I starve."]), {correction.key: correction}, read=True),
        "An undated walk": Work(read=True, left_out=True),
        "Since deleted": Work(Item()),
    }
    assert len(case.ids) == 5
    assert case.notes == "Ask about meals\n— and sleep"
    assert case.dates == Dates(date(2025, 6, 1))
    assert [addition.source for addition in case.additions.values()] == ["ana.csv"]


def test_version_2_opens_whole():
    case, made = saved.reopen((FIXTURES / "review-v2.phraselens").read_bytes(), PHRASE), worked()
    own = {name: getattr(made, name) for name in ("id", "appointments", "additions")}
    assert replace(case, **own) == made
    assert case.closed[0].note.items[0].details["Action"] == "Plan made"
    assert [len(addition.posts) for addition in case.additions.values()] == [3, 1]


def test_plain_data_gives_the_same_case_back():
    back = saved.from_data(json.loads(json.dumps(saved.as_data(case := worked()))))
    assert back == case
    assert [post.day for post in back.history.posts] == [post.day for post in case.history.posts]
    assert back.history.unread == case.history.unread


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_however_an_editor_stored_it(encoding):
    data = OPEN.replace("\n", "\r\n").encode(encoding)
    assert saved.is_saved_review("a.txt", data)
    assert saved.reopen(data).work == saved.reopen(OPEN.encode()).work


def test_a_saved_review_hides_everything_and_needs_its_passphrase():
    text = saved.save(worked(), PHRASE)
    assert set(json.loads(text)) == {"format", "version", "cipher", "salt", "token"}
    assert "starve" not in text
    for typed, message in (("", "needs its passphrase"), ("tea", "is wrong")):
        with pytest.raises(saved.PassphraseError, match=message):
            saved.reopen(text.encode(), typed)


@pytest.mark.parametrize("trivial", ["", "   ", "a", "1234567890", "Password1!", "passphrase123"])
def test_a_trivial_passphrase_is_refused(trivial):
    with pytest.raises(InputError, match="too easy"):
        saved.save(Case(History("Ana", ())), trivial)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "newer"),
        ('"version": 1', '"version": 2', "damaged"),
        ('"version": 1', '"version": "1"', "damaged"),
        ("phraselens-review", "other", "not a saved review"),
        ('"Relevant"', '"I starve"', "damaged"),
        ("2025-06-03T12:00:00Z", "0001-01-01T00:00:00+09:00", "damaged"),
        ("}", "", "damaged"),
    ],
)
def test_a_bad_file_gets_a_message_that_quotes_no_post(old, new, message):
    with pytest.raises(InputError, match=message) as refused:
        saved.reopen(OPEN.replace(old, new).encode())
    assert "starve" not in str(refused.value)


def test_a_reddit_export_reopened_with_a_later_one_has_its_edited_post_once(shared):
    june, august = (
        Case.of(read_histories(shared / f"cases/faults/reddit-{month}.zip")[0], month)
        for month in ("june", "august")
    )
    sentence = "I have been thinking about ending my life."
    place = next(n for n, post in enumerate(june.history.posts) if sentence in post.text)
    june.on(june.ids[place]).correct(Correction(sentence, "suicide", "suicide", "past"))
    (case,) = together([saved.from_data(saved.as_data(june))], [august])
    (edited,) = [post for post in of_case(case).posts if sentence in post.text]
    assert len(case.ids) == 6
    assert "EDIT" in edited.text
    assert [sign.status for sign in edited.signs] == ["past"]
