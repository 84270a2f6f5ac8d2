"""The further header rows of a survey's export: Qualtrics writes two, and SurveyMonkey one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..columns import candidates
from ..names import plain
from ..options import ReadOptions

_IMPORT_ID = re.compile(r'\s*\{\s*"ImportId"')
_DATES = ("recordeddate", "enddate", "startdate")


def header_rows(names: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    """How many of the rows below the names are header too."""
    for count, cells in enumerate(rows[:2], 1):
        if any(map(_IMPORT_ID.match, cells)):
            return count
    cells = rows[0] if rows else []
    same = [
        plain(n) for n, cell in zip(names, cells, strict=False) if n and plain(n) == plain(cell)
    ]
    is_qualtrics = not {"responseid", *_DATES}.isdisjoint(same)
    return int(len(same) > 1 or is_qualtrics or "Open-Ended Response" in cells)


def dated(names: Sequence[str], options: ReadOptions) -> ReadOptions:
    """Elsewhere a start or end date could be anything's, such as a treatment's."""
    found = [name for date in _DATES for name in names if plain(name) == date]
    if found and options.date_column is None and not candidates(names, "date", options):
        return replace(options, date_column=found[0])
    return options


def zone(cell: str) -> str:
    """The time zone in a cell of Qualtrics' last header row."""
    found = re.search(r'"timeZone"\s*:\s*"([^"]*)"', cell)
    return found[1].replace("\\", "") if found else ""
