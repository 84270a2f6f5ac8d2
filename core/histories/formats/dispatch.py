"""Choosing the reader for one file, by its name and how it starts."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import Any

from .. import limits
from ..columns import candidates, header_score
from ..history import Note
from ..options import ReadOptions
from ..records import Found, Row
from ..sources import Source
from . import (
    chats,
    delimited,
    diary,
    discord,
    erisk,
    foreign,
    json_exports,
    json_records,
    json_values,
    markup,
    meta_download,
    parquet,
    table,
    telegram,
    x_archive,
    xlsx,
)

_TEXT = {".csv": "table", ".tsv": "table", ".tab": "table", ".xml": "xml"}
_TEXT |= {".json": "json", ".jsonl": "json", ".ndjson": "json"}
_TEXT |= {".md": "markdown", ".markdown": "markdown"}
BINARY = {".xlsx": "workbook", ".xlsm": "workbook", ".docx": "word"}
BINARY |= dict.fromkeys(parquet.SUFFIXES, "parquet")
KINDS = _TEXT | BINARY
"""What a file's suffix says that it is."""
DOCUMENTS = (".md", ".markdown", ".docx")
_EXPORTS: dict[Callable[[Any], bool], Callable[[Any, ReadOptions], Iterator[Found]]] = {
    telegram.is_export: telegram.read,
    json_exports.is_tiktok: json_exports.read_tiktok,
    json_exports.is_mastodon: json_exports.read_mastodon,
    json_exports.is_day_one: json_exports.read_day_one,
    discord.are_messages: discord.read_messages,
    meta_download.holds_writing: meta_download.read_document,
    x_archive.are_tweets: x_archive.read_document,
}
"""How each export's JSON document is known, and its reader."""


def read(source: Source, options: ReadOptions, apart: bool = False) -> Iterator[Found]:
    found = kind(source, options)
    if not source.size:
        yield Note("A file is empty")
        return
    is_guessed = source.suffix not in BINARY and not source.chosen_encoding
    if is_guessed and not (source.encoding or "utf").lower().startswith(("utf", "ascii")):
        yield Note(f"Read as {source.encoding}; if accents look wrong, choose the encoding")
    match found:
        case "workbook":
            yield from xlsx.read(source, options, apart)
        case "parquet":
            yield from table.read(parquet.table(source), options)
        case "table":
            yield from table.read(delimited.table(source, options), options)
        case "json":
            yield from _json(source, options)
        case "xml":
            yield from erisk.read_xml(source.text())
        case "word" | "markdown":
            words = markup.of_word(source) if found == "word" else markup.of_markdown(source.text())
            yield from _prose(source, words.splitlines, options, "paragraph")
        case _:
            yield from _prose(source, source.lines, options, "line")


def _prose(source: Source, lines: diary.Lines, options: ReadOptions, unit: str) -> Iterator[Found]:
    """A chat or a diary. The files of a folder that are named by their days are one diary."""
    if pattern := chats.layout(lines(), options.speaker):
        yield from chats.read_text(lines(), pattern, options, unit)
        return
    if options.speaker != "":
        chats.refuse_unknown(lines())
    if options.speaker:
        yield Note("No chat was recognised in a text, so all of it was read as one person's")
    day, folders = diary.day_in_name(source.name), (*source.above[-1:], *source.path.parent.parts)
    person = "/".join(folders) if day and folders else None
    for item in diary.read(lines, options, unit):
        yield item._replace(date=item.date or day, person=person) if isinstance(item, Row) else item


def count(source: Source, options: ReadOptions) -> int:
    """The records in a text file, unparsed, up to one too many. A document has its own limits."""
    found, total = kind(source, options), 0
    records: Iterable[Any] = ()
    with source.as_text() as lines, suppress(csv.Error):
        if found == "table":
            top = delimited.table(source, options)
            rows = csv.reader(lines, delimiter=top.separator or ",", skipinitialspace=True)
            records = islice((row for row in rows if any(row)), len(top.above) + 1, None)
        elif found == "json" and json_values.has_a_value_a_line(source):
            records = (line for line in lines if not line.isspace())
        elif found == "plain" and (chat := chats.layout(source.lines(), options.speaker)):
            records = (line for line in lines if chats.start_of(chat, line))
        elif found == "plain":
            records = (part for is_blank, part in groupby(lines, str.isspace) if not is_blank)
        for _ in islice(records, limits.POSTS + 1):
            total += 1
    return total


def _json(source: Source, options: ReadOptions) -> Iterator[Found]:
    """A file from a download or an archive is known by its layout, whatever it is now called."""
    values = json_values.values(source)
    first = list(islice(values, 2))
    if len(first) == 1:
        for is_known, reader in _EXPORTS.items():
            if is_known(first[0][1]):
                return reader(first[0][1], options)
    return json_records.read(chain(first, values), options)


def is_export(document: object) -> bool:
    """Whether this JSON has a reader of its own, and so no columns to choose."""
    return any(is_known(document) for is_known in _EXPORTS)


def kind(source: Source, options: ReadOptions) -> str:
    """A .txt file may be Excel's "Unicode text", and a dump may have no suffix at all."""
    foreign.refuse(source)
    if source.suffix in KINDS:
        return KINDS[source.suffix]
    head = source.head()
    start = head.lstrip()[:2000]
    if re.match(r'[\[\s]*\{\s*"|\[\s*"[^"]*"\s*[,\]]', start):
        return "json"
    if re.match(r"<\?xml|<INDIVIDUAL", start):
        return "xml"
    if json_values.OBJECT_ON_A_LINE.search(head) and source.suffix != ".txt":
        return "json"
    if chats.layout(head.splitlines(), ""):
        return "plain"
    found = delimited.table(source, options)
    is_named = header_score(found.names, options) >= 2 and all(len(n) < 50 for n in found.names)
    return "table" if is_named and candidates(found.names, "text", options) else "plain"
