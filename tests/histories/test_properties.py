"""Any history reads back the same from each format, and no bytes give a traceback."""

import gzip
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.histories.decoding import ungarbled
from core.histories.history import History, Post
from core.histories.options import ReadOptions
from core.histories.preview import preview
from core.histories.report import report
from tests.histories import files
from tests.histories.files import FIXTURES, Upload, contents, escaped, read, zipped

AWKWARD = ["NA", "007", "null", '"', "'", ",", ";", "\t", "\n", "\\", "\u2028", "\x85", "&", "<"]
AWKWARD += ["&amp;", "]]>", "<!--", "</TEXT>", "text", "author", "=1+1", "’", "😀", " ", "[", "{"]
LETTERS = st.characters(categories=["L", "N", "P", "S", "Zs"], exclude_characters="#\ufffd")
TEXTS = (
    st.lists(st.sampled_from(AWKWARD) | st.text(LETTERS, max_size=5), min_size=1, max_size=8)
    .map(lambda pieces: normalize("NFC", "".join(pieces)).strip())
    .filter(lambda text: text and ungarbled(text) == text)
)
DATES = st.integers(1_100_000_000, 1_900_000_000).map(lambda s: datetime.fromtimestamp(s, UTC))
POSTS = st.dictionaries(DATES, TEXTS, min_size=1, max_size=4).map(
    lambda posts: tuple(Post(posts[date], date) for date in sorted(posts))
)
PEOPLE = st.dictionaries(
    st.sampled_from(["007", "NA", "Zoë", "subject 1", "a,b", "None"]), POSTS, min_size=1, max_size=3
).map(lambda people: [History(*person) for person in people.items()])


def each(people):
    return [(history.person, post) for history in people for post in history.posts]


def rows(people):
    cells = [[who, post.date.replace(tzinfo=None), post.text] for who, post in each(people)]
    return [["author", "date", "text"], *cells]


def records(people, who="author", text="text"):
    return [{who: name, "date": p.date.isoformat(), text: p.text} for name, p in each(people)]


def dump(people):
    return files.json_lines(
        {
            "author": who,
            "created_utc": p.date.timestamp(),
            "body": escaped(p.text),
            "subreddit": "a",
        }
        for who, p in each(people)
    )


def chunks(people):
    return zipped(
        {
            f"chunk {n}/s_{n}.xml": files.erisk_xml(who, files.writing(escaped(p.text), p.date))
            for n, (who, p) in enumerate(each(people))
        }
    )


def threads(people):
    return json.dumps([r | {"targetSubject": r["author"]} for r in records(people, text="body")])


WRITERS = {
    "a.csv": lambda people: files.table(rows(people)),
    "excel.csv": lambda people: files.table(rows(people), delimiter=";").encode("utf-8-sig"),
    "a.tsv": lambda people: files.table(rows(people), delimiter="\t"),
    "unicode.txt": lambda people: files.table(rows(people), delimiter="\t").encode("utf-16"),
    "a.xlsx": lambda people: files.workbook(Posts=rows(people)),
    "a.json": lambda people: json.dumps(records(people), indent=1),
    "a.jsonl": lambda people: files.json_lines(records(people)),
    "RC_2024.zst": lambda people: files.zstd.compress(dump(people).encode()),
    "RC_2024.gz": lambda people: gzip.compress(dump(people).encode()),
    "erisk.zip": chunks,
    "rounds.json": lambda people: json.dumps(records(people, "nick", "content")),
    "threads.json": threads,
}


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=30)
@given(people=PEOPLE)
def test_people_read_back_the_same(name, people):
    assert read(name, WRITERS[name](people)) == people


@given(POSTS)
def test_a_reddit_export_reads_back_the_same(posts):
    cells = [["/r/a", f"{post.date:%F %T} UTC", "192.0.2.1", post.text] for post in posts]
    export = zipped({"comments.csv": files.table([["permalink", "date", "ip", "body"], *cells])})
    assert read("export.zip", export) == [History("Reddit account", posts)]


