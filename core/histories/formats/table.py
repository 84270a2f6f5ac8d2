"""Rows of cells, from a file or a DataFrame, as posts."""

import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from itertools import chain, islice, pairwise
from numbers import Real
from typing import Any, TypeAlias

from ..columns import candidates, header_score, require
from ..doubts import SAMPLE, doubts, judged, responses_as_people
from ..history import Note
from ..names import plain
from ..options import ReadOptions
from ..records import BROKEN, Found, Row, is_from_reddit, without_entities
from . import foreign, layouts

HEADER_WITHIN = 30

Line: TypeAlias = tuple[str, list[str] | None]
"""A row's place, and its cells unless they cannot be told apart."""


@dataclass(frozen=True)
class Table:
    """A header and the rows below it."""

    names: list[str]
    rows: Iterator[Line]
    above: Sequence[Line] = ()
    separator: str | None = None
    """``None`` for a sheet, whose cells cannot slip into other columns."""
    only: Callable[[Collection[int]], Iterator[Line]] | None = None
    """Reads every row with just these columns filled, where ``rows`` is only a sample."""
    nested: Sequence[str] = ()
    """Further columns, of objects or vectors, whose cells ``only`` puts after the others."""

    def __post_init__(self) -> None:
        foreign.refuse_messages(self.names)

    @classmethod
    def of(cls, lines: Iterator[Line], options: ReadOptions, separator: str | None) -> "Table":
        filled = (line for line in lines if line[1] is None or "".join(line[1]).strip())
        top = list(islice(filled, HEADER_WITHIN))
        if not top:
            return cls([], filled)
        _, at = best_header([cells or [] for _, cells in top], options)
        names = [name.strip() for name in top[at][1] or []]
        while names and not names[-1]:
            names.pop()
        below = [cells for _, cells in top[at + 1 :] if cells]
        numbered = all(len(row) == len(names) + 1 and row[0].isdigit() and row[-1] for row in below)
        if separator and below and numbered and len(names) > 1:  # as R's write.table leaves it
            names.insert(0, "")
        if options.keep_all and not separator:  # a sheet's last columns need no name to be kept
            names += [""] * (max((len(row) for row in below if row[-1]), default=0) - len(names))
        return cls(names, chain(top[at + 1 :], filled), top[:at], separator)


def best_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> tuple[tuple[int, ...], int]:
    """How much the likeliest row looks like a header, and which row it is."""
    widths = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    for at, (cells, below) in enumerate(pairwise(rows)):  # R and pandas name no row numbers
        if widths[at] and below and below[0].isdigit():
            is_one_short = at == 0 and 1 < len(cells) == len(below) - 1
            widths[at] += is_one_short or not cells[0].strip()
        elif at == 0 and widths[0] == len(cells) - 1 == widths[1] - 1:  # nor the rows' names
            widths[0] += not cells[0].strip()
    usual = max(widths, key=widths.count)

    def likeness(at: int) -> tuple[int, ...]:
        known = header_score(rows[at], options)
        has_text = bool(known and candidates(rows[at], "text", options))
        # A title such as "Posts" is alone in its row. So is the header of a single column.
        if widths[at] == 1 and at + 1 < len(rows) and header_score(rows[at + 1], options):
            has_text = has_text and plain("".join(rows[at])) not in ("posts", "comments")
        # Below a full row, a lone word such as "comment" is a value and not a column's name.
        if known == 1 and at and widths[at - 1] >= widths[at] > 1:
            known, has_text = 0, False
        return has_text, known if has_text else 0, widths[at] >= usual > 1, known

    at = max(range(len(rows)), key=likeness)
    return likeness(at), at


def read(table: Table, options: ReadOptions) -> Iterator[Found]:
    if not table.names and not table.above:
        return
    first = list(islice(table.rows, SAMPLE + 2))
    sample = [cells or [] for _, cells in first]
    extra = layouts.header_rows(table.names, sample)
    headers, sample = [table.names, *sample[:extra]], sample[extra:]
    known, mend = layouts.layout_of(table.names, is_survey=extra > 0)
    options, width = options.with_columns(known), len(table.names)
    columns = judged(table.names, sample, options, table.nested)
    require(table.names, options, table.nested)
    if extra and (responses := responses_as_people(columns, sample)):
        options = replace(options, person_column=responses)
        columns = judged(table.names, sample, options, table.nested)
    zone = layouts.zone(headers[-1], columns.places.get("date"))
    columns = replace(columns, zone=zone or columns.zone)
    yield from doubts(columns, sample)
    yield columns.note()
    for where, _ in first[:extra]:
        yield Note("Further rows of the header were not read as posts", where)
    needed = max(columns.places.get(role, 0) for role in ("text", "person"))
    nobody = "" if "person" in columns.places else None
    holds_lists = layouts.holds_lists(columns)
    is_reddits = is_from_reddit(table.names)
    for where, _ in table.above:
        yield Note("Rows above the header were not read", where)
    rows = table.only({*columns.used, *columns.sides}) if table.only else chain(first, table.rows)
    for where, cells in islice(rows, extra, None):
        if cells and len(cells) > width and table.separator and "".join(cells[width:]).strip():
            # With one column, a separator can only be part of the text.
            cells = [table.separator.join(cells)] if width == 1 else None
        if cells is None or (table.separator and len(cells) <= needed):
            yield Row(where, person=nobody, skip=BROKEN)
            continue
        if len(cells) < width:
            if table.separator:
                yield Note("A row has fewer cells than the header", where)
            cells += [""] * (width - len(cells))
        if width > 1 and cells in headers:
            yield Note("The header is repeated", where)
        elif holds_lists:
            yield from layouts.listed_posts(columns.row(where, cells))
        else:
            cells = [*map(without_entities, cells)] if is_reddits else cells
            yield mend(columns.row(where, cells), cells)


def is_frame(value: object) -> bool:
    """Whoever has a DataFrame has loaded pandas, and nobody else should wait for it."""
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def of_frame(frame: Any) -> Table:
    """An index that has a name, or holds dates, is a column too."""
    import pandas as pd

    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels or (frame.index.name is None and isinstance(frame.index, pd.DatetimeIndex)):
        frame = frame.reset_index(levels or None, allow_duplicates=True)
    rows = (
        [None if cell is pd.NA or cell is pd.NaT else cell for cell in row]
        for row in frame.itertuples(index=False, name=None)
    )
    return Table([str(name).strip() for name in frame.columns], typed_lines(rows))


def typed_lines(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, row in enumerate(rows, 1):
        yield f"row {number}", [as_text(cell) for cell in row]


def as_text(value: Any) -> str:
    """A typed cell as it would stand in a CSV file."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, Real) and not isinstance(value, bool):
        if value != value:
            return ""
        if value % 1 == 0:  # one missing id makes floats of all the others
            return str(int(value))  # type: ignore[call-overload]
    if hasattr(value, "tolist"):  # pandas reads a Parquet list as an array
        value = value.tolist()
    return "" if value is None else str(value)
