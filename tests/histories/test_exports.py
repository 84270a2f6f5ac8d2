"""What Reddit, X, Facebook and Instagram send to a person who asks for their data."""

import json
import zipfile

import pytest

from core.errors import InputError
from core.histories.history import Post
from core.histories.options import ReadOptions
from core.histories.preview import preview
from core.histories.read import read_histories, read_people, stream_records
from tests.histories.files import (
    CASES,
    FIXTURES,
    Upload,
    contents,
    dated,
    notes,
    read,
    skips,
    table,
    texts,
    utc,
    zipped,
)

REDDIT, X = contents(FIXTURES / "reddit"), contents(FIXTURES / "x")


def test_reddits_export():
    people = read_histories(FIXTURES / "reddit")
    assert people[0].posts == (
        Post("Moving day\n\nBoxes, boxes", utc(2024, 3, 1, 10)),
        Post("Found the kettle", utc(2024, 3, 2, 10)),
    )
    assert skips(people) == [("deleted", "comments.csv, line 3")]
    assert "192.0.2.1" not in repr(list(stream_records(FIXTURES / "reddit")))


def test_xs_archive():
    people = read_histories(FIXTURES / "x")
    assert people[0].posts == (
        Post("Tea & toast <3", utc(2024, 3, 1, 10)),
        Post("A long week & a longer story, which ends well.", utc(2024, 3, 3, 10)),
    )
    assert skips(people) == [("someone else's words", "tweets.js, record 2")]


@pytest.mark.parametrize("folder", ["reddit", "x"])
def test_an_export_reads_the_same_zipped_rezipped_or_file_by_file(folder):
    files, expected = contents(FIXTURES / folder), read_histories(FIXTURES / folder)
    rezipped = {f"My data/{name}": content for name, content in files.items()}
    loose = [Upload(name.rpartition("/")[2], content) for name, content in files.items()]
    assert read("export.zip", zipped(files)) == expected
    assert read("export.zip", zipped(rezipped | {"__MACOSX/._a": b"\0"})) == expected
    assert read_people(loose) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (REDDIT | {"drafts.csv": "body\nunsent"}, {"posts.csv", "comments.csv"}),
        (
            {"posts.csv": "permalink,body\n/r/a,hi", "ip_logs.csv": "", "drafts.csv": ""},
            {"posts.csv"},
        ),
        ({"ann.txt": "hi", "messages.csv": REDDIT["messages.csv"]}, {"ann.txt"}),
        (X | {"assets/notes.txt": "hi"}, {"data/tweets.js", "data/note-tweet.js"}),
    ],
)
def test_private_files_are_never_opened(files, expected, monkeypatch):
    upload, opened, open_member = Upload("export.zip", zipped(files)), set(), zipfile.ZipFile.open
    monkeypatch.setattr(
        zipfile.ZipFile,
        "open",
        lambda z, entry: opened.add(entry.filename) or open_member(z, entry),
    )
    read_people(upload)
    assert preview(upload, ReadOptions()) is None
    assert opened == expected


def test_a_title_above_the_header_does_not_hide_the_export():
    people = read("a.zip", zipped({name: b"My data\n\n" + REDDIT[name] for name in REDDIT}))
    assert texts(people) == texts(read_histories(FIXTURES / "reddit"))


def test_two_exports_are_two_people():
    people = read_people([Upload("ann.zip", zipped(REDDIT)), Upload("bo.zip", zipped(X))])
    assert [(history.person, len(history.posts)) for history in people] == [("ann", 2), ("bo", 2)]


def test_a_long_post_with_no_tweet_is_kept():
    people = read_histories(FIXTURES / "x/data/note-tweet.js")
    assert texts(people) == {"X account": ["A long week & a longer story, which ends well."]}


def reddit(*bodies):
    rows = [["/r/a", "2024-03-01 10:00:00 UTC", "", body] for body in bodies]
    return table([["permalink", "date", "ip", "body"], *rows])


