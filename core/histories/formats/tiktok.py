"""TikTok's ``user_data_tiktok.json``: the owner's comments and captions."""

from collections.abc import Iterator
from typing import Any

from ..history import Skipped, Unread
from ..options import ReadOptions
from ..records import BROKEN, ONCE_DELETED, PRIVATE, Found, Row
from .json_values import string
from .unread import unread_fields

_LISTS = {"CommentsList": ("comment", "Comment"), "VideoList": ("Title", "title")}
_OWN = {"Comment": "CommentsList", "Post": "VideoList", "Video": "VideoList"}
"""The sections that hold the owner's writing. The watch history has a VideoList too."""
_MESSAGES = ("Direct Message", "Direct Messages")
_NO_WRITING = (
    *("Activity", "Your Activity", "Likes and Favorites", "Ads and data", "App Settings"),
    *("Settings", "TikTok Shop", "Tiktok Shopping", "Income+ Wallet", "Watch Live History"),
    *("Sound", "WhoCanView", "AdditionalInfo", "ContentDisclosure", "Location"),
)


def is_export(document: Any) -> bool:
    if not isinstance(document, dict) or not all(isinstance(v, dict) for v in document.values()):
        return False
    marks = [*_OWN.items(), ("Profile", "ProfileMap"), *((m, "ChatHistory") for m in _MESSAGES)]
    return any(_holders(document.get(section), key) for section, key in marks)


def read(document: Any, options: ReadOptions) -> Iterator[Found]:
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
        if any(h["ChatHistory"] for h in _holders(messages, "ChatHistory")) or any(
            unread_fields(messages)
        ):
            yield Unread(PRIVATE)
    yield from unread_fields(document, known=_NO_WRITING)


def _post(record: object, keys: tuple[str, ...], where: str, person: str | None) -> Iterator[Found]:
    if not isinstance(record, dict):
        yield Skipped(BROKEN, where, person)
        return
    text = next(filter(None, (string(record, key) for key in keys)), "")
    date = string(record, "date") or string(record, "Date")
    yield Row(where, "" if text == "N/A" else text, person=person, date=date, zone="UTC")
    yield from unread_fields(record, text, _NO_WRITING)


def _holders(section: object, key: str) -> list[dict[str, Any]]:
    """The objects that have this key, which TikTok has moved between two levels."""
    inner = [section, *section.values()] if isinstance(section, dict) else []
    return [value for value in inner if isinstance(value, dict) and key in value]
