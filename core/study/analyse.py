"""Findings as columns beside the user's own."""

import warnings
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import pandas as pd

from ..errors import InputError
from ..histories.columns import quoted
from ..histories.records import DELETED, EMPTY, is_gone
from ..phrases.result import PHRASE_SETS
from ..reports.signs.cells import JOINT, sign_cells
from .findings import Finder, Finding, skipped

TYPES = {
    "stress": "float64",
    "stressed": "boolean",
    "readable": "boolean",
    "situation": "str",
    "situation_probability": "float64",
    "phrases": "str",
    "dependent_phrases": "str",
    "independent_phrases": "str",
    "read_first": "boolean",
    "signs": "str",
    "sign_sentences": "str",
    "signs_readable": "boolean",
    "notes": "str",
    "error": "str",
}
PREFIX = "phraselens_"


def rows_of(frame: pd.DataFrame, text: object) -> list[str | Finding]:
    """Each row's post, or why it has none."""
    places = [at for at, name in enumerate(frame.columns) if name == text]
    if len(places) != 1:
        names = quoted([str(name) for name in frame.columns])
        raise InputError(
            f"The table has {len(places) or 'no'} columns called {quoted([str(text)])}. "
            f"Give text= the name of one that holds the posts. It has: {names or 'none'}."
        )
    return [_row(cell) for cell in frame.iloc[:, places[0]]]


def beside(frame: pd.DataFrame, findings: Sequence[Finding], finder: Finder) -> pd.DataFrame:
    """A new frame. A column of ours never replaces one of theirs."""
    ours = pd.DataFrame(map(_cells, findings), columns=list(TYPES)).astype(TYPES)
    if finder.settings is None:
        ours = ours.drop(columns=[name for name in ours if name.endswith("phrases")])
    if not finder.model.label.is_stress:
        ours.insert(0, "label_name", finder.model.label.name)
    table = frame.copy()
    for name in ours:
        table[free_name(name, frame)] = ours[name].array
    table.attrs["phraselens"] = {
        "model": finder.model.name,
        "model_checksum": finder.model.checksum,
        "context_set": finder.model.context_set,
        "label": asdict(finder.model.label),
        "settings": finder.settings and asdict(finder.settings),
    }
    return table


def free_name(name: str, frame: pd.DataFrame) -> str:
    """What our column of this name is called beside theirs."""
    while name in frame.columns:
        name = PREFIX + name
    return name


def warn_of_namesakes(frame: pd.DataFrame) -> None:
    if taken := [name for name in TYPES if name in frame.columns]:
        ours = [free_name(name, frame) for name in taken]
        warnings.warn(f"Your {quoted(taken)} stays as it is. Ours: {quoted(ours)}.", stacklevel=3)


def _row(cell: object) -> str | Finding:
    if not isinstance(cell, str):
        return skipped(EMPTY if pd.isna(cell) is True else f"{type(cell).__name__}, not text")
    if not cell.strip():
        return skipped(EMPTY)
    return skipped(DELETED) if is_gone(cell) else cell


def _cells(found: Finding) -> dict[str, Any]:
    if found.error:
        return {"error": found.error}
    every = {(p.start, p.end): p.text for phrases in found.phrases.values() for p in phrases}
    cells = {
        "stress": found.stress,
        "stressed": found.stressed,
        "readable": found.readable,
        "phrases": JOINT.join(every[span] for span in sorted(every)),
        "notes": " ".join(found.notes),
        **{
            f"{kind}_phrases": JOINT.join(phrase.text for phrase in found.phrases.get(kind, ()))
            for kind in PHRASE_SETS
        },
        **sign_cells(found.signs.to_dict()),
    }
    if len(found.context) > 1 and found.readable:
        cells["situation"] = likeliest = max(found.context, key=found.context.__getitem__)
        cells["situation_probability"] = found.context[likeliest]
    return cells
