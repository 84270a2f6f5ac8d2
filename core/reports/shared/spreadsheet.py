"""CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

BOM = "\ufeff"
"""Without it Excel reads UTF-8 as another encoding."""
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_NUMBER = re.compile(r"[+-](?:\d+(?:[.,]\d+)*\.?|\.\d+)(?:[eE][+-]?\d+)?%? *", re.ASCII)
"""A signed number, such as a score's change of -5, starts like a formula and can run nothing."""


def csv_lines(rows: Iterable[Sequence[object]]) -> str:
    """All text is quoted, and gets an apostrophe where a spreadsheet would read a formula."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue()


def csv_file(rows: Sequence[Sequence[object]]) -> str:
    """A whole file. Each row is filled out to the length of the first, which is the header."""
    return BOM + csv_lines([*row, *[""] * (len(rows[0]) - len(row))] for row in rows)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # No file can hold a lone surrogate, and many programs stop reading at a NUL.
    value = value.encode(errors="backslashreplace").decode().replace("\0", "\\x00")
    risky = value.startswith(("\t", "\r")) or value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if risky and not _NUMBER.fullmatch(value) else value
