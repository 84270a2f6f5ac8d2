import json
from datetime import date
from pathlib import Path

import pytest

from core.caseload import saved
from core.caseload.case import Case
from core.caseload.reopening import open_beside
from core.caseload.workspace import Workspace
from core.errors import InputError
from core.reports.review import html, note
from core.reports.review.terminal import reading_text
from core.review.corrections import Correction, SignName
from core.review.dates import Dates
from tests.review.fake import history, of_case
from tests.samples import MARKUP

STORED = Path(__file__).parents[1] / "fixtures" / "review-v1"
PHRASE = "café au lait"
POSTS = (
    ("05-02", "Tea. I cut again, @ana_b."),
    ("06-03", "I starve."),
    ("06-04", "I will die."),
    "An undated walk",
)
SIGN = SignName("I starve.", "restriction")


def worked():
    case = Case(history(*POSTS, ("06-05", "Since deleted")), "files", source="ana.csv")
    case.notes, case.dates = "Ask about meals\n— and sleep", Dates(date(2025, 6, 1))
    case.tick(case.ids[0], ["I cut again, @ana_b."], ticked=True)
    case.tick(case.ids[1], ["I starve."], ticked=True)
    case.correct(case.ids[1], SIGN, Correction("purging", "past"))
    case.mark(case.ids[3], "Not relevant")
    case.mark(case.ids[4], "Relevant")
    case.left_out.add(case.ids[3])
    case.update(history(*POSTS))
    return case


def work_of(case):
    ticks = [case.ticks.get(name) for name in case.ids]
    return case.history, case.review(), ticks, case.corrections_by_place(), case.dates


@pytest.mark.parametrize("name", ["open", "locked"])
def test_version_1_still_opens(name):
    data = (STORED / f"{name}.phraselens").read_bytes()
    assert saved.is_saved_review("renamed.json", data)
    assert work_of(saved.reopen(data, "cafe\u0301 au lait")) == work_of(worked())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_saved_comes_back_however_an_editor_stored_it(encoding):
    data = saved.save(worked()).replace("\n", "\r\n").encode(encoding)
    assert saved.is_saved_review("a.txt", data)
    assert work_of(saved.reopen(data)) == work_of(worked())


def test_a_passphrase_hides_everything_and_is_needed():
    text = saved.save(worked(), PHRASE)
    assert set(json.loads(text)) == {"format", "version", "cipher", "salt", "token"}
    assert "starve" not in text
    for typed, message in (("", "needs its passphrase"), ("tea", "is wrong")):
        with pytest.raises(saved.PassphraseError, match=message):
            saved.reopen(text.encode(), typed)
    assert saved.reopen(text.encode(), PHRASE).notes == worked().notes


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"version": 1', '"version": "1"', "damaged"),
        ("phraselens-review", "other", "not a saved review"),
        ('"Relevant"', '"I starve"', "damaged"),
        ("2025-06-03T12:00:00Z", "0001-01-01T00:00:00+09:00", "damaged"),
        ("}", "", "damaged"),
    ],
)
def test_a_bad_file_gets_a_message_that_quotes_no_post(old, new, message):
    with pytest.raises(InputError, match=message) as refused:
        saved.reopen(saved.save(worked()).replace(old, new).encode())
    assert "starve" not in str(refused.value)


def test_a_newer_export_keeps_the_work_and_the_deleted_posts_and_shows_what_is_new():
    review, workspace = saved.reopen(saved.save(worked()).encode()), Workspace()
    (first,) = open_beside(workspace, "files", [review], [])
    first.notes = "Changed since"
    newer = history(("07-01", "Fresh"), ("06-02", "I starve."), *POSTS[2:], person="export")
    case, ben = open_beside(workspace, "files", [review], [newer, history("Boots", person="Ben")])
    texts = [post.text for post in case.history.posts]
    assert (case, case.notes, ben.has_work) == (first, "Changed since", False)
    assert texts == [POSTS[0][1], "I starve.", "I will die.", "Fresh", "An undated walk"]
    assert (case.new, case.review().marks) == ({3}, {4: "Not relevant"})
    assert (list(case.corrections_by_place()), case.ticked(case.ids[1], "I starve.")) == ([1], True)


def test_a_renamed_export_that_has_grown_a_lot_is_still_the_same_person():
    grown = history(*POSTS, *((f"08-{n}", f"Day {n}") for n in range(10, 32)), person="export_2")
    (case,) = open_beside(Workspace(), "files", [worked()], [grown])
    assert (case.history.person, len(case.new), len(case.ticks)) == ("Ana", 22, 2)


def test_reopening_adds_to_work_that_is_already_there_and_never_to_a_namesakes():
    workspace, review = Workspace(), saved.reopen(saved.save(worked()).encode())
    (case,) = workspace.open_people("files", [history(*POSTS)])
    case.notes = "Typed today"
    case.mark(case.ids[3], "Relevant")
    open_beside(workspace, "files", [review], [case.history])
    assert (case.notes, case.review().marks) == (f"{review.notes}\n\nTyped today", {3: "Relevant"})
    other, ana = open_beside(Workspace(), "files", [review], [history("Boots", "Match day")])
    assert (other.has_work, ana.notes) == (False, review.notes)


def test_the_note_has_the_clinicians_choices_and_no_other_finding():
    case = worked()
    reading = of_case(case)
    text, report = note.as_text(reading, case), note.as_html(reading, case)
    assert text.split("\n\n")[1:5] == [
        "Person: Ana\nSource: ana.csv\nPeriod: since 1 Jun 2025\n"
        "Posts: 3 posts, 3 Jun 2025 to 4 Jun 2025; 1 undated; 1 more outside the dates",
        'Quotations chosen:\n- 2 May 2025, outside the period [Self-harm]: "I cut again, @ana_b."\n'
        '- 3 Jun 2025 [Purging (told as past)]: "I starve."',
        'Posts marked relevant:\n- 5 Jun 2025, no longer among the posts: "Since deleted"',
        f"Clinician's comments:\n{case.notes}",
    ]
    assert "fake abc" in text
    assert "not clinically validated" in text
    assert ("die" in text, "Suicide" in text, "will die" in report) == (False, False, False)
    assert all(part in report for part in ("<svg", "I starve.", "Ask about meals", "ana.csv"))
    for write in (note.as_text, note.as_html):
        assert not [
            s for s in ("ana_b", "Ana", "ana.csv") if s in write(reading, case, masked=True)
        ]


def test_a_post_stays_text_everywhere():
    text = f"I cut <img src=x>\x1b[2J\u202e {MARKUP}"
    case = Case(history(("06-03", text), person="<img>\x1b"), "", notes=text, source="<img>")
    case.tick(case.ids[0], [text], ticked=True)
    reading = of_case(case)
    pages = [
        html.notebook(reading),
        html.post_html(reading.posts[0], ((2, 5),)),
        html.quotations_html(reading.signs[0].quotations),
        note.as_html(reading, case),
    ]
    assert [("<img" in page, "img src=x" in page) for page in pages] == [(False, True)] * 4
    assert not {"\x1b", "\u202e"} & {*reading_text(reading), *note.as_text(reading, case)}
