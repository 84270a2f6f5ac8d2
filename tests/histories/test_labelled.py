"""Labelled tables, and the flags through which commands read."""

import argparse
import csv

import pytest

from core.cli import reading
from core.cli.flags import LABELS, READING
from core.cli.main import main
from core.errors import InputError
from core.histories.options import ReadOptions
from core.training.posts.examples import LabelledPost
from core.training.posts.tables import read_labelled
from core.training.signs.table import read_sign_table
from tests.histories.files import Upload


def labelled(content, **columns):
    return read_labelled(Upload("a.csv", content), ReadOptions(**columns))


def test_rows_keep_their_order_text_and_duplicates():
    content = "post_id,subreddit,text,label,confidence,date\n007,work, hi ,1,0.8,01/02/2024\n"
    assert labelled(content + "007,work, hi ,1,80%,\n,,NA,,,\n") == [
        LabelledPost(" hi ", True, "work", "007", 0.8),
        LabelledPost(" hi ", True, "work", "007", 0.8),
        LabelledPost("NA"),
    ]


@pytest.mark.parametrize(
    "pair", ["1/0", "1.0/0.0", "Yes/No", "TRUE/false", "stressed/Not stressed", "stress/no_stress"]
)
def test_spellings_of_the_label(pair):
    posts = labelled("text,label\na,{}\nb,{}\n".format(*pair.split("/")))
    assert [post.stressed for post in posts] == [True, False]


def test_columns_can_be_chosen_and_the_person_is_the_default_group():
    content = "user,text,topic,thread,votes\nann,hi,work,t1,1\n"
    assert labelled(content, context_column="topic") == [LabelledPost("hi", None, "work", "ann")]
    assert labelled(
        content, context_column="topic", group_column="thread", confidence_column="votes"
    ) == [LabelledPost("hi", None, "work", "t1", 1.0)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("text,label\na,1\nb,2\n", "label at line 3"),
        ("text,label\na,secret\n", "label at line 2"),
        ("text,label,confidence\na,1,80\n", "confidence at line 2"),
        ("text\nsecret\n", "No post has a label"),
    ],
)
def test_bad_labels_are_refused_by_line(content, cause):
    with pytest.raises(InputError, match=cause) as raised:
        labelled(content)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(("part", "count"), [("train", 2838), ("test", 715)])
def test_dreaddit_opens_as_it_is(shared, part, count):
    path = shared / f"data/dreaddit/dreaddit-{part}.csv"
    with path.open(newline="", encoding="utf-8") as file:
        expected = [
            LabelledPost(
                r["text"], r["label"] == "1", r["subreddit"], r["post_id"], float(r["confidence"])
            )
            for r in csv.DictReader(file)
        ]
    same = read_labelled(path) == expected  # compared apart, so that a failure prints no post
    assert (same, len(expected)) == (True, count)


def test_contexts_that_are_nearly_the_same_are_pointed_out(capsys):
    upload = Upload("a.csv", "title,text,context,confidence\nT ,a,Work,０．８\n,b,work,\n")
    assert reading.read_table_from(flags(), upload).posts == [
        LabelledPost("T\n\na", context="Work", confidence=0.8),
        LabelledPost("b", context="work"),
    ]
    assert "kept apart (Work; work)" in capsys.readouterr().err


def flags(*given):
    parser = argparse.ArgumentParser()
    READING(parser)
    LABELS(parser)
    return parser.parse_args(given)


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        ("text,body\none,two", "--text-column NAME"),
        ("date,text\n01/02/2024,one", "--day-first or --month-first"),
        ("initials,text\nAB,one\nCD,two", '--person-column NAME, or --person-column "" for none'),
        ("type,text\nSent,one\nReceived,two", '--speaker NAME, or --speaker "" if it is no chat'),
    ],
)
def test_a_command_names_the_flag_that_settles_a_file(content, remedy, tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text(content)
    assert main(["rank", str(path)]) == 2
    assert capsys.readouterr().err.endswith(f" Use {remedy}.\n")


def test_flags_settle_a_file(capsys):
    upload = Upload("a.csv", "date,text,body\n01/02/2024,one,two\n")
    (history,) = reading.read_people_from(flags("--text-column", "body", "--month-first"), upload)
    assert (history.posts[0].text, history.posts[0].date.month) == ("two", 1)
    assert capsys.readouterr() == (
        "",
        "Read 1 post of 1 person; skipped none.\n"
        "Columns taken: text “body”, no person, date “date”; not used: “text”.\n",
    )


def test_the_report_of_a_command_is_safe_to_print(capsys):
    uploads = [
        Upload("\x1b[2J.csv", "text,topic\n,work\n"),
        Upload("\n.csv", "text,topic\nhi,home"),
    ]
    posts = reading.read_table_from(flags("--context-column", "topic"), uploads).posts
    assert posts == [LabelledPost("hi", context="home")]
    assert capsys.readouterr().err == (
        "Read 1 post; skipped 1: 1 empty (\\x1b[2J.csv, line 2).\n"
        "Columns taken: text “text”, no person, context “topic” (\\x1b[2J.csv; \\n.csv).\n"
    )


def test_a_sign_table_skips_and_counts_rows_with_no_concept():
    content = "text,concept,status\na,suicide,present\nb,,present\nc,NA,\nd,none,\n"
    table = read_sign_table(Upload("a.csv", content), ReadOptions())
    assert [item.text for item in table.texts] == ["a", "d"]
    assert "2 with no concept (line 3; line 4)" in table.report
