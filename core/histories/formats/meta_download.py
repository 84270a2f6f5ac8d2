"""Facebook's and Instagram's downloads in JSON: one person's posts, captions and comments."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from ..history import Skipped
from ..options import ReadOptions
from ..records import BROKEN, Found, Row
from ..sources import Source
from ..text import Text
from . import json_values
from .json_values import string

_FACEBOOK = (
    "your_posts|your_posts__check_ins__photos_and_videos|posts_on_other_pages_and_profiles"
    "|comments|your_comments_in_groups|group_posts_and_comments|your_posts_in_groups"
)
_INSTAGRAM = "posts|archived_posts|stories|reels|post_comments|reels_comments|threads_and_replies"
_NAME = re.compile(rf"((?P<facebook>{_FACEBOOK})|{_INSTAGRAM})(_\d+)?\.json")
_TOPS = ("your_facebook_activity", "your_activity_across_facebook", "your_instagram_activity")
_FOLDERS = ("posts", "comments", "comments_and_reactions", "groups", "content", "media", "threads")
_WRAPPERS = {"comments_v2", "group_comments_v2", "group_posts_v2", "status_updates_v2"}
_WRAPPERS |= {"comments_media_comments", "comments_reels_comments", "text_post_app_text_posts"}
_WRAPPERS |= {"ig_stories", "ig_reels_media", "ig_archived_post_media"}
_OLDER_WRAPPERS = {"comments", "status_updates", "group_posts", "activity_log_data"}
_POST_KEYS = {"timestamp", "title", "data", "attachments", "tags"}
_DATA_KEYS = {"post", "comment", "update_timestamp", "backdated_timestamp"}
_LOOKED_AT = 200


def is_writing(source: Source, name: str) -> bool:
    """Names such as comments.json are anyone's, so the layout decides."""
    if not _NAME.fullmatch(name):
        return False
    if not set(_TOPS).isdisjoint(source.path.parts):
        return True
    text = Text.of(source, None)
    if not any(f'{key}"' in text.head for key in ("timestamp", *_WRAPPERS)):
        return False
    if "post_comments" in name and "string_map_data" in text.head:
        return True
    return holds_writing(next(json_values.values(text), ("", None))[1])


def owner(name: str) -> str:
    found = _NAME.fullmatch(name)
    return "Facebook account" if found and found["facebook"] else "Instagram account"


def top(path: PurePosixPath) -> PurePosixPath | None:
    """The download's own folder, if the path shows that it lies in one."""
    return next((folder.parent for folder in path.parents if folder.name in _TOPS), None)


def folder(path: PurePosixPath) -> PurePosixPath:
    """The download that a file of writing belongs to."""
    return top(path) or (path.parent.parent if path.parent.name in _FOLDERS else path.parent)


def holds_writing(document: object) -> bool:
    if isinstance(document, dict) and document.keys() & _WRAPPERS:
        return True
    return any(map(_is_writing, _records(document)[:_LOOKED_AT]))


def _is_writing(record: object) -> bool:
    if not isinstance(record, dict):
        return False
    data = _objects(record, "data")
    if "timestamp" in record and any(item.keys() == {"post"} for item in data):
        return True
    if "timestamp" in record and record.keys() <= _POST_KEYS:
        return bool(data or _objects(record, "attachments")) and all(
            item.keys() <= _DATA_KEYS for item in data
        )
    if "media" in record and record.keys() <= {"media", "title", "creation_timestamp"}:
        return any("creation_timestamp" in item for item in [record, *_objects(record, "media")])
    return bool(string(record, "string_map_data", "Comment", "value"))


def read(source: Source, options: ReadOptions) -> Iterator[Found]:
    for _, document in json_values.values(Text.of(source, options.encoding)):
        yield from read_document(document)


def read_document(document: object) -> Iterator[Found]:
    for number, record in enumerate(_records(document), 1):
        where = f"record {number}"
        if not isinstance(record, dict) or (written := _written(record)) is None:
            yield Skipped(BROKEN, where)
        else:
            parts = dict.fromkeys(repaired(part) for part in written if part.strip())
            yield Row(where, "\n\n".join(parts), date=_date(record))


def repaired(text: str) -> str:
    """Each byte of UTF-8 is written as a character of its own."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _records(document: object) -> list[object]:
    while isinstance(document, dict) and (keys := document.keys() & (_WRAPPERS | _OLDER_WRAPPERS)):
        document = document[min(keys)]
    return document if isinstance(document, list) else [document]


def _objects(value: object, key: str) -> list[dict[str, Any]]:
    inner = value.get(key) if isinstance(value, dict) else None
    return [item for item in inner if isinstance(item, dict)] if isinstance(inner, list) else []


def _fields(record: dict[str, Any]) -> list[object]:
    fields = record.get("string_map_data")
    return (
        [*fields.values()] if isinstance(fields, dict) else [*_objects(record, "string_list_data")]
    )


def _written(record: dict[str, Any]) -> list[str] | None:
    """The person's own words. Facebook's title, "Ann shared a link", is not among them."""
    if "string_map_data" in record:
        comment = string(record, "string_map_data", "Comment", "value")
        if comment or string(record, "string_map_data", "Time", "timestamp"):
            return [comment]
        # The keys are in the account's language. The comment comes before the post's owner.
        values = [value for field in _fields(record) if (value := string(field, "value"))]
        return values[:1] if len(values) > 1 else None
    if "string_list_data" in record:
        return [string(field, "value") for field in _fields(record)]
    if "label_values" in record:
        fields = _objects(record, "label_values")
        return [string(field, "value") for field in fields if field.get("label") == "Message"]
    if "media" in record or "creation_timestamp" in record:
        return [string(item, "title") for item in [record, *_objects(record, "media")]]
    keys = (("post",), ("comment",), ("comment", "comment"))
    own = [string(item, *path) for item in _objects(record, "data") for path in keys]
    attached = [
        item for group in _objects(record, "attachments") for item in _objects(group, "data")
    ]
    return own + [string(item, "media", "description") for item in attached]


def _date(record: dict[str, Any]) -> str:
    comments = [item.get("comment") for item in _objects(record, "data")]
    holders = [record, *_objects(record, "media"), *_fields(record), *comments]
    dates = (string(item, key) for item in holders for key in ("timestamp", "creation_timestamp"))
    return next((date for date in dates if date not in ("", "0")), "")
