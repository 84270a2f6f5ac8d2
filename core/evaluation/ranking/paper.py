"""Amini and Kosseim's three experiments, and the attention's agreement with post labels."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from ...arrays import Floats, Ints, sigmoid
from ...ranking.pooling import running, running_mean
from ...statistics import bootstrap, interval
from ..facts.figures import contrast, metrics
from ..facts.records import Contrast
from .person import RankedPerson
from .records import FEW, Agreement, Curve, NthWeight, OrderQuality, TopN

Curves = Mapping[Curve, Sequence[Floats]]
"""For each way to choose and pool posts: each person's logit from 1, 2, 3, ... of them."""

TOP_COUNTS = (*range(1, 11), 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)
PLACES = 10


def curves_of(people: Sequence[RankedPerson], rng: np.random.Generator) -> Curves:
    """The paper's two curves, beside posts taken longest first and at random."""
    curves: dict[Curve, list[Floats]] = {"attention": [], "mean": [], "longest": [], "random": []}
    for person in people:
        top = person.order(person.attention, rng)
        orders: dict[Curve, Ints] = {
            "attention": top,
            "longest": person.order(person.words, rng),
            "random": rng.permutation(top),
        }
        for name, order in orders.items():
            curves[name].append(running(person.attention[order], person.logits[order]))
        curves["mean"].append(running_mean(person.logits[top]))
    return curves


def top_n(people: Sequence[RankedPerson], curves: Curves) -> tuple[TopN, ...]:
    """Experiments 1 and 2: the figures from n of each person's posts."""
    labels = np.array([person.label for person in people])
    return tuple(
        TopN(name, n, m.accuracy, m.precision or 0, m.recall or 0, m.f1 or 0, m.auc or 0)
        for name, found in curves.items()
        for n in (*TOP_COUNTS, None)
        for m in [metrics(labels, _scores(found, n))]
    )


def against_random_posts(people: Sequence[RankedPerson], curves: Curves) -> Contrast:
    """The control for "ten top posts are enough": any ten might be."""
    top, chance = _scores(curves["attention"], FEW), _scores(curves["random"], FEW)
    return contrast("f1", [person.label for person in people], top, chance)


def against_mean_pooling(
    people: Sequence[RankedPerson], mean_pooled: Sequence[RankedPerson]
) -> Contrast:
    """The same people in the same order, as scored by a model trained with mean pooling."""
    ours, control = (np.array([person.score for person in each]) for each in (people, mean_pooled))
    return contrast("auc", [person.label for person in people], ours, control)


def _scores(curves: Sequence[Floats], n: int | None) -> Floats:
    return sigmoid(np.array([curve[:n][-1] for curve in curves]))


def nth_weights(people: Sequence[RankedPerson]) -> tuple[NthWeight, ...]:
    """Table 3: the mean n-th highest weight, over the people who have n posts, by their call."""
    rows = []
    for n in range(1, PLACES + 1):
        weights: dict[bool, list[float]] = {True: [], False: []}
        for person in people:
            if len(person.weights) >= n:
                weights[person.called].append(np.sort(person.weights)[-n])
        positive, negative = (
            float(np.mean(found)) if found else None for found in weights.values()
        )
        ratio = positive / negative if positive and negative else None
        rows.append(NthWeight(n, positive, negative, ratio))
    return tuple(rows)


def agreement(people: Sequence[RankedPerson]) -> Agreement | None:
    """How well each order puts a person's positive posts above their other labelled posts."""
    mixed = [person for person in people if {0, 1} <= set(person.post_labels)]
    if not mixed:
        return None
    found: dict[str, list[tuple[float, float]]] = {"attention": [], "longest": [], "random": []}
    for person in mixed:
        known = ~np.isnan(person.post_labels)
        labels = person.post_labels[known]
        for name, by in ("attention", person.attention[known]), ("longest", person.words[known]):
            found[name].append((roc_auc_score(labels, by), labels[by == by.max()].mean()))
        found["random"].append((0.5, labels.mean()))
    table = np.array(list(found.values()))  # [order, person, figure]
    draws = bootstrap(len(mixed), lambda drawn: table[:, drawn].mean(axis=1))
    orders = {}
    for at, name in enumerate(found):
        auc, first = table[at].T
        orders[name] = OrderQuality(
            auc=float(auc.mean()),
            auc_interval=interval(draws[:, at, 0]),
            first=float(first.mean()),
            first_interval=interval(draws[:, at, 1]),
        )
    return Agreement(len(mixed), **orders)