def test_reddits_split_files():
    assert texts(read_histories(CASES / "reddit-split")) == {
        "Reddit account": [
            "I skipped meals all week.",
            "New bike\n\nIt is green.",
            "I feel faint at work.",
        ]
    }


def test_reddits_removal_notices_are_no_posts():
    people = read_histories(CASES / "reddit-removed")
    assert (texts(people), skips(people)) == (
        {"Reddit account": ["Photo"]},
        [("deleted", "line 2")],
    )
    assert "the rest was read (line 3)" in notes(people)
    own = ["[Removed by Reddit] is all I see now [sigh]", "[removed my bandage]"]
    people = read("posts.csv", reddit("\\[removed\\]", "[ Removed by moderator ]", *own))
    assert texts(people) == {"Reddit account": own}


def test_a_reddit_quotation_keeps_its_mark():
    lines = read_histories(CASES / "reddit-quote")[0].posts[0].text.splitlines()
    assert [line[:8] for line in lines] == ["> I want", "", "Please r"]


@pytest.mark.parametrize("copy", [" (1)", "(2)", " 2", " - Copy", ""])
def test_two_accounts_loose_files_are_two_people(copy):
    names = ["posts.csv", "comments.csv", f"posts{copy}.csv", f"comments{copy}.csv"]
    people = read_people([Upload(name, reddit(str(n))) for n, name in enumerate(names)])
    assert texts(people) == {"Reddit account 1": ["0", "1"], "Reddit account 2": ["2", "3"]}
    assert "read as different people" in notes(people)


def test_one_accounts_loose_files_stay_one_person_beside_a_users_own():
    loose = {"posts (1).csv": reddit("a"), "comments.csv": reddit("b"), "bo.csv": "text\nc"}
    people = read_people([Upload(*file) for file in loose.items()])
    assert texts(people) == {"Reddit account": ["a", "b"], "bo": ["c"]}


