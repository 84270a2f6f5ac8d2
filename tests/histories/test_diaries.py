"""Diaries: text, Markdown and Word files under date headings, Day One and Daylio."""

import json
from datetime import date

import pytest

from core.histories.options import AmbiguousError
from core.histories.read import read_histories
from tests.histories.files import SOURCES, dated, notes, read, skips, texts, utc, word, zipped

DAYS = [date(2026, 12, day) for day in (7, 8, 10)]


def days(people):
    return [(post.day, post.text) for post in people[0].posts]


def test_a_heading_dates_what_is_under_it_and_is_no_post():
    (history,) = read_histories(SOURCES / "diary.txt")
    assert [post.day for post in history.posts] == DAYS
    assert history.posts[2].text == "Better day, ate with Jess."


@pytest.mark.parametrize(
    "heading",
    [
        "Monday, December 7th, 2026\n",
        "Mon 7 Dec. 2026:\n\n",
        "7th of December 2026 (Monday)\n-----\n",
        "## 2026-12-07\n",
        "**7. December 2026**\n",
        "Monday 07/12/26\n",
        "Date: 7 December 2026 at 21:30:00 GMT\n\n",
        "7 December 2026, 9pm - ",
        "7-Dec-26: ",
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_headings_as_people_type_them(heading, name):
    assert days(read(name, f"{heading}one\n\ntwo")) == [(DAYS[0], "one"), (DAYS[0], "two")]


def test_a_heading_with_no_year_or_only_a_weekday_follows_its_neighbour():
    people = read("a.txt", "30 December 2026\none\nThursday\ntwo\nJan 2\nthree")
    assert [day for day, _ in days(people)] == [
        date(2026, 12, 30),
        date(2026, 12, 31),
        date(2027, 1, 2),
    ]


def test_a_year_that_nothing_tells_is_not_made_up():
    people = read("a.txt", "7 December\none")
    assert days(people) == [(None, "one")]
    assert "no year" in notes(people)


def test_an_order_that_nothing_settles_is_asked_for():
    with pytest.raises(AmbiguousError, match="day first or month first"):
        read("a.txt", "07/12/2026\none")
    assert days(read("a.txt", "07/12/2026\none", day_first=True)) == [(DAYS[0], "one")]


@pytest.mark.parametrize(
    "text",
    ["Soon\n7 December 2026 - that is the day", "May 5 is my exam", "Mood: low\nSleep: 3/10"],
)
def test_a_sentence_is_no_heading(text):
    assert days(read("a.txt", text)) == [(None, text)]


def test_markdown_leaves_no_markup():
    text = "---\ndate: 2026-12-07\n---\n"
    text += "# Bad day\n\nI **do not** [know](x) <sigh>\n![](a.png)\n\n> lyric"
    assert days(read("a.md", text)) == [
        (DAYS[0], "Bad day\nI do not know <sigh>"),
        (DAYS[0], "> lyric"),
    ]


@pytest.mark.parametrize("note", ["I am <a bit low> today", "x <b and <3", "<!-- help"])
def test_what_only_looks_like_a_tag_stays(note):
    content = f"full_date,mood,note\n2026-12-07,bad,<b>So</b> {note}"
    assert days(read("a.csv", content)) == [(DAYS[0], f"So {note}")]


def test_a_word_file():
    people = read("a.docx", word("7 December 2026", "one & <two>", "", "8 December 2026", "three"))
    assert days(people) == [(DAYS[0], "one & <two>"), (DAYS[1], "three")]


def test_a_folder_of_daily_notes_is_one_persons_diary():
    people = read("ann.zip", zipped({"2026-12-07.md": "one", "2026-12-08.md": "two"}))
    assert dated(people) == [("ann", utc(2026, 12, 7), "one"), ("ann", utc(2026, 12, 8), "two")]


def test_a_document_beside_a_table_is_named_and_is_no_person():
    (history,) = read("a.zip", zipped({"ann.csv": "text\nhi", "protocol.md": "The study"}))
    assert [note.where for note in history.unread] == ["protocol.md"]


def test_day_one():
    people = read_histories(SOURCES / "dayone")
    assert texts(people)["Journal"] == [
        "Friday\nWork was fine. I have started to self-harm again. Dinner was pasta.",
        "A long walk by the canal.",
    ]
    assert skips(people) == [("empty", "entry 2")]


def test_a_day_one_entry_is_of_the_day_where_it_was_written():
    entry = {"uuid": "A", "creationDate": "2026-12-06T22:00:00Z", "timeZone": "Australia/Sydney"}
    journal = json.dumps({"entries": [entry | {"text": "hi"}]})
    assert days(read("a.json", journal)) == [(DAYS[0], "hi")]


def test_daylio():
    assert [post[1:] for post in dated(read_histories(SOURCES / "daylio"))] == [
        (utc(2024, 12, 30, 8, 15), "A cold bright walk."),
        (utc(2025, 3, 15, 22), "Stayed in bed\nI cut myself again\nOrdered a pizza"),
    ]
