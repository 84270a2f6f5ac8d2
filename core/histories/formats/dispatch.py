"""Choosing the reader for one file, by its name and how it starts."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...errors import InputError
from ..columns import candidates, header_score
from ..history import Note, Skipped
from ..options import ReadOptions
from ..records import Found, Row
from ..sources import Source
from ..text import Text
from . import delimited, erisk_xml, json_records, json_values, plain_text, table, xlsx

_BY_SUFFIX = {".csv": "table", ".tsv": "table", ".tab": "table", ".xml": "xml"}
_BY_SUFFIX |= {".json": "json", ".jsonl": "json", ".ndjson": "json"}
WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (*_BY_SUFFIX, *WORKBOOKS, ".txt")
_FOREIGN = {".xls", ".ods", ".numbers", ".doc", ".docx", ".rtf", ".pdf", ".html", ".htm", ".js"}
_FOREIGN |= {".parquet", ".tar", ".tgz", ".7z", ".rar"}


def read(source: Source, options: ReadOptions) -> Iterator[Found]:
    if source.suffix in _FOREIGN:
        raise InputError(
            f"This kind of {source.suffix} file is not read. Give a .csv, .xlsx, .json, .jsonl, "
            ".txt or .xml file, a zip of them, or tweets.js from X's archive."
        )
    if not source.size:
        yield Note("A file is empty")
        return
    if source.suffix in WORKBOOKS:
        yield from _sheets(source, options)
        return
    text = Text.of(source, options.encoding)
    if not options.encoding and "1252" in text.encoding and not text.head.isascii():
        yield Note("Read as Windows-1252; if accents look wrong, choose the encoding")
    match kind(text, options):
        case "table":
            yield from table.read(delimited.table(text, options), options)
        case "json":
            yield from json_records.read(json_values.values(text), options)
        case "xml":
            yield from erisk_xml.read(text.whole())
        case _:
            yield from plain_text.read(text.lines())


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
    where = f"{sheet}, {item.where}"
    if isinstance(item, Note):
        return replace(item, where=where)
    person = sheet if item.person is None else item.person
    if isinstance(item, Row):
        return item._replace(where=where, person=person)
    return Skipped(item.reason, where, person)
