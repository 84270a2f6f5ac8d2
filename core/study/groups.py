"""Scores, situations and signs by group or wave."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from unicodedata import normalize

import numpy as np
import pandas as pd

from ..batch.analyser import NO_CLEAR_SITUATION, Analyser, RowResult, sign_column, skipped
from ..classifiers.classifier import Classifier
from ..errors import InputError
from ..histories.columns import quoted
from ..histories.people import near_twins
from ..registry.seen import overlap_warning
from ..statistics import numbered
from .analyse import analyse_rows, reader_named
from .figures import FEW_PEOPLE, of_ratios
from .results import GroupComparison
from .table import PostTable
from .typical import typical_phrases

MOST_GROUPS = 30
ALL_PAIRS = 6
"""With more groups than this, each is set against the first only."""
_MISSING = {"NA", "N/A", "#N/A", "NaN", "nan", "null", "NULL"}
"""How programs write a missing number. Among words these are names: NA can be North America."""
_NUMBER = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")


def analyse_groups(
    table: PostTable, by: str, model: Classifier, workers: int | None = None, *, progress: bool
) -> GroupComparison:
    """Read the rows that have a group, and compare the groups."""
    analyser = Analyser(model, None, reader_named())
    groups = zip(table.rows, groups_of(table, by), strict=True)
    rows = [row if group else skipped("no group") for row, group in groups]
    return compare(table, by, analyse_rows(analyser, rows, workers, progress=progress), analyser)


def groups_of(table: PostTable, by: str) -> list[str]:
    """Each row's group, or "" for none. Call it before the slow work: it refuses a bad column."""
    cells = [
        normalize("NFC", " ".join(cell.split())) if isinstance(row, str) else ""
        for cell, row in zip(table.columns[by], table.rows, strict=True)
    ]
    names = _group_names(set(cells) - {""})
    groups = [names.get(cell, "") for cell in cells]
    if not 2 <= (count := len(set(groups) - {""})) <= MOST_GROUPS:
        raise InputError(
            f"A comparison needs from 2 to {MOST_GROUPS} groups, and {quoted([by])} has {count:,}."
        )
    return groups


def compare(
    table: PostTable, by: str, results: Sequence[RowResult], analyser: Analyser
) -> GroupComparison:
    """People are resampled across the groups, so the waves of one person stay paired."""
    everyone, model = groups_of(table, by), analyser.model
    assert model
    rows = [row for row, group in enumerate(everyone) if group and not results[row].error]
    groups, found = [everyone[row] for row in rows], [results[row] for row in rows]
    texts = [str(table.rows[row]) for row in rows]
    people, names = numbered([table.people[row] for row in rows]), _in_order(groups)
    if len(names) < 2:
        raise InputError(f"Fewer than two groups of {quoted([by])} have a post that can be read.")
    values, draws = _measures(found, analyser, model), {}
    members = {name: np.flatnonzero([group == name for group in groups]) for name in names}
    for name, at in members.items():
        ratios = {m: (v.fillna(0), v.notna()) for (_, m), v in values.iloc[at].items()}
        draws[name] = of_ratios(name, ratios, people, at)
    pairs = [(a, b) for a, b in combinations(names, 2) if len(names) <= ALL_PAIRS or a == names[0]]
    kinds = {kind: [m for k, m in values if k == kind] for kind, _ in values}

    sizes = {name: len(np.unique(people[at])) for name, at in members.items()}
    warnings = [*table.doubts, *(f"{n.message} ({n.where})." for n in near_twins("Groups", names))]
    for count, what in (
        (len(results) - len(rows), "have no group or no post, and were left out"),
        (sum(f.stress is None for f in found), "could not be read for a score or situation"),
        (sum(not f.signs.readable for f in found), "could not be read for signs"),
    ):
        warnings += [f"{count:,} of {len(results):,} rows {what}."] * bool(count)
    if small := [name for name, size in sizes.items() if size < FEW_PEOPLE]:
        warnings.append(f"Under {FEW_PEOPLE} people are in {quoted(small)}: trust intervals less.")
    if not any(table.people):
        warnings.append("The table names no people, so each post counts as another person's.")
    if overlap := model.count_seen(texts):
        warnings.append(overlap_warning(model.name, overlap, len(texts)))
    typical = typical_phrases(texts, groups, people)
    return GroupComparison(
        by=by,
        posts={name: len(at) for name, at in members.items()},
        people=sizes,
        figures={
            kind: tuple(draws[name][m].figure() for name in names for m in measures)
            for kind, measures in kinds.items()
        },
        differences={
            kind: tuple(draws[b][m].less(draws[a][m]) for a, b in pairs for m in measures)
            for kind, measures in kinds.items()
        },
        typical=tuple(sorted(typical, key=lambda phrase: names.index(phrase.group))),
        model=model.name,
        model_checksum=model.checksum,
        context_set=model.context_set,
        warnings=tuple(warnings),
    )


def _group_names(cells: set[str]) -> dict[str, str]:
    """The group of each cell that has one. 1, 01 and 1.0 are one, under its shortest spelling."""
    numbers = {cell: Decimal(cell) for cell in cells if _NUMBER.fullmatch(cell)}
    by_length = sorted(numbers, key=lambda cell: (len(cell), cell), reverse=True)
    shortest = {numbers[cell]: cell for cell in by_length}
    words = cells - set(numbers)
    names = {cell: shortest[number] for cell, number in numbers.items()}
    return names if len(shortest) > 1 and words <= _MISSING else names | {w: w for w in words}


def _measures(results: Sequence[RowResult], analyser: Analyser, model: Classifier) -> pd.DataFrame:
    """A column for each kind and name of measure. It is NaN in a row that could not be read."""
    cells = pd.DataFrame(analyser.cells(results), columns=list(analyser.columns))
    scored = {("score", f"mean {model.label.name}"): cells.stress}
    scored["score", "share flagged"] = cells.stressed
    if len(model.contexts) > 1:
        scored |= {("situation", f"situation: {n}"): cells.situation == n for n in model.contexts}
        scored["situation", NO_CLEAR_SITUATION] = cells.situation == NO_CLEAR_SITUATION
    signs = {("sign", f"sign: {name}"): cells[sign_column(name)] for name in analyser.concepts}
    return pd.DataFrame(
        {k: v.where(cells.readable) for k, v in scored.items()} | signs, dtype=float
    )


def _in_order(groups: Sequence[str]) -> list[str]:
    """Numbered groups by number, and others as they first appear."""
    names = list(dict.fromkeys(groups))
    numbers = {name: [*map(float, re.findall(r"(?:^-)?\d+(?:\.\d+)?", name))] for name in names}
    return sorted(names, key=numbers.__getitem__) if all(numbers.values()) else names
