"""The top of a table, for a user who has to choose its columns, and a table to fill in."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from .formats import delimited, dispatch, foreign, json_records, json_values, parquet, xlsx
from .names import plain
from .options import NotPostsError, ReadOptions
from .plan import make_plan
from .records import encodable
from .sources import Files, Source, find_sources
from .text import Text

TEMPLATE = (
    "\ufeff"  # without it, Excel does not read the file as UTF-8
    "person,date,text\r\n"
    'A,2024-03-01,"Put one post in each row. Commas, quotes and line breaks are fine."\r\n'
    "A,2024-03-14 21:30,The person and date columns can be left out.\r\n"
    "B,2024-04-02,Give each person a code rather than their name.\r\n"
).encode()
"""Its posts are invented and model-written."""
ROWS = 5
_FILES_TRIED = 10
_NEVER_SHOWN = ("", "ip", "ipaddress")


@dataclass(frozen=True)
class Preview:
    names: list[str]
    rows: list[dict[str, str]]


def preview(files: Files, options: ReadOptions) -> Preview | None:
    """The columns of the first few files that have any, or ``None`` if their layout is fixed."""
    options = ReadOptions(encoding=options.encoding)
    with find_sources(files, held=True) as sources:
        parts = make_plan(sources, options).parts[:_FILES_TRIED]
        rows = []
        for part in parts:
            with suppress(NotPostsError):
                rows += _top(part.source, options) if part.source else []
    names = [
        name for name in {n: 0 for row in rows for n in row} if plain(name) not in _NEVER_SHOWN
    ]
    if not names:
        return None
    return Preview(names, [{name: row.get(name, "") for name in names} for row in rows])


def _top(source: Source, options: ReadOptions) -> list[dict[str, str]]:
    foreign.refuse(source)
    if source.suffix in dispatch.DOCUMENTS:
        return []
    if source.suffix in parquet.SUFFIXES:
        tables = [parquet.table(source)]
    elif source.suffix in xlsx.SUFFIXES:
        sheets = xlsx.tables(source, options)
        tables = [sheets[name] for name in xlsx.with_posts(sheets, options) or sheets]
    else:
        text = Text.of(source, options.encoding)
        kind = dispatch.kind(text, options)
        if kind == "json":
            values = [
                v for v in islice(json_values.values(text), 200) if not dispatch.is_export(v[1])
            ]
            items = islice(json_records.records(values, options), ROWS)
            return [
                {encodable(key): encodable(cell) for key, cell in item.values.items()}
                for item in items
                if isinstance(item, json_records.Fields)
            ]
        tables = [delimited.table(text, options)] if kind == "table" else []
    return [
        dict(zip(table.names, cells or [], strict=False))
        for table in tables
        for _, cells in islice(table.rows, ROWS)
    ]
