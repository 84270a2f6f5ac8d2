"""Telegram's ``result.json``: one chat, one channel, or a whole account."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timezone
from typing import Any

from ..history import Unread
from ..options import ReadOptions
from ..records import NOT_THEIRS, PRIVATE, Found
from . import chats
from .chats import Message
from .json_values import objects, string, unread_fields

_KNOWN = {"text", "text_entities", "from", "author", "forwarded_from", "saved_from", "reactions"}
_KNOWN |= {"photo", "file", "file_name", "thumbnail", "title", "performer", "inline_bot_buttons"}


def is_export(document: Any) -> bool:
    if not isinstance(document, dict):
        return False
    if "chats" in document or "left_chats" in document:
        return any("type" in chat and "messages" in chat for chat in _chats(document))
    return {"type", "id"} <= document.keys() and any(
        {"id", "type", "date", "text"} <= message.keys()
        for message in objects(document, "messages")
    )


def read(document: Any, options: ReadOptions) -> Iterator[Found]:
    if "messages" not in document:
        yield from _account(document)
        return
    kind, records = string(document, "type"), _records(document)
    if kind.endswith("channel") or kind == "saved_messages":
        speakers, theirs, person = [""] * len(records), "", string(document, "name") or None
        for record in records:  # a channel's messages are posts, each by itself
            for row in chats.runs([_message(record, "")], "", person):
                yield row._replace(skip=NOT_THEIRS) if _is_forwarded(record) else row
    else:
        speakers = _speakers(records)
        found = [_message(r, name) for r, name in zip(records, speakers, strict=True)]
        yield from chats.read(found, options)
        theirs = (options.speaker or "").casefold()
    for record, speaker in zip(records, speakers, strict=True):
        if speaker.casefold() == theirs and not _is_forwarded(record):
            yield from unread_fields(record, known=_KNOWN)


def _account(document: Any) -> Iterator[Found]:
    """Only what the account's owner wrote in public groups is read."""
    about = document.get("personal_information")
    owner = f"user{string(about, 'user_id')}"
    person = f"{string(about, 'first_name')} {string(about, 'last_name')}".strip() or None
    for number, chat in enumerate(_chats(document), 1):
        kind = string(chat, "type")
        if kind == "public_supergroup" and owner != "user":
            found = (_message(r, string(r, "from_id"), f"chat {number}, ") for r in _records(chat))
            yield from chats.runs(found, owner, person)
        elif _records(chat):
            what = "channels" if kind.endswith("channel") else PRIVATE
            yield Unread(what, "export one by itself to have it read")
    yield from unread_fields(document.get("stories"), known=("media",))


def _chats(document: dict[str, Any]) -> list[dict[str, Any]]:
    return [chat for key in ("chats", "left_chats") for chat in objects(document.get(key), "list")]


def _records(chat: dict[str, Any]) -> list[dict[str, Any]]:
    return [record for record in objects(chat, "messages") if record.get("type") != "service"]


def _speakers(records: list[dict[str, Any]]) -> list[str]:
    """Each message's writer. Two who share a name are told apart by their ids."""
    names: dict[str, str] = {}
    keys = [string(record, "from_id") or string(record, "from") for record in records]
    for key, record in zip(keys, records, strict=True):
        if key not in names:
            names[key] = chats.speaker_name(string(record, "from")) or "Deleted account"
    uses = Counter(names.values())
    return [names[key] if uses[names[key]] == 1 else f"{names[key]} ({key})" for key in keys]


def _is_forwarded(record: dict[str, Any]) -> bool:
    return record.get("forwarded_from", record.get("from")) != record.get("from")


def _message(record: dict[str, Any], speaker: str, within: str = "") -> Message:
    """What someone forwards is not their own words."""
    text = record.get("text")
    pieces = [] if _is_forwarded(record) else text if isinstance(text, list) else [text]
    where = f"{within}message {string(record, 'id')[:20]}"
    return Message(where, speaker, "".join(map(_words, pieces)).strip(), _when(record))


def _words(piece: object) -> str:
    text = string(piece) or string(piece, "text")
    if string(piece, "type") == "blockquote":
        return "".join(f"\n> {line}" for line in text.splitlines()) + "\n"
    return text


def _when(record: dict[str, Any]) -> datetime | None:
    """The local time and Unix time together give the zone."""
    local = unix = None
    with suppress(ValueError):
        local = datetime.fromisoformat(string(record, "date"))
    with suppress(ValueError, OverflowError, OSError):
        unix = datetime.fromtimestamp(int(string(record, "date_unixtime")), UTC)
        if local and (offset := local.replace(tzinfo=UTC) - unix):
            return local.replace(tzinfo=timezone(offset))
    return local or unix
