"""Folders, streaming, the report and the limits."""

import gzip
import json
import subprocess
import sys
import tracemalloc

import pytest

from core.errors import InputError
from core.histories import limits
from core.histories.formats import json_values
from core.histories.history import Skipped
from core.histories.read import read_histories, read_people, stream_records
from core.histories.report import report
from core.text.limits import POST_CHARACTERS
from tests.histories import files
from tests.histories.files import FIXTURES, Upload, notes, read, texts, utc, zipped


def test_plain_text():
    assert texts(read_histories(FIXTURES / "diary.txt")) == {
        "diary": [
            "Café shift ran late.\nI can’t sleep.",
            "NA",
            "[sighs] Better today, thanks; text me.",
        ]
    }
    assert "read as one post" in notes(read("a.txt", "one \ntwo\n"))


def test_files_that_name_nobody_are_a_person_each():
    inside = {"ann/posts.txt": "one", "bo/posts.txt": "two", "README.txt": "About", "a.png": "x"}
    people = read("a.zip", zipped(inside))
    assert texts(people) == {"ann/posts": ["one"], "bo/posts": ["two"]}
    assert [note.where for note in people[0].notes] == ["README.txt", "a.png"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "file is empty"),
        ("a.csv", "text\n[deleted]\n", r"no posts; skipped 1: 1 deleted \(line 2\)"),
        ("a.csv", bytes(range(256)) * 9, "not a text file"),
        ("a.JPG", bytes(range(256)), "This is a picture"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(99), "This is a picture"),
        ("a.m4a", bytes(99), "This is a recording"),
        ("a.parquet", "text\nhi", "Parquet file is damaged"),
        ("a.zip", zipped({"a.csv": "age\n3", "b.csv": "age\n4"}), "a.csv: No column"),
        ("a.zip", zipped({"a.html": "", "b.html": ""}), "in JSON and not HTML"),
        ("a.pdf", "%PDF", "not read"),
        ("a.xlsx", "text\nhi", "workbook is damaged"),
        ("a.zip", "text\nhi", "zip is damaged"),
        ("a.zip", zipped({}), "No file of posts"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_input_without_posts_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


@pytest.mark.parametrize(
    "path", ["missing.csv", "", "a\0b", "secret\npost", "secret " * 99, None, 3]
)
def test_what_is_not_a_path_is_refused(path):
    with pytest.raises(InputError, match="file or folder") as raised:
        read_histories(path)
    assert "secret" not in str(raised.value)


def test_the_public_reader_names_its_keyword(tmp_path):
    (path := tmp_path / "a.csv").write_text("date,text\n01/02/2024,hi\n")
    with pytest.raises(InputError, match="keyword day_first"):
        read_histories(path)
    assert read_histories(path, day_first=True)[0].posts[0].date == utc(2024, 2, 1)


def test_the_report():
    assert report(read("a.txt", "hi")) == "Read 1 post of 1 person; skipped none."
    content = "user,date,text\na,soon,one\nb,,two\n" + "b,,\n" * 5 + "b,,two\n"
    assert report(read("a.csv", content)) == (
        "Read 2 posts of 2 people; skipped 6: 5 empty (line 4; line 5; line 6; 2 more), "
        "1 duplicate (line 9).\nColumns taken: text “text”, person “user”, date “date”.\n"
        "A date could not be read, so its post is undated (line 2)."
    )


def test_a_stream_keeps_every_row_in_order():
    content = "id,user,text\n007,a, hi\n,a, hi\n9,a,\n10,[deleted],ho\n"
    first, again, empty, anonymous = stream_records(Upload("a.csv", content))
    assert (first.id, first.person, first.text, first.where) == ("007", "a", " hi", "line 2")
    assert (again.id, again.text, anonymous.person, anonymous.text) == (None, " hi", None, "ho")
    assert empty == Skipped("empty", "line 4", "a")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.txt", "a.jsonl.zst"])
def test_a_stream_holds_little_of_the_file(name, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STREAMED_BYTES", 750_000)
    post = "word " * 800
    line = {"a.csv": f"{post}\n", "a.txt": f"{post}\n\n"}.get(name, f'{{"text": "{post}"}}\n')
    content = ("text\n" * (name == "a.csv") + line * 3000).encode()
    (tmp_path / name).write_bytes(files.zstd.compress(content) if "zst" in name else content)
    next(stream_records(tmp_path / name))  # loads the libraries
    tracemalloc.start()
    count = sum(1 for _ in stream_records(tmp_path / name))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3000
    assert peak < len(content) / 3


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "hi"})


