"""The real histories that a shipped ranker learns from, and a folder for any set of histories."""

import ast
import csv
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from ...errors import InputError
from .data import CSSRS_POSTS, CSSRS_USERS, read

Row = tuple[str, int, str, int | None]
"""A person, their label, one of their posts, and its label."""

AT_RISK = {"ideation", "behavior", "attempt"}


def cssrs_rows(data: Path) -> Iterator[Row]:
    """The 500 users in file order, with the posts' own labels where there are any."""
    labelled = read(data, CSSRS_POSTS).itertuples(index=False)
    labels = {(user, letters(text)): int(label in AT_RISK) for user, text, label in labelled}
    for user, cell, label in read(data, CSSRS_USERS).to_numpy():
        for text in recover_list(cell):
            if text.strip():
                yield user, int(label.lower() in AT_RISK), text, labels.get((user, letters(text)))


def letters(text: str) -> str:
    """The two files quote and escape the same post differently."""
    return re.sub(r"\\x\w\w|\\.|[^a-zA-Z]", "", text)


def recover_list(cell: str) -> list[str]:
    """A list literal, which a spreadsheet may have cut off anywhere."""
    for ending in ("", "]", "']", '"]'):
        try:
            return list(ast.literal_eval(cell.rstrip("\\") + ending))
        except (SyntaxError, ValueError, TypeError):
            continue
    raise InputError(f"A cell of the column Post in {CSSRS_USERS} is not a list of posts.")


def write(rows: Iterable[Row], folder: Path) -> None:
    """The posts with their own labels, and beside them the people's labels."""
    table = pd.DataFrame(rows, columns=["person", "truth", "text", "label"])
    folder.mkdir(parents=True, exist_ok=True)
    posts = table.drop(columns="truth").astype({"label": "Int64"})
    posts.to_csv(folder / "posts.csv", index=False, quoting=csv.QUOTE_ALL)
    people = table[["person", "truth"]].drop_duplicates()
    people.to_csv(folder / "labels.txt", sep=" ", index=False, header=False)
