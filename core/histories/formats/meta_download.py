"""Facebook's and Instagram's downloads in JSON: one person's posts, captions and comments."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from .. import limits
from ..decoding import ungarbled
from ..options import ReadOptions
from ..records import BROKEN, Found, Row
from ..sources import Source
from . import json_values
from .json_values import is_prose, objects, string, unread_fields

_FACEBOOK = (
    "your_posts|your_posts__check_ins__photos_and_videos|posts_on_other_pages_and_profiles"
    "|comments|your_comments_in_groups|group_posts_and_comments|your_posts_in_groups"
    "|profile_posts|archive|your_videos|your_uncategorized_photos|your_photos|your_reels"
)
_INSTAGRAM = "posts|archived_posts|stories|reels|igtv_videos"
_INSTAGRAM += "|post_comments|reels_comments|threads_and_replies"
_NAME = re.compile(rf"((?P<facebook>{_FACEBOOK})|{_INSTAGRAM})(_\d+)?\.json")
TOP = re.compile(r"(your|this_profile\S{1,3}s)_(activity_across_)?(facebook|instagram)(_activity)?")
"""The folder that holds an account's activity."""
FOLDERS = ("posts", "comments", "comments_and_reactions", "groups", "content", "media", "threads")
"""Those that hold the files of writing, in an older layout."""
_WRAPPERS = {"comments_v2", "group_comments_v2", "group_posts_v2", "status_updates_v2"}
_WRAPPERS |= {"comments_media_comments", "comments_reels_comments", "text_post_app_text_posts"}
_WRAPPERS |= {"ig_stories", "ig_reels_media", "ig_archived_post_media"}
_PHOTOS = {"photos", "other_photos_v2"}
_WRAPPERS |= {"videos_v2", "other_photos_v2", "ig_igtv_media"}
_OLDER_WRAPPERS = {"photos", "comments", "status_updates", "group_posts", "activity_log_data"}
_POST_KEYS = {"timestamp", "title", "data", "attachments", "tags"}
_DATA_KEYS = {"post", "comment", "update_timestamp", "backdated_timestamp"}
_LOOKED_AT = 200
_TAG = re.compile(r"@\[\d+:\d+:([^\]]{1,200})\]")
_OWN_WORDS = re.compile(
    "message|caption|comment|text|mensaje|mensagem|messaggio|nachricht|bericht|légende|legenda"
    "|leyenda|pie de foto|didascalia|bildunterschrift|bijschrift",
    re.IGNORECASE,
)
_NOT_OWN_WORDS = re.compile(r"t[ií]t\w+|n[ao]m\w*|url|link|place|location|app\w*", re.IGNORECASE)
_KNOWN = {"title", "name", "uri", "author", "group", "tags", "place", "external_context"}
_KNOWN |= {"media_metadata", "comments", "cover_photo"}
"""Fields of Facebook's words or other people's."""


def is_named_for_writing(source: Source, name: str) -> bool:
    """Whether a file that is known to lie in a download is named like one of posts."""
    folders = (*source.above, *source.path.parent.parts)
    is_album = folders[-1:] == ("album",) and source.suffix == ".json"
    return (is_album or bool(_NAME.fullmatch(name))) and "messages" not in folders


def is_writing(source: Source, name: str) -> bool:
    """Names such as comments.json are anyone's, so the layout decides."""
    if not _NAME.fullmatch(name):
        return False
    head = source.head()
    if not any(f'{key}"' in head for key in ("timestamp", *_WRAPPERS)):
        return False
    if "label_values" in head or ("post_comments" in name and "string_map_data" in head):
        return True
    return holds_writing(next(json_values.values(source), ("", None))[1])


def owner(source: Source, name: str) -> str:
    tops = [part for part in (*source.above, *source.path.parts) if TOP.fullmatch(part)]
    found = _NAME.fullmatch(name)
    is_facebook = "facebook" in tops[0] if tops else found and found["facebook"]
    return "Facebook account" if is_facebook else "Instagram account"


def holds_writing(document: object) -> bool:
    if isinstance(document, dict) and document.keys() & _WRAPPERS:
        return True
    return any(_is_writing(record) for _, record in islice(_records(document), _LOOKED_AT))


