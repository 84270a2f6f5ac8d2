"""The top of a table, for a user who has to choose its columns, and a table to fill in."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from .formats import delimited, dispatch, json_records, json_values, parquet, xlsx
from .names import plain
from .options import NotPostsError, ReadOptions
from .plan import make_plan
from .records import encodable
from .sources import Files, Source, find_sources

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
    options, rows = ReadOptions(encoding=options.encoding), []
    with find_sources(files, held=True) as sources:
        for part in make_plan(sources, options).parts[:_FILES_TRIED]:
            with suppress(NotPostsError):
                rows += _top(part.source, options) if part.source else []
    names = [
        name for name in {n: 0 for row in rows for n in row} if plain(name) not in _NEVER_SHOWN
    ]
    if not names:
        return None
    return Preview(names, [{name: row.get(name, "") for name in names} for row in rows])


def _top(source: Source, options: ReadOptions) -> list[dict[str, str]]:
    match dispatch.kind(source, options):
        case "json":
            values = islice(json_values.values(source), 200)
            items = json_records.records(
                (v for v in values if not dispatch.is_export(v[1])), options
            )
            records = (i.values for i in islice(items, ROWS) if isinstance(i, json_records.Fields))
            return [{encodable(key): encodable(r[key]) for key in r} for r in records]
        case "workbook":
            sheets = xlsx.tables(source, options)
            tables = [sheets[name] for name in xlsx.with_posts(sheets, options) or sheets]
        case "parquet":
            tables = [parquet.table(source)]
        case found:
            tables = [delimited.table(source, options)] if found == "table" else []
    return [
        dict(zip(table.names, cells or [], strict=False))
        for table in tables
        for _, cells in islice(table.rows, ROWS)
    ]
