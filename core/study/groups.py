"""Scores, situations and signs by group or wave."""

import re
from collections.abc import Sequence
from itertools import combinations
from unicodedata import normalize

import numpy as np

from ..arrays import Floats, Ints
from ..classifiers.classifier import Classifier
from ..errors import InputError
from ..histories.columns import quoted
from ..histories.people import near_twins
from ..registry.seen import overlap_warning
from ..signs.concepts import CONCEPTS, PRESENT
from .bootstrap import FEW_PEOPLE, Draws, numbered, resample
from .findings import Finding
from .group_comparison import GroupComparison
from .table import PostTable
from .typical import typical_phrases

MOST_GROUPS = 30
ALL_PAIRS = 6
"""With more groups than this, each is set against the first only."""
_BLANK = ("", "NA", "N/A", "#N/A", "NaN", "nan", "null", "NULL")


def groups_of(table: PostTable, by: str) -> list[str]:
    """Each row's group, or "" for none. Call it before the slow work: it refuses a bad column."""
    cells = (normalize("NFC", " ".join(cell.split())) for cell in table.columns[by])
    groups = [
        "" if cell in _BLANK or isinstance(row, Finding) else cell
        for cell, row in zip(cells, table.rows, strict=True)
    ]
    if not 2 <= (count := len(set(groups) - {""})) <= MOST_GROUPS:
        raise InputError(
            f"A comparison needs from 2 to {MOST_GROUPS} groups, and {quoted([by])} has {count:,}."
        )
    return groups


def compare(
    table: PostTable, by: str, findings: Sequence[Finding], model: Classifier
) -> GroupComparison:
    """People are resampled across the groups, so the waves of one person stay paired."""
    everyone = groups_of(table, by)
    rows = [row for row, group in enumerate(everyone) if group and not findings[row].error]
    groups, found = [everyone[row] for row in rows], [findings[row] for row in rows]
    texts = [str(table.rows[row]) for row in rows]
    people, names = numbered([table.people[row] for row in rows]), _in_order(groups)
    if len(names) < 2:
        raise InputError(f"Fewer than two groups of {quoted([by])} have a post that can be read.")
    measures, values = _measures(found, model)
    members = {name: np.flatnonzero([group == name for group in groups]) for name in names}
    draws = _means(members, [name for _, name in measures], values, people)
    pairs = [(a, b) for a, b in combinations(names, 2) if len(names) <= ALL_PAIRS or a == names[0]]
    kinds = {kind: [i for i, (k, _) in enumerate(measures) if k == kind] for kind, _ in measures}

    sizes = {name: len(np.unique(people[at])) for name, at in members.items()}
    warnings = [*table.doubts, *(f"{n.message} ({n.where})." for n in near_twins("Groups", names))]
    for count, what in (
        (len(findings) - len(rows), "have no group or no post, and were left out"),
        (sum(not f.readable for f in found), "have too few known words for a score or situation"),
        (sum(not f.signs.readable for f in found), "could not be read for signs"),
    ):
        warnings += [f"{count:,} of {len(findings):,} rows {what}."] * bool(count)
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


def _measures(found: Sequence[Finding], model: Classifier) -> tuple[list[tuple[str, str]], Floats]:
    """Each measure's kind and name, and its value in each row: NaN where it was unreadable."""
    situations = model.contexts if len(model.contexts) > 1 else ()
    measures = [("score", f"mean {model.label.name}"), ("score", "share flagged")]
    measures += [("situation", f"situation: {name}") for name in situations]
    measures += [("sign", f"sign: {concept}") for concept in CONCEPTS]
    values = np.full((len(found), len(measures)), np.nan)
    for row, each in zip(values, found, strict=True):
        if each.readable:
            contexts = (each.context[name] for name in situations)
            row[: -len(CONCEPTS)] = each.stress, each.stressed, *contexts
        if each.signs.readable:
            present = {sign.concept for sign in each.signs if sign.status == PRESENT}
            row[-len(CONCEPTS) :] = [concept in present for concept in CONCEPTS]
    return measures, values


def _means(
    members: dict[str, Ints], measures: Sequence[str], values: Floats, people: Ints
) -> dict[str, list[Draws]]:
    known = ~np.isnan(values)
    parts = [(at, np.nan_to_num(values[at]), known[at].astype(float)) for at in members.values()]

    def means(weights: Floats) -> Floats:
        return np.hstack([weights[at] @ sums / (weights[at] @ ones) for at, sums, ones in parts])

    each = zip(*resample(people, means), strict=True)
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
