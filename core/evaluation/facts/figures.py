"""The figures of a facts label: metrics with intervals, calibration, and results by group."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import brier_score_loss, confusion_matrix, roc_auc_score

from ...arrays import Bools, Floats, Ints
from ...errors import InputError

RESAMPLES = 1000
BINS = 10


def binary_facts(
    labels: ArrayLike,
    probabilities: ArrayLike,
    groups: Mapping[str, Sequence[str]] | None = None,
    threshold: float = 0.5,
) -> dict[str, Any]:
    """Metrics at the top level, then ``intervals`` (95%, bootstrap), ``calibration``, ``groups``.

    A metric that the data cannot give, such as precision with no alerts, is ``None``.
    """
    truth, scores = np.asarray(labels, dtype=bool), np.asarray(probabilities, dtype=float)
    if not len(truth):
        raise InputError("There is nothing with a label to evaluate on.")
    rng = np.random.default_rng(0)
    draws = [
        _metrics(truth[rows], scores[rows], threshold)
        for rows in (rng.integers(len(truth), size=len(truth)) for _ in range(RESAMPLES))
    ]
    by_group = {}
    for name, values in (groups or {}).items():
        members = np.asarray(values)
        by_group[name] = [
            {"group": value, **_metrics(truth[rows], scores[rows], threshold)}
            for value in sorted(set(values), key=_natural)
            for rows in [members == value]
        ]
    return {
        **_metrics(truth, scores, threshold),
        "threshold": threshold,
        "intervals": {
            name: interval([draw[name] for draw in draws])
            for name in draws[0]
            if name not in ("count", "positives")
        },
        "calibration": _calibration(truth, scores),
        "groups": by_group,
    }


def interval(draws: Sequence[float | None]) -> list[float] | None:
    """The central 95% of bootstrap draws."""
    known = [draw for draw in draws if draw is not None]
    return list(np.quantile(known, [0.025, 0.975]).tolist()) if known else None


def _metrics(truth: Bools, scores: Floats, threshold: float) -> dict[str, Any]:
    cells = confusion_matrix(truth, scores >= threshold, labels=[False, True])
    (passed, false_alarms), (missed, found) = cells.tolist()
    gaps = np.bincount(_bins(scores), scores - truth)
    return {
        "count": len(truth),
        "positives": found + missed,
        "accuracy": (found + passed) / len(truth),
        "precision": _ratio(found, found + false_alarms),
        "recall": _ratio(found, found + missed),
        "specificity": _ratio(passed, passed + false_alarms),
        "f1": _ratio(2 * found, 2 * found + false_alarms + missed),
        "auc": float(roc_auc_score(truth, scores)) if 0 < truth.sum() < len(truth) else None,
        "brier": float(brier_score_loss(truth, scores, pos_label=True)),
        "calibration_error": float(np.abs(gaps).sum() / len(truth)),
    }


def _calibration(truth: Bools, scores: Floats) -> list[dict[str, float]]:
    bins = _bins(scores)
    return [
        {
            "score": float(scores[bins == number].mean()),
            "observed": float(truth[bins == number].mean()),
            "count": int((bins == number).sum()),
        }
        for number in np.unique(bins)
    ]


def _bins(scores: Floats) -> Ints:
    return np.minimum((scores * BINS).astype(np.int64), BINS - 1)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _natural(name: str) -> tuple[int, str]:
    """Sort "60 to 99 words" before "100 words or more"."""
    number = name.split(maxsplit=1)[0] if name.strip() else ""
    return (int(number) if number.isdecimal() else -1, name)