def _is_writing(record: object) -> bool:
    if not isinstance(record, dict):
        return False
    data = objects(record, "data")
    if "timestamp" in record and any(item.keys() == {"post"} for item in data):
        return True
    if "label_values" in record:
        return any(_OWN_WORDS.fullmatch(label) for label, _ in _labelled(record))
    if "timestamp" in record and record.keys() <= _POST_KEYS:
        return bool(data or objects(record, "attachments")) and all(
            item.keys() <= _DATA_KEYS for item in data
        )
    if "media" in record and record.keys() <= {"media", "title", "creation_timestamp"}:
        return any("creation_timestamp" in item for item in [record, *objects(record, "media")])
    return bool(string(record, "string_map_data", "Comment", "value"))


def read(source: Source, options: ReadOptions) -> Iterator[Found]:
    for _, document in json_values.values(source):
        yield from read_document(document, options)


def read_document(document: object, options: ReadOptions) -> Iterator[Found]:
    for number, (wrapper, record) in enumerate(_records(document), 1):
        where = f"record {number}"
        written = _written(record, wrapper) if isinstance(record, dict) else None
        if isinstance(record, dict) and written is not None:
            parts = dict.fromkeys(_TAG.sub(r"\1", ungarbled(p)) for p in written if p.strip())
            yield Row(where, "\n\n".join(parts), date=_date(record))
        else:
            yield Row(where, skip=BROKEN)
        for note in unread_fields(record, "\n".join(written or ()), _KNOWN):
            yield replace(note, message=ungarbled(note.message))
    if isinstance(document, dict) and (wrappers := _wrappers(document)):
        yield from unread_fields(document, known={*wrappers, *_KNOWN})


def _wrappers(document: dict[str, Any]) -> list[str]:
    """The keys that lead to records. Their names gain a new version now and then."""
    known = _WRAPPERS | _OLDER_WRAPPERS
    return [key for key in document if key in known or re.sub(r"_v\d+$", "_v2", key) in known]


def _records(document: object, wrapper: str = "", depth: int = 0) -> Iterator[tuple[str, object]]:
    """Each record, with the key of its list."""
    if isinstance(document, dict) and depth < limits.JSON_DEPTH and (keys := _wrappers(document)):
        for key in keys:
            yield from _records(document[key], key, depth + 1)
    else:
        yield from ((wrapper, r) for r in (document if isinstance(document, list) else [document]))


def _labelled(record: dict[str, Any]) -> list[tuple[str, str]]:
    """The labels and values of a record in the newest layout."""
    fields = objects(record, "label_values")
    return [(ungarbled(string(field, "label")), string(field, "value")) for field in fields]


def _fields(record: dict[str, Any]) -> list[object]:
    fields = record.get("string_map_data")
    return [*(fields.values() if isinstance(fields, dict) else objects(record, "string_list_data"))]


def _written(record: dict[str, Any], wrapper: str) -> list[str] | None:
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
        fields = _labelled(record)
        if own := [value for label, value in fields if _OWN_WORDS.fullmatch(label)]:
            return own
        # Labels are in the account's language. In one that we lack, a lone sentence is the post.
        prose = [
            v for label, v in fields if is_prose("", v) and not _NOT_OWN_WORDS.fullmatch(label)
        ]
        return prose if len(prose) == 1 else []
    if wrapper in _PHOTOS:  # a photo's title is its album's
        return [string(record, "description")]
    if "media" in record or "creation_timestamp" in record:
        items = [record, *objects(record, "media")]
        return [string(item, key) for item in items for key in ("title", "description")]
    keys = (("post",), ("comment",), ("comment", "comment"))
    own = [string(item, *path) for item in objects(record, "data") for path in keys]
    attached = [item for group in objects(record, "attachments") for item in objects(group, "data")]
    return own + [string(item, "media", "description") for item in attached]


def _date(record: dict[str, Any]) -> str:
    comments = [item.get("comment") for item in objects(record, "data")]
    holders = [record, *objects(record, "media"), *_fields(record), *comments]
    dates = (string(item, key) for item in holders for key in ("timestamp", "creation_timestamp"))
    return next((date for date in dates if date not in ("", "0")), "")
