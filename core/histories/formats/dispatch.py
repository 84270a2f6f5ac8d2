"""Choosing the reader for one file, by its name and how it starts."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from ..columns import candidates, header_score
from ..history import Note
from ..options import ReadOptions
from ..records import Found
from ..sources import Source
from ..text import Text
from . import (
    delimited,
    erisk,
    foreign,
    json_records,
    json_values,
    meta_download,
    parquet,
    plain_text,
    table,
    x_archive,
    xlsx,
)

_BY_SUFFIX = {".csv": "table", ".tsv": "table", ".tab": "table", ".xml": "xml"}
_BY_SUFFIX |= {".json": "json", ".jsonl": "json", ".ndjson": "json"}
BINARY = (*xlsx.SUFFIXES, *parquet.SUFFIXES)
SUFFIXES = (*_BY_SUFFIX, *BINARY, ".txt")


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
    text = Text.of(source, options.encoding)
    if not options.encoding and "1252" in text.encoding:
        yield Note("Read as Windows-1252; if accents look wrong, choose the encoding")
    match kind(text, options):
        case "table":
            yield from table.read(delimited.table(text, options), options)
        case "json":
            yield from _json(text, options)
        case "xml":
            yield from erisk.read_xml(text.whole())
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