CHAT = "message_id,created_at,username,message,channel_url\n1,2024-03-01,bo,secret,x"
THREAD = json.dumps(
    {
        "participants": [{"name": "Bo"}],
        "messages": [{"sender_name": "Bo", "timestamp_ms": 1, "content": "secret"}],
        "title": "Bo",
    }
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("messages.csv", REDDIT["messages.csv"]),
        ("renamed.csv", REDDIT["messages.csv"]),
        ("chat_history.csv", CHAT),
        ("a.zip", zipped({"chat_history.csv": CHAT})),
        ("message_1.json", THREAD),
        ("direct-messages.js", "window.YTD.direct_messages.part0 = []"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "bytes",
)
def test_private_messages_are_refused_and_never_previewed(name, content):
    with pytest.raises(InputError, match="private messages"):
        read(name, content, text_column="body" if "renamed" in name else None)
    assert preview(Upload(name, content), ReadOptions()) is None


def test_a_users_own_table_may_be_called_messages():
    assert texts(read("messages.csv", "person,message\nann,hi")) == {"ann": ["hi"]}


def test_xs_community_posts():
    (history,) = read_histories(CASES / "x-community")
    assert [post.text[:9] for post in history.posts] == ["Lovely wa", "Third day"]


def test_only_the_last_version_of_an_edited_post_is_kept():
    people = read_histories(CASES / "x-edited")
    assert texts(people) == {"X account": ["I do not want to hurt myself, just tired"]}
    assert skips(people) == [("replaced by an edit", "tweets.js, record 2")]
    edits = {"edit_info": {"initial": {"editTweetIds": ["9", "10", "11"]}}}
    tweets = [{"tweet": {"id_str": n, "full_text": f"version {n}", **edits}} for n in ("9", "10")]
    assert texts(read("ann.json", json.dumps(tweets))) == {"ann": ["version 10"]}


def escaped(value):
    """As Facebook and Instagram write JSON."""
    return json.dumps(json.loads(json.dumps(value, ensure_ascii=False).encode().decode("latin-1")))


def photo(**fields):
    return {"uri": "media/1.jpg", "creation_timestamp": 1709287200, **fields}


FACEBOOK = {
    "posts/your_posts__check_ins__photos_and_videos_1.json": [
        {
            "timestamp": 1709287200,
            "attachments": [{"data": [{"media": photo(title="Album", description="I can’t 😢")}]}],
            "data": [{"post": "I can’t 😢"}, {"update_timestamp": 1709287300}],
            "title": "Zoë updated her status.",
        },
        {"timestamp": 1709287200, "title": "Zoë shared a link."},
    ],
    "comments_and_reactions/comments.json": {
        "comments_v2": [
            {
                "timestamp": 1709373600,
                "data": [{"comment": {"comment": "Café later", "author": "Zoë"}}],
                "title": "Zoë commented on Bo's post.",
            }
        ]
    },
}
INSTAGRAM = {
    "media/posts_1.json": [{"media": [photo(title="I can’t 😢")]}, {"media": [photo(title="")]}],
    "comments/post_comments_1.json": [
        {
            "string_map_data": {
                "Comment": {"value": "Café later"},
                "Media Owner": {"value": "bo"},
                "Time": {"timestamp": 1709373600},
            }
        }
    ],
}


@pytest.mark.parametrize("way", ["zip", "older zip", "loose"])
@pytest.mark.parametrize(("site", "written"), [("Facebook", FACEBOOK), ("Instagram", INSTAGRAM)])
def test_a_facebook_or_instagram_download(site, written, way):
    files = {name: escaped(value) for name, value in written.items()}
    files |= {"messages/inbox/bo_1/message_1.json": THREAD, "ads/seen.json": '[{"text": "Buy"}]'}
    if way == "loose":
        people = read_people([Upload(name.rpartition("/")[2], files[name]) for name in files])
    else:
        top = f"your_{site.lower()}_activity/" * (way == "zip")
        people = read("a.zip", zipped({top + name: files[name] for name in files}))
    assert dated(people) == [
        (f"{site} account", utc(2024, 3, 1, 10), "I can’t 😢"),
        (f"{site} account", utc(2024, 3, 2, 10), "Café later"),
    ]
    assert [reason for reason, _ in skips(people)] == ["empty"]


@pytest.mark.parametrize("written", [*FACEBOOK.values(), *INSTAGRAM.values()])
def test_a_downloads_file_is_known_under_another_name(written):
    assert texts(read("zoe.json", escaped(written)))["zoe"] in (["I can’t 😢"], ["Café later"])


def test_instagrams_keys_in_another_language():
    fields = {"Kommentar": {"value": "Später"}, "Medieninhaber": {"value": "bo"}}
    comment = {"string_map_data": fields | {"Zeit": {"timestamp": 1709373600}}}
    people = read("post_comments_1.json", escaped([comment]))
    assert dated(people) == [("Instagram account", utc(2024, 3, 2, 10), "Später")]


def test_instagrams_likes_are_no_posts():
    likes = {"likes_media_likes": [{"title": "bo", "string_list_data": [{"value": "👍"}]}]}
    with pytest.raises(InputError, match="holds no posts or comments"):
        read("liked_posts.json", escaped(likes))


def test_facebooks_escapes_are_repaired_in_any_json():
    people = read_histories(CASES / "facebook.json")
    assert texts(people) == {"Zoë": ["I can’t cope and I don’t sleep 😢"]}
    assert "repaired (record 1)" in notes(people)
    sound = ["CAFÉ\xa0!", "SÃO PAULO", "à la carte"]
    assert texts(read("comments.json", json.dumps(sound))) == {"comments": sound}


def test_a_facebook_post_with_a_key_that_is_new_keeps_its_date():
    post = {"timestamp": 1710439200, "data": [{"post": "hi"}], "fbid": "1"}
    (history,) = read("your_posts_1.json", json.dumps([post]))
    assert (history.person, history.posts[0].date.hour) == ("Facebook account", 18)
