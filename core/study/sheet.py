"""A table that someone uploads: its columns, a first guess at their roles, and its rows."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from ..errors import InputError
from ..histories.columns import candidates
from ..histories.options import ReadOptions
from ..histories.preview import Preview, preview
from ..histories.sources import Upload
from .table import PostTable, read_table

MOST_ROWS = 20_000
EXAMPLE = Path(__file__).with_name("example.csv")
"""Model-written diary entries of 36 invented students, in term and during exams."""


@dataclass(unsafe_hash=True)  # an Upload's name can be set, so it cannot be frozen
class TableFile:
    name: str
    data: bytes = field(repr=False)

    def getvalue(self) -> bytes:
        return self.data


def top_of(file: Upload) -> Preview:
    """The columns, and the first few rows."""
    if not (top := preview(file, ReadOptions())):
        raise InputError("This is no table. Give a CSV, Excel, Parquet or JSON file with columns.")
    return top


def likely_text(top: Preview) -> str:
    """The column that is named like a post's text, or else the one with the most words."""
    named = [top.names[at] for at in candidates(top.names, "text", ReadOptions())]
    return max(named or top.names, key=lambda name: sum(len(r[name].split()) for r in top.rows))


def likely_person(top: Preview) -> str | None:
    return next((top.names[at] for at in candidates(top.names, "person", ReadOptions())), None)


def read_whole(file: Upload, top: Preview, text: str, person: str | None) -> PostTable:
    """Every row, with every column kept."""
    if text == person:
        raise InputError("The posts and the people cannot be in the same column.")
    options = ReadOptions(text_column=text, person_column=person or "", label_column="")
    return read_table(file, replace(options, keep=tuple(top.names)), MOST_ROWS)


def their_columns(table: PostTable) -> pd.DataFrame:
    """As text, so that an id such as 007 stays as it is. Rows count from 1."""
    return pd.DataFrame(table.columns, index=pd.RangeIndex(1, len(table.rows) + 1, name="Row"))
