"""Which columns are taken, and when the user is asked."""

import json

import pytest

from core.histories.options import AmbiguousError
from core.histories.read import read_histories, stream_records
from core.histories.report import report
from tests.histories.files import CASES, Upload, dated, notes, read, table, texts, utc, workbook

ROWS = [["Ann Lee", "2024-03-01", "one"], ["Bo Day", "2024-03-02", "two"]]
POSTS = [("Ann Lee", utc(2024, 3, 1), "one"), ("Bo Day", utc(2024, 3, 2), "two")]


@pytest.mark.parametrize(
    "header",
    [
        "Patient name,Date of post,Post",
        "Participant's ID,Posting date,Text of the post",
        "Name of client,Date written,Diary entry",
        "Service user,Date/Time,Message content",
        "respondent_no,submitted_at,comment",
        "FullName,EntryDate,Entry",
        "Posted by,When,Tweet",
        "From,Sent,Body",
    ],
)
def test_ordinary_headers_are_recognised_and_shown(header):
    person, date, text = names = header.split(",")
    records = json.dumps([dict(zip(names, row, strict=True)) for row in ROWS])
    for people in (read("a.csv", table([names, *ROWS])), read("a.json", records)):
        assert dated(people) == POSTS
        assert f"Columns taken: text “{text}”, person “{person}”, date “{date}”." in report(people)


def test_a_first_name_and_a_surname_are_one_name():
    people = read("a.csv", "First name,Surname,Post\nAnn,Lee,one\nAnn,Day,two")
    assert texts(people) == {"Ann Lee": ["one"], "Ann Day": ["two"]}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Name,Date,Subject,Message\nAnn,2024-03-01,Bad week,one", {"Ann": ["Bad week\n\none"]}),
        ("Name,Subject,Message\nAnn,S01,one", {"Ann": ["one"]}),
        ("Subject,Message\nS01,one\nSubject 2,two", {"S01": ["one"], "Subject 2": ["two"]}),
        ("subject,text\nann,one", {"ann": ["one"]}),
    ],
)
def test_a_subject_is_a_title_or_a_person(content, expected):
    assert texts(read("a.csv", content)) == expected


def test_subject_lines_never_become_people_unasked():
    content = "Subject,Message\nExams,one\nTired,two"
    with pytest.raises(AmbiguousError, match="subject lines"):
        read("a.csv", content)
    assert texts(read("a.csv", content, person_column="")) == {
        "a": ["Exams\n\none", "Tired\n\ntwo"]
    }


@pytest.mark.parametrize(
    ("name", "cells", "option"),
    [
        ("Initials", ["AB", "CD"], "person_column"),
        ("Study ID", ["1", "2"], "person_column"),
        ("Twitter handle", ["ann", "bo"], "person_column"),
        ("ID", ["1", "1", "2"], "person_column"),
        ("ID", ["P01", "P02"], "person_column"),
        ("Nom", ["Ann Lee", "Zoë O'Neill"], "person_column"),
        ("NHS number", ["9434765919", "9434765870"], "person_column"),
        ("Q1", ["P01", "P01", "P02"], "person_column"),
        ("Child's nickname", ["ann"] * 300 + ["bo"], "person_column"),
        ("Datum", ["14.03.2024", "15.03.2024"], "date_column"),
        ("Day", ["14 March 2024", "15 March 2024"], "date_column"),
        ("ts", ["1710439200", "1710439300"], "date_column"),
    ],
)
@pytest.mark.parametrize("file", ["a.csv", "a.json"])
def test_a_likely_column_is_never_left_unused_unasked(file, name, cells, option):
    rows = [{name: cell, "text": f"post {n}"} for n, cell in enumerate(cells)]
    content = json.dumps(rows) if "json" in file else table([rows[0], *(r.values() for r in rows)])
    with pytest.raises(AmbiguousError, match=f"The column “{name}”") as raised:
        read(file, content)
    assert raised.value.option == option
    assert len({post[:2] for post in dated(read(file, content, **{option: name}))}) == 2
    assert f"“{name}”" in notes(read(file, content, **{option: ""}))
    assert len(list(stream_records(Upload(file, content)))) == len(cells)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("id", ["1", "2", "3"]),
        ("post_id", ["a1", "a1", "b2"]),
        ("Mood", ["low", "low", "fine"]),
        ("user_age", ["31", "31", "45"]),
        ("Forum name", ["a", "a", "b"]),
        ("Clinician name", ["Dr A", "Dr B"]),
        ("Initials", ["AB", "AB"]),
        ("Date of birth", ["1990-03-14", "1991-03-14"]),
        ("karma", ["45365", "1710439200"]),
    ],
)
def test_other_columns_raise_no_question(name, cells):
    rows = [[cell, f"post {n}"] for n, cell in enumerate(cells)]
    people = read("a.csv", table([[name, "text"], *rows]))
    assert len(texts(people)["a"]) == len(cells)
    assert "no person, no date" in notes(people)


def test_a_qualtrics_export():
    people = read_histories(CASES / "qualtrics.csv", text_column="Q3")
    assert dated(people) == [
        ("P01", utc(2024, 2, 5, 10, 4), "I am behind on rent and cannot sleep."),
        ("P02", utc(2024, 2, 6, 11, 3), "We had a calm walk by the canal."),
    ]
    content = (CASES / "qualtrics.csv").read_text("utf-8")
    summer = read("a.csv", content.replace("2024-02", "2024-07"), text_column="Q3")
    assert summer[0].posts[0].date == utc(2024, 7, 5, 9, 4)


def test_a_qualtrics_workbook_that_names_nobody():
    rows = [["StartDate", "ResponseId", "Q1"], ["Start Date", "Response ID", "What did you post?"]]
    book = workbook(a=[*rows, ["2024-03-01", "R_1", "one"], ["2024-03-02", "R_2", "two"]])
    people = read("a.xlsx", book, text_column="Q1")
    assert dated(people) == [("R_1", utc(2024, 3, 1), "one"), ("R_2", utc(2024, 3, 2), "two")]


@pytest.mark.parametrize("name", ["Ann\tLee", "Ann\nLee", "Ann Lee\0", "\u200bAnn Lee"])
def test_what_cannot_be_seen_in_a_name_makes_no_second_person(name):
    content = f'name,text\nAnn Lee,one\n"{name}",two\n'
    assert texts(read("a.csv", content)) == {"Ann Lee": ["one", "two"]}
