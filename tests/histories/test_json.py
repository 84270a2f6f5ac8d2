import json

import pytest

from core.errors import InputError
from tests.histories import files
from tests.histories.files import FIXTURES, notes, read, skips, texts, utc

ONE, TWO = {"author": "ann", "text": "one"}, {"author": "ann", "text": "two"}


@pytest.mark.parametrize(
    "value",
    [
        [ONE, TWO],
        [[ONE], [TWO]],
        {"count": 2, "data": [ONE, TWO]},
        {"data": {"children": [{"kind": "t1", "data": ONE}, {"kind": "t1", "data": TWO}]}},
        {"person": "ann", "posts": ["one", {"text": "two"}]},
        {"ann": ["one", "two"]},
        {"a1": ONE, "a2": TWO},
        {"author": {"0": "ann", "1": "ann"}, "text": {"0": "one", "1": "two"}},
        [ONE | {"author": {"name": "ann"}}, TWO | {"tags": ["x"]}],
        ONE | {"comments": [TWO]},
    ],
)
@pytest.mark.parametrize(("name", "indent"), [("a.json", None), ("a.jsonl", 2), ("a.txt", 2)])
def test_records_are_found_however_they_are_wrapped(value, name, indent):
    people = read(name, json.dumps(value, indent=indent))
    assert (texts(people), skips(people)) == ({"ann": ["one", "two"]}, [])


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "RC_2024-03"])
def test_broken_lines_are_skipped_by_number(name):
    lines = ['{"author": "ann", "te', json.dumps(ONE), "", "12", '{"score": 3}', '{"text": "x"}']
    people = read(name, "\n".join(lines))
    assert texts(people) == {"ann": ["one"]}
    assert skips(people) == [
        ("broken row", "line 1"),
        ("broken row", "line 4"),
        ("broken row", "line 5"),
        ("deleted or missing author", "line 6"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[\n{"text": "secret"},\n]', "line 3, column 1: a comma"),
        ('[\n{"text": "secret"}', "ends too soon"),
        ('// mine\n[{"text": "secret"}]', "no comments"),
        ('```json\n[{"text": "secret"}]\n```', "code fence"),
        ('[{"words": "secret"}]', "choose the text column"),
    ],
)
def test_a_document_that_cannot_be_read_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read("a.json", content)
    assert "secret" not in str(raised.value)


def test_half_an_emoji_is_replaced_and_noted():
    people = read("a.json", r'[{"text": "ok \ud83d"}]')
    assert texts(people) == {"a": ["ok \ufffd"]}
    assert "could not be decoded" in notes(people)


def test_a_pushshift_dump():
    dump = (FIXTURES / "pushshift.jsonl").read_text("utf-8")
    people = read("RS_2024-03.zst", files.long_window_zst(dump))
    assert texts(people) == {
        "ann": ["Moving day\n\nBoxes & more boxes", "Found the kettle at last", "Which shelf?"],
        "bo": ["Café first, boxes later"],
    }
    assert [post.date for post in people[0].posts] == [utc(2024, 3, day, 10) for day in (1, 2, 3)]
    assert skips(people) == [("deleted", "line 4"), ("deleted or missing author", "line 5")]


def test_a_dump_that_is_cut_off_is_refused():
    dump = files.long_window_zst(files.json_lines({"body": f"post {n}"} for n in range(100)))
    with pytest.raises(InputError, match="cut off"):
        read("a.zst", dump[:-10])


@pytest.mark.parametrize(
    "value",
    [
        {"Inbox": {"Chats": {"With Bo": [{"Content": "secret"}]}}},
        {"data": {"Bo": ["secret"]}},
        [{"Bo": [{"text": "secret"}]}],
    ],
)
def test_people_are_never_guessed_from_nested_keys(value):
    with pytest.raises(InputError, match=r"under the key “(Inbox|Bo)” is not understood"):
        read("a.json", json.dumps(value))


def test_a_records_own_author_outranks_the_name_around_it():
    chat = {"name": "Bo", "messages": [{"from": "Ann", "text": "one"}, {"from": "Bo", "text": "2"}]}
    assert texts(read("a.json", json.dumps(chat))) == {"Ann": ["one"], "Bo": ["2"]}


def test_writing_beside_the_posts_is_named():
    (history,) = read("a.json", json.dumps({"posts": ["one"], "old": [{"caption": "two"}]}))
    assert [note.message for note in history.unread] == ["writing in the field “caption”"]


def test_a_comment_that_names_no_writer_is_not_the_posts_writers():
    people = read("a.json", json.dumps([{"text": "mine", "comments": [{"text": "I cut myself"}]}]))
    assert texts(people) == {"a": ["mine"]}
    assert skips(people) == [("deleted or missing author", "record 1, comments, record 1")]


def test_an_object_that_may_name_the_writer_is_asked_about():
    records = [{"text": "hi", "creator": {"displayName": name}} for name in ("Ann", "Bo")]
    with pytest.raises(InputError, match="“creator” may say who wrote"):
        read("a.json", json.dumps(records))
    people = read("a.json", json.dumps(records), person_column="creator")
    assert texts(people) == {"Ann": ["hi"], "Bo": ["hi"]}
