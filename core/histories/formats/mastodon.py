"""Mastodon's ``outbox.json``: one account's posts, boosts and direct messages."""

import re
from collections.abc import Iterator
from typing import Any

from ..history import Skipped, Unread
from ..options import ReadOptions
from ..records import NOT_THEIRS, PRIVATE, Found, Row
from . import markup
from .json_values import objects, string
from .unread import unread_fields

_ACTOR = re.compile(r"https?://([^/]+)/(?:.*/)?@?([^/]+)")
_AUDIENCES = ("#Public", "as:Public", "/followers")
_KNOWN = ("content", "contentMap", "summary", "summaryMap", "tag", "replies", "source")


def is_outbox(document: Any) -> bool:
    return any({"type", "object"} <= item.keys() for item in objects(document, "orderedItems"))


def read(document: Any, options: ReadOptions) -> Iterator[Found]:
    """A content warning stands before its post, as a title does."""
    for number, item in enumerate(objects(document, "orderedItems"), 1):
        where, post = f"record {number}", item.get("object")
        actor = _ACTOR.fullmatch(string(item, "actor")[:300])
        person = f"{actor[2]}@{actor[1]}" if actor else None
        if item.get("type") == "Announce" or not isinstance(post, dict):
            yield Skipped(NOT_THEIRS, where, person)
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
