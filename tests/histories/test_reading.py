"""Folders, streaming, the report and the limits."""

import gzip
import subprocess
import sys
import tracemalloc

import pytest

from core.errors import InputError
from core.histories import limits
from core.histories.history import Skipped
from core.histories.read import read_histories, stream_records
from core.histories.report import report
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
        "1 duplicate (line 9).\nA date could not be read, so its post is undated (line 2)."
    )


def test_a_stream_keeps_every_row_in_order():
    content = "id,user,text\n007,a, hi\n,a, hi\n9,a,\n10,[deleted],ho\n"
    first, again, empty, anonymous = stream_records(Upload("a.csv", content))
    assert (first.id, first.person, first.text, first.where) == ("007", "a", " hi", "line 2")
    assert (again.id, again.text, anonymous.person, anonymous.text) == (None, " hi", None, "ho")
    assert empty == Skipped("empty", "line 4", "a")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.txt", "a.jsonl.zst"])
def test_a_stream_holds_little_of_the_file(name, tmp_path):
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
    ("VALUES", 3, "a.json", '["a", "b", "c", "d"]'),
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
    ("line", "count", "cause"),
    [(b"\n", 21_000_000, "lines"), (b'{"body":"a"}\n', 2_100_000, "posts")],
)
def test_a_small_file_that_unpacks_past_a_limit_is_refused_unparsed(
    line, count, cause, monkeypatch
):
    monkeypatch.setattr(
        "core.histories.formats.dispatch.read", lambda *_: pytest.fail("it was parsed")
    )
    with pytest.raises(limits.LimitError, match=cause):
        read("a.zst", files.zstd.compress(line * count))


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
