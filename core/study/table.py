"""A user's table, row for row, and a first guess at which column holds what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from ..batch.analyser import RowInput, skipped
from ..errors import InputError
from ..histories import limits
from ..histories.columns import candidates
from ..histories.history import Skipped
from ..histories.options import Doubt, ReadOptions
from ..histories.preview import Preview, preview
from ..histories.read import read_rows
from ..histories.records import PlacedPost, kept_of
from ..histories.report import summary
from ..histories.sources import Files, Upload
from ..reports.shared.masking import DOT, mask
from ..reports.shared.phones import mostly_phones

MOST_UPLOADED_ROWS = 20_000
EXAMPLE = Path(__file__).with_name("example.csv")
"""Model-written diary entries of 36 invented students, in term and during exams."""
_PHONES = re.compile(r"phone|mobile|contact|whatsapp|(?<![a-z])(tel|cell)(?![a-z])", re.IGNORECASE)
_QUANTITY = re.compile(r"-?(?:0|[1-9]\d*)(?:[.,]\d+)?")
"""A cell that is only this is a score or an id, however like a phone number its digits are."""


@dataclass(frozen=True)
class PostTable:
    """Each list has an item for every row, bad rows included."""

    rows: list[RowInput]
    people: list[str | None]
    """``None`` where the table names nobody."""
    columns: dict[str, list[str]]
    """The columns that the ``ReadOptions`` keep, as they are written."""
    report: str
    doubts: list[str]
    """Sentences on any unused column that may name people."""

    def to_frame(self) -> pd.DataFrame:
        """The kept columns as text, so that an id such as 007 stays so. Rows count from 1."""
        return pd.DataFrame(self.columns, index=pd.RangeIndex(1, len(self.rows) + 1, name="Row"))

    def masked(self) -> "PostTable":
        """The same table with contact details hidden, in the posts and in every kept column."""
        rows = [mask(row) if isinstance(row, str) else row for row in self.rows]
        columns = {name: _masked_column(name, cells) for name, cells in self.columns.items()}
        return replace(self, rows=rows, columns=columns)


def read_table(files: Files, options: ReadOptions, most: int = limits.POSTS) -> PostTable:
    """Every row, with the columns that the options keep."""
    items, notes = read_rows(files, options, most)
    skips = [item for item in items if isinstance(item, Skipped)]
    kept = [kept_of(item, options.keep) for item in items]
    names = dict.fromkeys(name for cells in kept for name in cells)  # JSON's keys can come late
    limits.check(len(names), limits.COLUMNS, "columns")
    return PostTable(
        rows=[row.text if isinstance(row, PlacedPost) else skipped(row.reason) for row in items],
        people=[row.author if isinstance(row, PlacedPost) else None for row in items],
        columns={name: [cells.get(name, "") for cells in kept] for name in names},
        report=summary(len(items) - len(skips), skips, notes),
        doubts=[f"{note.message}." for note in notes if isinstance(note, Doubt)],
    )


def read_upload(file: Upload, text: str, person: str | None) -> PostTable:
    """Every row, with every column."""
    if text == person:
        raise InputError("The posts and the people cannot be in the same column.")
    options = ReadOptions(text_column=text, person_column=person or "", label_column="")
    return read_table(file, replace(options, keep_all=True), MOST_UPLOADED_ROWS)


def top_of(file: Upload) -> Preview:
    """The columns, and the first few rows."""
    if not (top := preview(file, ReadOptions())):
        raise InputError("This is no table. Give a CSV, Excel, Parquet or JSON file with columns.")
    return top


def likely_text(top: Preview) -> str:
    """The column that is named like a post's text, or else the one with the most words."""
    named = [top.names[at] for at in candidates(top.names, "text", ReadOptions())]
    return max(named or top.names, key=lambda name: sum(len(r[name].split()) for r in top.rows))


def likely_person(names: Sequence[str]) -> str | None:
    return next((names[at] for at in candidates(names, "person", ReadOptions())), None)


def _masked_cell(cell: str) -> str:
    """In JSON, the n of an escaped line end would join the handle or the number after it."""
    return "".join(map(mask, re.split(r"(\\[nrt])", cell) if cell[:1] in "[{" else [cell]))


def _masked_column(name: str, cells: Sequence[str]) -> list[str]:
    """Cells that are hidden whole, such as handles, are numbered so that no two people merge."""
    numbers = {cell for cell in cells if _QUANTITY.fullmatch(cell)}
    kept = set() if _PHONES.search(name) or mostly_phones(numbers) else numbers
    shown = {cell: cell if cell in kept else _masked_cell(cell) for cell in dict.fromkeys(cells)}
    hidden = [cell for cell, masked in shown.items() if set(masked.strip()) == {DOT}]
    shown |= {cell: f"{DOT * 3}{number}" for number, cell in enumerate(hidden, 1)}
    return [shown[cell] for cell in cells]