PAST_A_LIMIT = [
    ("FILE_BYTES", 99, "a.txt", "x" * 100),
    ("FILE_BYTES", 99, "a.zip", zipped({"a.txt": "x" * 100})),
    ("UNPACKED_BYTES", 99, "a.zip", zipped({"a.txt": "x" * 50, "b.txt": "x" * 50})),
    ("UNPACKED_BYTES", 99, "a.txt.gz", gzip.compress(b"x" * 100)),
    ("WHOLE_BYTES", 99, "a.json", '["' + "x" * 96 + '"]'),
    ("WHOLE_BYTES", 9999, "a.xlsx", files.workbook(a=[["text"], ["x" * 9999]])),
    ("JSON_VALUES", 3, "a.json", '["a", "b", "c", "d"]'),
    ("VALUES", 3, "a.xlsx", files.workbook(a=[["text", "id"], ["x", 1]])),
    ("RECORD_CHARACTERS", 99, "a.jsonl", '{"text": "' + "x" * 99 + '"}'),
    ("RECORD_CHARACTERS", 99, "a.txt", "x\n" * 50),
    ("VALUES", 9, "a.xml", files.erisk_xml("s", files.writing("hi"))),
    ("COLUMNS", 2, "a.csv", "text,a,b\nhi,1,2"),
    ("LINES", 9, "a.csv", "text\nx" + "\n" * 9),
    ("POSTS", 2, "a.csv", "text\na\nb\nc\n"),
    ("FILES", 2, "a.zip", zipped({"a.txt": "a", "b.txt": "b", "c.txt": "c"})),
    ("ARCHIVE_DEPTH", 2, "a.zip", nested(3)),
    ("JSON_DEPTH", 3, "a.json", '[[[["a"]]]]'),
]


@pytest.mark.parametrize(
    ("limit", "value", "name", "content"), PAST_A_LIMIT, ids=[c[0] + c[2] for c in PAST_A_LIMIT]
)
def test_each_limit_refuses_and_states_itself(limit, value, name, content, monkeypatch):
    assert read(name, content)[0].posts
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(limits.LimitError, match=f"limit of {value:,} "):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "line", "count", "cause"),
    [
        ("a", b"\n", 21_000_000, "lines"),
        ("a.csv", b"\r", 21_000_000, "lines"),
        ("a", b'{"body":"a"}\n', 2_000_001, "posts"),
        ("a.csv", b"text\r", 2_000_002, "posts"),
    ],
)
def test_a_small_file_that_unpacks_past_a_limit_is_refused_unparsed(
    name, line, count, cause, monkeypatch
):
    monkeypatch.setattr(
        "core.histories.formats.dispatch.read", lambda *_: pytest.fail("it was parsed")
    )
    with pytest.raises(limits.LimitError, match=cause):
        read(f"{name}.zst", files.zstd.compress(line * count))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'Title\n\nuser,text\na,"one\n\nmore"\n,\n\nb,"two\nmore"\n'),
        ("a.txt", "one\nmore\n\n\ntwo\nmore\n"),
        ("a.json", '[\n{"text": "a, b, [c], {d}, \\", e"},\n{"text": "f"}\n]'),
    ],
)
def test_a_file_at_a_limit_is_read_whatever_its_posts_hold(name, content, monkeypatch):
    monkeypatch.setattr(limits, "POSTS", 2)
    assert len(files.dated(read(name, content))) == 2


def test_a_small_json_file_of_too_many_values_is_refused_unparsed(monkeypatch):
    monkeypatch.setattr(json_values, "_decode", lambda _: pytest.fail("it was parsed"))
    with pytest.raises(limits.LimitError, match="20,000,000 commas and brackets"):
        read("a.json.zst", files.zstd.compress(b"[" + b"1," * 20_000_000 + b"1]"))


def test_a_post_too_long_to_rank_is_skipped_with_its_place():
    longest = "x" * POST_CHARACTERS
    people = read("a.csv", f"user,text\nann,{longest}\nann,{longest}x\nbo,hi\n")
    assert texts(people) == {"ann": [longest], "bo": ["hi"]}
    assert people[0].skipped == (Skipped("longer than 500,000 characters", "line 3", "ann"),)


def test_a_stray_file_in_a_zip_does_not_stop_the_others():
    inside = {"ages.csv": "age\n3", "ann.csv": "text\nhi", "feed.xml": "<rss/>", "x.csv": b"GIF89a"}
    people = read("a.zip", zipped(inside | {"y.json": '[{"sender_name": "a", "timestamp_ms": 1}]'}))
    assert texts(people) == {"ann": ["hi"]}
    assert "No column has a name such as text, body, post or message (ages.csv)" in notes(people)
    assert "not read. These are private messages" in notes(people)


