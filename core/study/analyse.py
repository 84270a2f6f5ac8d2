"""Analysing a table's rows, and putting the results beside the user's own columns."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from ..batch.analyser import Analyser, RowInput, RowResult, skipped
from ..errors import InputError
from ..histories.columns import quoted
from ..histories.records import DELETED, EMPTY, is_gone
from ..registry import catalogue
from ..registry.kinds import Role
from ..signs.find import load_reader

PREFIX = "phraselens_"
STEP = 48_000
WORTH_WORKERS = 400_000
"""Both as ``Analyser.cost`` counts: the work in one task, and the least that repays workers."""


def reader_named(signs: bool | str | Path = True) -> str | None:
    """The sign reader that an ``Analyser`` is to use: the shipped one, none, or a folder's."""
    if signs is False:
        return None
    return catalogue.find(None if signs is True else signs, Role.SIGNS).key


def rows_of(frame: pd.DataFrame, text: object) -> list[RowInput]:
    """Each row's post, or why it has none."""
    places = [at for at, name in enumerate(frame.columns) if name == text]
    if len(places) != 1:
        names = quoted([str(name) for name in frame.columns])
        raise InputError(
            f"The table has {len(places) or 'no'} columns called {quoted([str(text)])}. "
            f"Give text= the name of one that holds the posts. It has: {names or 'none'}."
        )
    return [_row(cell) for cell in frame.iloc[:, places[0]]]


def analyse_rows(
    analyser: Analyser, rows: Sequence[RowInput], workers: int | None = None, *, progress: bool
) -> list[RowResult]:
    """The results in order, which are the same with any number of workers.

    joblib's workers, unlike multiprocessing's, start from a notebook or a plain script.
    """
    from joblib import Parallel, cpu_count, delayed

    if workers is not None and not (isinstance(workers, int) and workers >= 1):
        raise InputError("workers must be a whole number of at least 1.")
    tasks = [list(step.values()) for step in analyser.steps(enumerate(rows), STEP)]
    can_be_sent = analyser.model is None or analyser.model.folder is not None
    worth_it = can_be_sent and sum(map(analyser.cost, rows)) >= WORTH_WORKERS
    count = min(workers or cpu_count(), len(tasks)) if worth_it else 1
    run = Parallel(count, return_as="generator", batch_size=1, max_nbytes=None)
    results: list[RowResult] = []
    with tqdm(desc="Reading", total=len(rows), unit="row", disable=not progress) as bar:
        for part in run(map(delayed(analyser), tasks)):
            results += part
            bar.update(len(part))
    return results


def beside(frame: pd.DataFrame, results: Iterable[RowResult], analyser: Analyser) -> pd.DataFrame:
    """A copy of the frame with the results' columns. None of them replaces one of the user's."""
    model, types = analyser.model, analyser.columns
    assert model
    ours = pd.DataFrame(analyser.cells(results), columns=list(types)).astype(types)
    if not model.label.is_stress:
        ours.insert(0, "label_name", model.label.name)
    table = frame.copy()
    for name in ours:
        table[free_name(name, frame)] = ours[name].array
    reader = load_reader(analyser.reader) if analyser.reader else None
    table.attrs["phraselens"] = {
        "model": model.name,
        "model_checksum": model.checksum,
        "context_set": model.context_set,
        "label": asdict(model.label),
        "settings": analyser.settings and asdict(analyser.settings),
        "signs_model": reader and reader.name,
        "signs_model_checksum": reader and reader.folder.checksum,
    }
    return table


def free_name(name: str, frame: pd.DataFrame) -> str:
    """What our column of this name is called beside the user's columns."""
    while name in frame.columns:
        name = PREFIX + name
    return name


def warn_of_namesakes(frame: pd.DataFrame, analyser: Analyser) -> None:
    if taken := [name for name in analyser.columns if name in frame.columns]:
        ours = [free_name(name, frame) for name in taken]
        warnings.warn(f"Your {quoted(taken)} stays as it is. Ours: {quoted(ours)}.", stacklevel=3)


def _row(cell: object) -> RowInput:
    if not isinstance(cell, str):
        return skipped(EMPTY if pd.isna(cell) is True else f"{type(cell).__name__}, not text")
    if not cell.strip():
        return skipped(EMPTY)
    return skipped(DELETED) if is_gone(cell) else cell