@given(POSTS)
def test_an_x_archive_reads_back_the_same(posts):
    tweets = [
        {"tweet": {"full_text": escaped(p.text), "created_at": f"{p.date:%a %b %d %T %z %Y}"}}
        for p in reversed(posts)
    ]
    archive = zipped({"data/tweets.js": f"window.YTD.tweets.part0 = {json.dumps(tweets)}"})
    assert read("archive.zip", archive) == [History("X account", posts)]


@given(st.lists(TEXTS, min_size=1, max_size=4, unique=True))
def test_a_list_in_a_cell_reads_back_the_same(texts):
    (history,) = read("a.csv", files.table([["User", "Post"], ["u", repr(texts)]]))
    assert history == History.from_texts(texts, "u")


@given(st.lists(TEXTS.map(lambda text: re.sub(r"\s*\n\s*", "\n", text)), max_size=4, unique=True))
def test_plain_text_reads_back_the_same(texts):
    texts = ["Dear diary", *texts]
    assert read("ann.txt", "\n\n".join(texts)) == [History.from_texts(texts, "ann")]


ONE = [History("ann", (Post("A quiet day", datetime(2024, 3, 1, tzinfo=UTC)),))]
SAMPLES = {name: Upload(name, write(ONE)).getvalue() for name, write in WRITERS.items()}
SAMPLES |= {name.rpartition("/")[2]: data for name, data in contents(FIXTURES).items()}
SAMPLES |= {"a.md": b"# 7 Dec 2026\n\n> a **b**\n\n8/12/26: c", "a.docx": files.word("7 May", "a")}
NAMES = st.sampled_from(sorted(SAMPLES))
KEYS = ["text", "author", "date", "title", "posts", "tweet", "full_text", "targetSubject", "x"]
KEYS += ["comments", "noteTweet", "core", "created_utc", "subreddit", "body", "time", "label"]
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from(["a", "", "1/2/2024", "\ud83d"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=10,
)


def read_or_refuse(name, content):
    is_chat = name == "result.json" or name.startswith("WhatsApp")
    with suppress(InputError):
        preview(Upload(name, content), ReadOptions())
    try:
        people, message = read(name, content, speaker="Person A" if is_chat else None), None
    except InputError as error:
        people, message = [], str(error)
    posts = [post for history in people for post in history.posts]
    assert posts or message.endswith(".")
    assert all(post.text.strip().encode() for post in posts)
    assert report(people).encode()


@settings(max_examples=200)
@given(NAMES, st.binary() | st.text(',;"\n\r\t {}[]<>&:text\0').map(str.encode))
def test_arbitrary_bytes_give_histories_or_an_input_error(name, content):
    read_or_refuse(name, content)


@settings(max_examples=400)
@given(NAMES, st.integers(0, 5000), st.integers(0, 40), st.binary(max_size=4), st.booleans())
def test_damaged_files_give_histories_or_an_input_error(name, at, lost, noise, cut):
    sample = SAMPLES[name]
    at %= len(sample)
    read_or_refuse(name, sample[:at] + noise + (b"" if cut else sample[at + lost :]))


@settings(max_examples=150)
@given(st.sampled_from(["a.json", "tweets.js"]), JSON)
def test_json_of_any_shape_gives_histories_or_an_input_error(name, value):
    read_or_refuse(name, json.dumps(value))


DOCUMENTS = sorted(files.SOURCES.rglob("*.json"))


@settings(max_examples=150)
@given(st.sampled_from(DOCUMENTS), st.lists(st.integers(0, 20), min_size=1, max_size=6), JSON)
def test_an_export_with_any_value_replaced_gives_histories_or_an_input_error(path, steps, value):
    holder, key = (top := [json.loads(path.read_bytes())]), 0
    for step in steps:
        if isinstance(inner := holder[key], dict | list) and inner:
            holder, key = (
                inner,
                [*(inner if isinstance(inner, dict) else range(len(inner)))][step % len(inner)],
            )
    holder[key] = value
    read_or_refuse(path.name, json.dumps(top[0]))