QUOTING = "> their words\nMine\n\n>> older\n>theirs again"
ESCAPED = QUOTING.replace(">", "&gt;")
REDDIT_HEADER = ["id", "permalink", "ip", "subreddit", "body"]
QUOTING_FILES = {
    "a.csv": files.table([["title", "text"], ["Reply", QUOTING]]),
    "a.xlsx": files.workbook(a=[["text"], [QUOTING]]),
    "a.json": json.dumps([{"text": QUOTING}]),
    "a.txt": QUOTING,
    "cssrs.csv": files.table([["User", "Post", "Label"], ["a", repr([QUOTING]), "Ideation"]]),
    "comments.csv": files.table([REDDIT_HEADER, ["1", "/r/a", "", "a", QUOTING]]),
    "comments_1.csv": files.table([REDDIT_HEADER, ["1", "/r/a", "", "a", ESCAPED]]),
    "dump.jsonl": json.dumps({"created_utc": 1710439200, "subreddit": "a", "body": ESCAPED}),
    "dump.csv": files.table([["created_utc", "subreddit", "body"], ["1710439200", "a", ESCAPED]]),
    "a.xml": files.erisk_xml("a", files.writing(QUOTING)),
    "escaped.xml": files.erisk_xml("a", files.writing(ESCAPED)),
    "no-ampersand.xml": files.erisk_xml("a", files.writing(ESCAPED.replace("&", ""))),
    "tweets.js": json.dumps([{"tweet": {"full_text": ESCAPED}}]),
    "your_posts_1.json": json.dumps([{"timestamp": 1710439200, "data": [{"post": QUOTING}]}]),
}


@pytest.mark.parametrize("name", QUOTING_FILES)
def test_a_quoted_line_reaches_the_post_unchanged(name):
    (history,) = read(name, QUOTING_FILES[name])
    assert "\n\n".join(post.text for post in history.posts).removeprefix("Reply\n\n") == QUOTING


def test_json_nested_beyond_the_parser_is_refused():
    with pytest.raises(limits.LimitError, match="nested"):
        read("a.json", "[" * 100_000)


def test_reading_a_csv_file_loads_no_heavy_library():
    script = (
        "import sys, core.cli.reading as r; r.read_people(sys.argv[1]); "
        "print(*{'pandas', 'torch', 'sklearn', 'numpy', 'openpyxl'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, FIXTURES / "posts.csv"]
    assert subprocess.check_output(command, cwd=FIXTURES.parents[2], text=True) == "\n"


CLINIC = "Client name,Date,Post\nAnn,2025-01-02,one\nBob,2025-01-03,two\n"
SOLO = "ref no,text\n1,three\n1,four\n2,five\n"


def test_no_person_column_for_one_file_does_not_merge_anothers_people():
    people = read("a.zip", zipped({"clinic.csv": CLINIC, "solo.csv": SOLO}), person_column="")
    assert [history.person for history in people] == ["Ann", "Bob", "solo"]


def test_no_person_column_holds_for_files_that_all_have_one():
    people = read("a.zip", zipped({"a.csv": CLINIC, "b.csv": CLINIC}), person_column="")
    assert [history.person for history in people] == ["a", "b"]


def test_an_order_chosen_for_several_files_gives_way_to_a_files_own_dates():
    inside = {"uk.csv": "date,text\n03/04/2025,a", "us.csv": "date,text\n06/02/2025,b\n6/14/2025,c"}
    uk, us = read("a.zip", zipped(inside), day_first=True)
    assert uk.posts[0].date == utc(2025, 4, 3)
    assert us.posts[0].date == utc(2025, 6, 2)


@pytest.mark.parametrize("name", ["diary.txt", "export.zip", "posts/diary.txt"])
def test_two_paths_of_one_name_are_two_people(name, tmp_path):
    for person in ("ann", "bo"):
        (path := tmp_path / person / name).parent.mkdir(parents=True)
        path.write_bytes(zipped({"a.txt": person}) if "zip" in name else person.encode())
    paths = [tmp_path / person / name.partition("/")[0] for person in ("ann", "bo")]
    assert list(texts(read_people(paths)).values()) == [["ann"], ["bo"]]


def test_files_that_differ_only_in_their_suffix_are_two_people():
    people = read_people([Upload("diary.txt", "one"), Upload("diary.docx", files.word("two"))])
    assert texts(people) == {"diary.txt": ["one"], "diary.docx": ["two"]}


def test_writing_in_another_column_or_sheet_is_named():
    posts = [["text", "notes", "sleep"], *([n, "", "not at all"] for n in "abc")]
    posts.append(["d", "I cut myself", "not at all"])
    book = files.workbook(Posts=posts, More=[["diary"], ["I cut myself"]], Ages=[["age"], [3]])
    assert [(note.message, note.where) for note in read("a.xlsx", book)[0].unread] == [
        ("writing in the column “notes”", ""),
        ("a sheet that has no column named like the posts'", "More"),
    ]
