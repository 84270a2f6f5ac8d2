"""Choosing the reader for one file, by its name and how it starts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from ..columns import candidates, header_score
from ..history import Note
from ..options import ReadOptions
from ..records import Found, Row
from ..sources import Source
from ..text import Text
from . import (
    delimited,
    erisk_xml,
    foreign,
    frames,
    json_records,
    json_values,
    meta_download,
    plain_text,
    table,
    x_archive,
    xlsx,
)

_BY_SUFFIX = {".csv": "table", ".tsv": "table", ".tab": "table", ".xml": "xml"}
_BY_SUFFIX |= {".json": "json", ".jsonl": "json", ".ndjson": "json"}
WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (*_BY_SUFFIX, *WORKBOOKS, *frames.PARQUET, ".txt")


def read(source: Source, options: ReadOptions) -> Iterator[Found]:
    foreign.refuse(source)
    if not source.size:
        yield Note("A file is empty")
        return
    if source.suffix in WORKBOOKS:
        yield from _sheets(source, options)
        return
    if source.suffix in frames.PARQUET:
        yield from table.read(frames.of_parquet(source), options)
        return
    text = Text.of(source, options.encoding)
    if not options.encoding and "1252" in text.encoding and not text.head.isascii():
        yield Note("Read as Windows-1252; if accents look wrong, choose the encoding")
    match kind(text, options):
        case "table":
            yield from table.read(delimited.table(text, options), options)
        case "json":
            yield from _json(text, options)
        case "xml":
            yield from erisk_xml.read(text.whole())
        case _:
            yield from plain_text.read(text.lines())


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
                yield from plain_text.ones(lines)


def _json(text: Text, options: ReadOptions) -> Iterator[Found]:
    """A file from a download or an archive is known by its layout, whatever it is now called."""
    values = json_values.values(text)
    first = list(islice(values, 1))
    if first and not first[0][0]:
        document = first[0][1]
        if meta_download.holds_writing(document):
            return meta_download.read_document(document)
        if isinstance(document, list) and x_archive.are_tweets(document):
            return x_archive.read_records((f"record {n}", r) for n, r in enumerate(document, 1))
    return json_records.read(chain(first, values), options)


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
    found = delimited.table(text, options)
    is_named = header_score(found.names, options) >= 2 and all(len(n) < 50 for n in found.names)
    return "table" if is_named and candidates(found.names, "text", options) else "plain"


def _sheets(source: Source, options: ReadOptions) -> Iterator[Found]:
    """Every sheet with a text column. Where several name nobody, each is a person."""
    sheets = xlsx.tables(source, options)
    wanted = [name for name in sheets if candidates(sheets[name].names, "text", options)]
    wanted = wanted or list(sheets)[:1]
    for name, sheet in sheets.items():
        if name not in wanted:
            yield Note("A sheet with no text column was not read", name)
        elif len(wanted) == 1:
            yield from table.read(sheet, options)
        else:
            for item in table.read(sheet, options):
                yield _on_sheet(item, name)


def _on_sheet(item: Found, sheet: str) -> Found:
    where = f"{sheet}, {item.where}" if item.where else sheet
    if isinstance(item, Note):
        return replace(item, where=where)
    person = sheet if item.person is None else item.person
    if isinstance(item, Row):
        return item._replace(where=where, person=person)
    return replace(item, where=where, person=person)
