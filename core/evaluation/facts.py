"""The figures of a facts label: metrics with intervals, calibration, and results by group.

A figure that the data cannot give is ``None``.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..statistics import Interval, bootstrap, interval, known_interval

BINS, THRESHOLD = 10, 0.5


@dataclass(frozen=True)
class Metrics:
    count: int
    positives: int
    accuracy: float
    precision: float | None
    recall: float | None
    specificity: float | None
    f1: float | None
    auc: float | None
    brier: float
    calibration_error: float


@dataclass(frozen=True)
class Group(Metrics):
    group: str


@dataclass(frozen=True)
class Bin:
    """Cases of like score: their mean score, and the share that had the label."""

    score: float
    observed: float
    count: int


@dataclass(frozen=True)
class BinaryFacts(Metrics):
    threshold: float
    intervals: Mapping[str, Interval | None]
    """The 95% interval of each metric, by its name."""
    calibration: tuple[Bin, ...]
    groups: Mapping[str, tuple[Group, ...]]
    """For each way of splitting the cases, such as "length", the figures of its groups."""


@dataclass(frozen=True)
class Contrast:
    """One metric for a model and for its control, on the same cases."""

    ours: float
    control: float
    difference: Interval
    """The interval of our figure less the control's."""


def true_alert_share(sensitivity: float, specificity: float, prevalence: float) -> float:
    """The share of alerts that are true where the condition has this prevalence."""
    true, false = sensitivity * prevalence, (1 - specificity) * (1 - prevalence)
    return true / (true + false) if true else 0.0


def binary_facts(
    labels: ArrayLike,
    probabilities: ArrayLike,
    groups: Mapping[str, Sequence[str]] | None = None,
) -> BinaryFacts:
    """``groups`` gives, for each way to split the cases, the group of every case."""
    truth, scores = np.asarray(labels, dtype=bool), np.asarray(probabilities, dtype=float)
    if not len(truth):
        raise InputError("There is nothing with a label to evaluate on.")
    whole = metrics(truth, scores)
    draws = bootstrap(len(truth), lambda rows: [*vars(metrics(truth[rows], scores[rows])).values()])
    by_group = {
        name: tuple(
            Group(**vars(metrics(truth[rows], scores[rows])), group=value)
            for value in sorted(set(values), key=_natural)
            for rows in [np.asarray(values) == value]
        )
        for name, values in (groups or {}).items()
    }
    return BinaryFacts(
        **vars(whole),
        threshold=THRESHOLD,
        intervals={
            name: known_interval(column)
            for name, column in zip(vars(whole), draws.T, strict=True)
            if name not in ("count", "positives")
        },
        calibration=_calibration(truth, scores),
        groups=by_group,
    )


def contrast(metric: str, labels: ArrayLike, ours: Floats, control: Floats) -> Contrast:
    """One of the ``Metrics`` for two sets of probabilities, with a paired bootstrap."""
    truth = np.asarray(labels, dtype=bool)

    def both(rows: Ints) -> list[float]:
        return [getattr(metrics(truth[rows], scores[rows]), metric) for scores in (ours, control)]

    first, second = both(np.arange(len(truth)))
    draws = bootstrap(len(truth), both)
    return Contrast(first, second, interval(draws[:, 0] - draws[:, 1]))


def metrics(truth: Bools, scores: Floats) -> Metrics:
    """The figures of one sample. They use NumPy alone, since a bootstrap asks a thousand times."""
    cells = np.bincount(2 * truth + (scores >= THRESHOLD), minlength=4)
    passed, false_alarms, missed, found = cells.tolist()
    positives, negatives = found + missed, passed + false_alarms
    others, own = np.sort(scores[~truth]), scores[truth]
    pairs_in_order = int((others.searchsorted(own) + others.searchsorted(own, "right")).sum()) / 2
    gaps = np.bincount(_bins(scores), scores - truth)
    return Metrics(
        count=len(truth),
        positives=positives,
        accuracy=(found + passed) / len(truth),
        precision=_ratio(found, found + false_alarms),
        recall=_ratio(found, positives),
        specificity=_ratio(passed, negatives),
        f1=_ratio(2 * found, 2 * found + false_alarms + missed),
        auc=_ratio(pairs_in_order, positives * negatives),
        brier=float(np.mean((scores - truth) ** 2)),
        calibration_error=float(np.abs(gaps).sum() / len(truth)),
    )


def band(value: float, starts: Sequence[int], unit: str) -> str:
    """The group that a value falls in, such as "60 to 89 words"."""
    place = max(1, bisect_right(starts, value))
    if place == len(starts):
        return f"{starts[-1]} {unit} or more"
    return f"{starts[place - 1]} to {starts[place] - 1} {unit}"


def _calibration(truth: Bools, scores: Floats) -> tuple[Bin, ...]:
    bins = _bins(scores)
    return tuple(
        Bin(float(scores[rows].mean()), float(truth[rows].mean()), int(rows.sum()))
        for rows in (bins == number for number in np.unique(bins))
    )


def _bins(scores: Floats) -> Ints:
    return np.minimum((scores * BINS).astype(np.int64), BINS - 1)


def _ratio(part: float, whole: int) -> float | None:
    return part / whole if whole else None


def _natural(name: str) -> tuple[int, str]:
    """Sort "60 to 99 words" before "100 words or more"."""
    number = name.split(maxsplit=1)[0] if name.strip() else ""
    return (int(number) if number.isdecimal() else -1, name)
