"""Scores, situations and signs by group or wave."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from unicodedata import normalize

import numpy as np

from ..arrays import Floats, Ints
from ..batch.analyser import NO_CLEAR_SITUATION, Analyser, RowResult, sign_column, skipped
from ..classifiers.classifier import Classifier
from ..errors import InputError
from ..histories.columns import quoted
from ..histories.people import near_twins
from ..registry.seen import overlap_warning
from ..statistics import bootstrap_people, numbered
from .analyse import analyse_rows, reader_named
from .figures import FEW_PEOPLE, Draws
from .group_comparison import GroupComparison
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
    measures, values = _measures(found, analyser, model)
    members = {name: np.flatnonzero([group == name for group in groups]) for name in names}
    draws = _means(members, [name for _, name in measures], values, people)
    pairs = [(a, b) for a, b in combinations(names, 2) if len(names) <= ALL_PAIRS or a == names[0]]
    kinds = {kind: [i for i, (k, _) in enumerate(measures) if k == kind] for kind, _ in measures}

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
            kind: tuple(draws[name][at].figure() for name in names for at in places)
            for kind, places in kinds.items()
        },
        differences={
            kind: tuple(draws[b][at].less(draws[a][at]) for a, b in pairs for at in places)
            for kind, places in kinds.items()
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


def _measures(
    results: Sequence[RowResult], analyser: Analyser, model: Classifier
) -> tuple[list[tuple[str, str]], Floats]:
    """Each measure's kind and name, and its value in each row: NaN where it was unreadable."""
    situations = (*model.contexts, NO_CLEAR_SITUATION) if len(model.contexts) > 1 else ()
    measures = [("score", f"mean {model.label.name}"), ("score", "share flagged")]
    measures += [("situation", f"situation: {name}") for name in model.contexts if situations]
    measures += [("situation", NO_CLEAR_SITUATION)] * bool(situations)
    scored, signs = len(measures), [sign_column(concept) for concept in analyser.concepts]
    measures += [("sign", f"sign: {concept}") for concept in analyser.concepts]
    values = np.full((len(results), len(measures)), np.nan)
    for row, cells in zip(values, analyser.cells(results), strict=True):
        if cells["readable"]:
            named = (cells["situation"] == name for name in situations)
            row[:scored] = cells["stress"], cells["stressed"], *named
        row[scored:] = [cells[name] for name in signs]  # NumPy takes None for NaN
    return measures, values


def _means(
    members: dict[str, Ints], measures: Sequence[str], values: Floats, people: Ints
) -> dict[str, list[Draws]]:
    known = ~np.isnan(values)
    parts = [(at, np.nan_to_num(values[at]), known[at].astype(float)) for at in members.values()]

    def means(weights: Floats) -> Floats:
        return np.hstack([weights[at] @ sums / (weights[at] @ ones) for at, sums, ones in parts])

    each = zip(*bootstrap_people(people, means), strict=True)
    return {
        name: [
            Draws(name, measure, *next(each), len(np.unique(people[at][known[at, column]])))
            for column, measure in enumerate(measures)
        ]
        for name, at in members.items()
    }


def _in_order(groups: Sequence[str]) -> list[str]:
    """Numbered groups by number, and others as they first appear."""
    names = list(dict.fromkeys(groups))
    numbers = {name: [*map(float, re.findall(r"(?:^-)?\d+(?:\.\d+)?", name))] for name in names}
    return sorted(names, key=numbers.__getitem__) if all(numbers.values()) else names
