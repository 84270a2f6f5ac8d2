"""The exports that are one JSON document of one person's writing: TikTok, Mastodon and Day One."""

import re
from collections.abc import Iterator
from typing import Any

from ..history import Unread
from ..options import ReadOptions
from ..records import BROKEN, NOT_THEIRS, ONCE_DELETED, PRIVATE, Found, Row
from . import markup
from .json_values import objects, string, unread_fields

_LISTS = {"CommentsList": ("comment", "Comment"), "VideoList": ("Title", "title")}
_OWN = {"Comment": "CommentsList", "Post": "VideoList", "Video": "VideoList"}
"""The sections that hold the owner's writing. The watch history has a VideoList too."""
_MESSAGES = ("Direct Message", "Direct Messages")
_NO_WRITING = (
    *("Activity", "Your Activity", "Likes and Favorites", "Ads and data", "App Settings"),
    *("Settings", "TikTok Shop", "Tiktok Shopping", "Income+ Wallet", "Watch Live History"),
    *("Sound", "WhoCanView", "AdditionalInfo", "ContentDisclosure", "Location"),
)
_ACTOR = re.compile(r"https?://([^/]+)/(?:.*/)?@?([^/]+)")
_AUDIENCES = ("#Public", "as:Public", "/followers")
_KNOWN = ("content", "contentMap", "summary", "summaryMap", "tag", "replies", "source")


def is_tiktok(document: Any) -> bool:
    if not isinstance(document, dict) or not all(isinstance(v, dict) for v in document.values()):
        return False
    marks = [*_OWN.items(), ("Profile", "ProfileMap"), *((m, "ChatHistory") for m in _MESSAGES)]
    return any(_holders(document.get(section), key) for section, key in marks)


def read_tiktok(document: Any, options: ReadOptions) -> Iterator[Found]:
    """``user_data_tiktok.json``: the owner's comments and captions."""
    profiles = (h for section in document.values() for h in _holders(section, "ProfileMap"))
    person = string(next(profiles, None), "ProfileMap", "userName") or None
    for section, key in _OWN.items():
        for holder in _holders(document.get(section), key):
            if isinstance(holder[key], list):
                for number, record in enumerate(holder.pop(key), 1):
                    yield from _post(record, _LISTS[key], f"{section.lower()} {number}", person)
        for holder in _holders(document.get(section), "RecentlyDeletedPosts"):
            if any(unread_fields(holder.pop("RecentlyDeletedPosts"))):
                yield Unread(ONCE_DELETED)
    for section in _MESSAGES:
        messages = document.pop(section, None)
        chats = (holder["ChatHistory"] for holder in _holders(messages, "ChatHistory"))
        if any(chats) or any(unread_fields(messages)):
            yield Unread(PRIVATE)
    yield from unread_fields(document, known=_NO_WRITING)


def _post(record: object, keys: tuple[str, ...], where: str, person: str | None) -> Iterator[Found]:
    if not isinstance(record, dict):
        yield Row(where, person=person, skip=BROKEN)
        return
    text = next(filter(None, (string(record, key) for key in keys)), "")
    date = string(record, "date") or string(record, "Date")
    yield Row(where, "" if text == "N/A" else text, person=person, date=date, zone="UTC")
    yield from unread_fields(record, text, _NO_WRITING)


def _holders(section: object, key: str) -> list[dict[str, Any]]:
    """The objects that have this key, which TikTok has moved between two levels."""
    inner = [section, *section.values()] if isinstance(section, dict) else []
    return [value for value in inner if isinstance(value, dict) and key in value]


def is_mastodon(document: Any) -> bool:
    return any({"type", "object"} <= item.keys() for item in objects(document, "orderedItems"))


def read_mastodon(document: Any, options: ReadOptions) -> Iterator[Found]:
    """``outbox.json``. A content warning stands before its post, as a title does."""
    for number, item in enumerate(objects(document, "orderedItems"), 1):
        where, post = f"record {number}", item.get("object")
        actor = _ACTOR.fullmatch(string(item, "actor")[:300])
        person = f"{actor[2]}@{actor[1]}" if actor else None
        if item.get("type") == "Announce" or not isinstance(post, dict):
            yield Row(where, person=person, skip=NOT_THEIRS)
        elif not any(reader.endswith(_AUDIENCES) for reader in _readers(item, post)):
            yield Unread(PRIVATE)
        else:
            text = markup.of_html(string(post, "content"))
            date = string(post, "published") or string(item, "published")
            yield Row(where, text, string(post, "summary"), person, date)
            yield from unread_fields(post, known=_KNOWN)


def _readers(*holders: dict[str, Any]) -> Iterator[str]:
    for value in (holder.get(key) for holder in holders for key in ("to", "cc")):
        yield from map(string, value if isinstance(value, list) else [value])


def is_day_one(document: Any) -> bool:
    return any({"creationDate", "uuid"} <= entry.keys() for entry in objects(document, "entries"))


def read_day_one(document: Any, options: ReadOptions) -> Iterator[Found]:
    """Day One's JSON export, whose entries are Markdown."""
    known = ("text", "richText", "location", "weather", "music", "tags", "template")
    for number, entry in enumerate(objects(document, "entries"), 1):
        text = markup.of_markdown(string(entry, "text"))
        date, zone = string(entry, "creationDate"), string(entry, "timeZone")
        yield Row(f"entry {number}", text, date=date, zone=zone)
        about = {key: value for key, value in entry.items() if not key.startswith("creation")}
        yield from unread_fields(about, known=known)
