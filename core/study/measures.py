"""A classifier's measures, with their draws."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..phrases.result import STRESSED
from ..statistics import bootstrap_people
from .figures import Draws

ACCURACY, AUC = "accuracy", "AUC"
Ratios = dict[str, tuple[Floats | Bools, Floats | Bools]]
"""By measure: what each row adds to its numerator, and to its denominator."""


def against_labels(model: str, scores: Floats, truth: Bools, people: Ints) -> dict[str, Draws]:
    """By measure. A score of 0.5 or more is a positive call."""
    called = scores >= STRESSED
    ratios: Ratios = {
        ACCURACY: (called == truth, np.ones_like(truth)),
        "F1": (2 * (called & truth).astype(float), called.astype(float) + truth),
        "precision": (called & truth, called),
        "recall": (called & truth, truth),
        "specificity": (~called & ~truth, ~truth),
    }
    return {AUC: _auc(model, scores, truth, people), **of_ratios(model, ratios, people)}


def without_labels(model: str, scores: Floats, people: Ints) -> dict[str, Draws]:
    """What can be said of scores alone."""
    ones = np.ones(len(scores))
    ratios: Ratios = {"mean score": (scores, ones), "share flagged": (scores >= STRESSED, ones)}
    return of_ratios(model, ratios, people)


def of_ratios(subject: str, ratios: Ratios, people: Ints) -> dict[str, Draws]:
    above, below = (np.array(parts, dtype=float) for parts in zip(*ratios.values(), strict=True))
    values, draws = bootstrap_people(people, lambda weights: (above @ weights) / (below @ weights))
    return {
        name: Draws(subject, name, values[i], draws[i], len(np.unique(people[below[i] > 0])))
        for i, name in enumerate(ratios)
    }


def _auc(model: str, scores: Floats, truth: Bools, people: Ints) -> Draws:
    ranks = np.unique(scores, return_inverse=True)[1]

    def auc(weights: Floats) -> Floats:
        positive, negative = (np.bincount(ranks, weights * side) for side in (truth, ~truth))
        in_order = positive @ (negative.cumsum() - negative / 2)
        return np.array([in_order / (positive.sum() * negative.sum())])

    (value,), (draws,) = bootstrap_people(people, auc)
    fewest = min(len(np.unique(people[side])) for side in (truth, ~truth))
    return Draws(model, AUC, value, draws, fewest)
