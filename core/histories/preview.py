"""The top of a table, for a user who has to choose its columns."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from .columns import candidates
from .formats import delimited, dispatch, foreign, frames, json_records, json_values, xlsx
from .names import plain
from .options import NotPostsError, ReadOptions
from .plan import make_plan
from .records import encodable
from .sources import Files, Source, find_sources
from .text import Text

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
    with find_sources(files) as sources:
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
    if source.suffix in frames.PARQUET:
        tables = [frames.of_parquet(source)]
    elif source.suffix in dispatch.WORKBOOKS:
        tables = list(xlsx.tables(source, options).values())
        tables = [t for t in tables if candidates(t.names, "text", options)] or tables
    else:
        text = Text.of(source, options.encoding)
        kind = dispatch.kind(text, options)
        if kind == "json":
            items = islice(json_records.records(json_values.values(text), options), ROWS)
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
