"""Discord's data package: the owner's messages, in a folder for each channel."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import Any

from ..dates import FileDates, UnreadableDateError
from ..history import Note
from ..options import ReadOptions
from ..records import BROKEN, UNDATED, Found, Row
from ..sources import Source
from . import chats, delimited, json_values
from .json_values import string, unread_fields

_IN_SERVERS = re.compile(r"GUILD_\w+|(PUBLIC|ANNOUNCEMENT)_THREAD|[025]|1[0135]")  # once numbers
_CODES = (
    (re.compile(r"<@[!&]?\d+>"), "@someone"),
    (re.compile(r"<#\d+>"), "#channel"),
    (re.compile(r"<a?(:\w+:)\d+>"), r"\1"),
    (re.compile(r"<t:\d+(:\w)?>"), "a time"),
    (re.compile(r"(\|\||\*\*|__|~~)(.{1,2000}?)\1"), r"\2"),
)


def is_in_a_server(channel: Source) -> bool:
    """Whether this ``channel.json`` is of a channel that is not private."""
    return bool(_IN_SERVERS.fullmatch(string(json_values.document(channel.text()), "type")))


def are_messages(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else None
    return isinstance(first, dict) and {"ID", "Timestamp", "Contents"} <= first.keys()


def read(source: Source, options: ReadOptions) -> Iterator[Found]:
    if source.suffix == ".csv":
        table = delimited.table(source, ReadOptions(text_column="Contents"))
        rows = (cells and dict(zip(table.names, cells, strict=False)) for _, cells in table.rows)
        return read_messages(list(rows), options)
    document = json_values.document(source.text())
    return read_messages(document if isinstance(document, list) else [document], options)


def read_messages(records: Sequence[Any], options: ReadOptions) -> Iterator[Found]:
    """The file has the newest first, and a run must be read as it was written."""
    messages = []
    dates = FileDates(options.day_first, lambda: (string(r, "Timestamp") for r in records))
    for number, record in enumerate(records, 1):
        yield from unread_fields(record, known=("Contents", "Attachments"))
        if not isinstance(record, dict) or "Contents" not in record:
            yield Row(f"record {number}", skip=BROKEN)
            continue
        text, when = string(record, "Contents"), None
        for code, words in _CODES:
            text = code.sub(words, text)
        try:
            moment = dates.parse(string(record, "Timestamp"), f"record {number}", UTC)
            when = moment.date if moment else None
        except UnreadableDateError:
            yield Note(UNDATED, f"record {number}")
        messages.append(chats.Message(f"record {number}", "", text.strip(), when))
    messages.reverse()
    messages.sort(key=lambda message: message.when.timestamp() if message.when else 0)
    yield from chats.runs(messages, "", None)
