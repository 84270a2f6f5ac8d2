"""Choosing the reader for one file, by its name and how it starts."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from ..columns import candidates, header_score
from ..history import Note
from ..options import ReadOptions
from ..records import Found, Row
from ..sources import Source
from ..text import Text
from . import (
    chats,
    delimited,
    diary,
    discord,
    erisk,
    foreign,
    json_records,
    json_values,
    markup,
    mastodon,
    meta_download,
    parquet,
    table,
    telegram,
    tiktok,
    x_archive,
    xlsx,
)

_BY_SUFFIX = {".csv": "table", ".tsv": "table", ".tab": "table", ".xml": "xml"}
_BY_SUFFIX |= {".json": "json", ".jsonl": "json", ".ndjson": "json"}
_BY_SUFFIX |= {".md": "markdown", ".markdown": "markdown"}
BINARY = (*xlsx.SUFFIXES, *parquet.SUFFIXES, ".docx")
DOCUMENTS = (".md", ".markdown", ".docx")
SUFFIXES = (*_BY_SUFFIX, *BINARY, ".txt")
_EXPORTS: dict[Callable[[Any], bool], Callable[[Any, ReadOptions], Iterator[Found]]] = {
    telegram.is_export: telegram.read,
    tiktok.is_export: tiktok.read,
    mastodon.is_outbox: mastodon.read,
    diary.is_day_one: diary.read_day_one,
    discord.are_messages: discord.read_messages,
    meta_download.holds_writing: meta_download.read_document,
    x_archive.are_tweets: x_archive.read_document,
}
"""How each export's JSON document is known, and its reader."""


def read(source: Source, options: ReadOptions, apart: bool = False) -> Iterator[Found]:
    foreign.refuse(source)
    if not source.size:
        yield Note("A file is empty")
        return
    if source.suffix in xlsx.SUFFIXES:
        yield from xlsx.read(source, options, apart)
        return
    if source.suffix in parquet.SUFFIXES:
        yield from table.read(parquet.table(source), options)
        return
    if source.suffix == ".docx":
        yield from _prose(source, markup.of_word(source).splitlines, options, "paragraph")
        return
    text = Text.of(source, options.encoding)
    if not (options.encoding or text.encoding.lower().startswith(("utf", "ascii"))):
        yield Note(f"Read as {text.encoding}; if accents look wrong, choose the encoding")
    match kind(text, options):
        case "table":
            yield from table.read(delimited.table(text, options), options)
        case "json":
            yield from _json(text, options)
        case "xml":
            yield from erisk.read_xml(text.whole())
        case "markdown":
            lines = markup.of_markdown(text.whole()).splitlines
            yield from _prose(source, lines, options, "paragraph")
        case _:
            yield from _prose(source, text.lines, options, "line")


def _prose(source: Source, lines: diary.Lines, options: ReadOptions, unit: str) -> Iterator[Found]:
    """A chat or a diary. The files of a folder that are named by their days are one diary."""
    if pattern := chats.layout(lines(), options.speaker):
        yield from chats.read_text(lines(), pattern, options, unit)
        return
    day, folders = diary.day_in_name(source.name), (*source.above[-1:], *source.path.parent.parts)
    person = "/".join(folders) if day and folders else None
    for item in diary.read(lines, options, unit):
        yield item._replace(date=item.date or day, person=person) if isinstance(item, Row) else item


def ones(source: Source, options: ReadOptions) -> Iterator[int]:
    """A 1 for each record of a text file, unparsed. A document has limits of its own."""
    foreign.refuse(source)
    text = Text.of(source, options.encoding)
    match kind(text, options):
        case "table":
            yield from delimited.ones(text, options)
        case "json":
            yield from json_values.ones(text)
        case "plain":
            with text.open() as lines:
                chat = chats.layout(text.head.splitlines(), options.speaker)
                if chat:
                    yield from (1 for line in lines if chats.start_of(chat, line))
                else:
                    yield from diary.ones(lines)


def _json(text: Text, options: ReadOptions) -> Iterator[Found]:
    """A file from a download or an archive is known by its layout, whatever it is now called."""
    values = json_values.values(text)
    first = list(islice(values, 2))
    if len(first) == 1:
        for is_known, reader in _EXPORTS.items():
            if is_known(first[0][1]):
                return reader(first[0][1], options)
    return json_records.read(chain(first, values), options)


def is_export(document: object) -> bool:
    """Whether this JSON has a reader of its own, and so no columns to choose."""
    return any(is_known(document) for is_known in _EXPORTS)


def kind(text: Text, options: ReadOptions) -> str:
    """A .txt file may be Excel's "Unicode text", and a dump may have no suffix at all."""
    if text.source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[text.source.suffix]
    start = text.head.lstrip()[:2000]
    if re.match(r'[\[\s]*\{\s*"|\[\s*"[^"]*"\s*[,\]]', start):
        return "json"
    if re.match(r"<\?xml|<INDIVIDUAL", start):
        return "xml"
    if json_values.OBJECT_ON_A_LINE.search(text.head) and text.source.suffix != ".txt":
        return "json"
    if chats.layout(text.head.splitlines(), ""):
        return "plain"
    found = delimited.table(text, options)
    is_named = header_score(found.names, options) >= 2 and all(len(n) < 50 for n in found.names)
    return "table" if is_named and candidates(found.names, "text", options) else "plain"
