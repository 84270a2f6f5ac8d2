"""Each site's export gives its owner's writing, and names the writing that was not read."""

import json
from datetime import date

import pytest

from core.errors import InputError
from core.histories.options import ReadOptions
from core.histories.preview import preview
from core.histories.read import read_histories, read_people
from core.histories.report import report, unread
from tests.histories.files import SOURCES, Upload, contents, read, skips, table, texts, zipped

FRIDAY = "I have decided to end my life on Friday."
PRIVATE = "private messages"
EXPORTS = {
    "tiktok": (
        "person_a",
        [
            "I want to end my life.",
            "That dog is perfect.",
            "I have not eaten for three days so I can get thinner.",
        ],
        [PRIVATE],
    ),
    "telegram-channel": ("Diary A", ["Long shift today.", "I really want to end my life."], []),
    "youtube": (
        "YouTube UCinvented01",
        [
            "Lovely song.\nI want to end my life and nobody knows.",
            "> I cut myself every night\nPlease talk to someone, stranger.",
        ],
        [],
    ),
    "discord": ("person_g", ["Anyone up for a match?", "I want to end my life."], [PRIVATE]),
    "mastodon": (
        "a@example.com",
        ["Repotted the fern.", "mental health\n\nBad week.\n\nI don't want to be alive."],
        [PRIVATE],
    ),
    "ig-2026.zip": ("Instagram account", ["Lovely photo of the dog", FRIDAY], []),
    "ig-2026-posts-only.zip": ("Instagram account", [FRIDAY], []),
    "fb-2026-prefixed.zip": ("Facebook account", ["Nice one", FRIDAY], [PRIVATE]),
    "fb-other-files.zip": (
        "Facebook account",
        [
            "Album caption: goodbye everyone",
            "Nice walk today with Bea Example",
            "Video caption: goodbye everyone",
            FRIDAY,
            "I keep cutting myself and cannot stop.",
        ],
        [],
    ),
    "x-deleted.zip": ("X account", ["Nice walk today"], ["posts that the person deleted"]),
}
POSTS = "your_facebook_activity/posts/"


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_owners_dated_posts(name):
    person, posts, left = EXPORTS[name]
    people = read_histories(SOURCES / name)
    assert texts(people) == {person: posts}
    assert all(post.date for post in people[0].posts)
    assert [note.message for note in people[0].unread] == left


@pytest.mark.parametrize("name", ["tiktok", "discord", "mastodon", "telegram"])
def test_an_export_is_never_previewed(name):
    assert preview(SOURCES / name, ReadOptions()) is None


def test_each_person_holds_what_was_not_read_of_theirs():
    folders = ["telegram-channel", "discord", "tiktok"]
    people = read_people([Upload(f"{n}.zip", zipped(contents(SOURCES / n))) for n in folders])
    assert {history.person: len(unread(history)) for history in people} == {
        "Diary A": 0,
        "person_g": 1,
        "person_a": 1,
    }


def test_tiktoks_older_layout_and_a_section_that_is_new():
    export = {
        "Comment": {"CommentsList": [{"Date": "2025-03-14 21:30:00", "Comment": "one"}]},
        "Video": {"Videos": {"VideoList": [{"Date": "2025-03-15 21:30:00", "Title": "two"}]}},
        "Activity": {"Video Browsing History": {"VideoList": [{"Title": "Not by the owner"}]}},
        "Story": {"StoryList": [{"Words": "What a bad day"}]},
    }
    people = read("user_data.json", json.dumps(export))
    assert texts(people) == {"user_data": ["one", "two"]}
    assert unread(people[0]) == ["Not read: writing in the field “Words”."]


def test_tiktoks_text_download_is_refused_by_name():
    with pytest.raises(InputError, match="TikTok's download as text"):
        read("Direct Messages.txt", ">>> Chat History with bo::\n2025-03-14 22:00:00 bo: secret")


def test_discords_older_table_and_its_codes():
    rows = [["ID", "Timestamp", "Contents"], ["2", "2025-03-14 21:31:00", "||all|| <:sad:12>"]]
    rows += [["1", "2025-03-14 21:30:00", "<@123> took them"]]
    inside = {"messages/c1/channel.json": '{"type": 0}', "messages/c1/messages.csv": table(rows)}
    assert texts(read("a.zip", zipped(inside))) == {
        "Discord account": ["@someone took them\nall :sad:"]
    }


def test_a_package_of_only_private_messages_says_so():
    inside = {name: data for name, data in contents(SOURCES / "discord").items() if "c103" in name}
    with pytest.raises(InputError, match="Not read: private messages"):
        read("a.zip", zipped(inside))


def test_takeouts_older_segments_its_parts_and_its_other_files():
    def comments(text):
        cell = json.dumps({"takeoutSegments": [{"text": text}]})
        names = ["Channel ID", "Comment Create Timestamp", "Comment Text"]
        return table([names, ["UC1", "2025-03-14T21:30:00+00:00", cell]])

    inside = {"comments/comments.csv": comments("one"), "comments/comments(1).csv": comments("2")}
    inside |= {"videos/videos.csv": "Video Description\nMy last video"}
    people = read("a.zip", zipped({f"YouTube and YouTube Music/{n}": inside[n] for n in inside}))
    assert sorted(texts(people)["YouTube UC1"]) == ["2", "one"]
    assert [note.where for note in people[0].unread] == ["videos/videos.csv"]


def test_a_file_or_field_that_is_new_to_a_download_is_named():
    post = {"timestamp": 1790000000, "data": [{"post": "one"}, {"post_v2": "What a bad day"}]}
    inside = {f"{POSTS}your_posts_1.json": json.dumps([post])}
    inside |= {f"{POSTS}notes.json": '[{"text": "Goodbye"}]', f"{POSTS}edits.json": '[{"n": "1"}]'}
    assert report(read("a.zip", zipped(inside))).splitlines()[1:3] == [
        "Not read: a file that may hold writing (notes.json).",
        "Not read: writing in the field “post_v2”.",
    ]


def test_a_caption_under_a_label_in_an_unknown_language():
    fields = [{"label": "Kuvateksti", "value": FRIDAY}, {"label": "Julkaistu", "value": "True"}]
    posts = json.dumps([{"timestamp": 1790000000, "label_values": fields}])
    people = read("a.zip", zipped({"your_instagram_activity/media/posts.json": posts}))
    assert texts(people) == {"Instagram account": [FRIDAY]}


def test_redcaps_people_are_its_records():
    people = read_histories(SOURCES / "redcap", text_column="diary_text", date_column="date_diary")
    assert [(history.person, len(history.posts)) for history in people] == [("1", 2), ("2", 1)]


def test_qualtrics_dates_an_unfinished_answer_by_its_end_and_skips_previews():
    people = read_histories(SOURCES / "qualtrics-unfinished.csv", text_column="Q1")
    assert [history.posts[0].day for history in people] == [date(2026, 3, 2), date(2026, 3, 3)]
    assert skips(people) == [("survey preview or test", "line 5")]
