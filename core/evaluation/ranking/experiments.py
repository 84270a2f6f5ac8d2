"""Amini and Kosseim's experiments, agreement with post labels, and eRisk's early detection."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from ...arrays import Floats, Ints, sigmoid
from ...ranking.pooling import running, running_mean
from ...ranking.ranker import Ranker
from ...statistics import bootstrap, interval
from ..checks import check_ranker
from ..facts import Contrast, band, binary_facts, contrast, metrics
from .critics import erasure, swaps
from .people import RankedPerson
from .records import (
    FEW,
    Agreement,
    AttentionEvidence,
    Call,
    Curve,
    EarlyDetection,
    Faithfulness,
    NthWeight,
    OrderQuality,
    TopN,
)

POST_COUNTS = (1, 5, 20, 100, 500)
WORD_COUNTS = (1, 30, 60, 120)
Curves = Mapping[Curve, Sequence[Floats]]
"""For each way to choose and pool posts: each person's logit from 1, 2, 3, ... of them."""

TOP_COUNTS = (*range(1, 11), 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)
PLACES = 10
PENALTY_RATE = 0.0078


def experiments(
    ranker: Ranker,
    people: Sequence[RankedPerson],
    mean_pooled: Sequence[RankedPerson] = (),
    *,
    folds: int | None = None,
    topic: str = "",
) -> AttentionEvidence:
    """``mean_pooled`` is the same people as the control scores them. ``topic`` is the checks'."""
    rng = np.random.default_rng(0)
    groups = {
        "number of posts": [band(len(p.words), POST_COUNTS, "posts") for p in people],
        "mean post length": [band(p.words.mean(), WORD_COUNTS, "words") for p in people],
    }
    several = [person for person in people if len(person.words) > 1]
    calls: dict[Call, list[RankedPerson]] = {
        "all": several,
        "called_positive": [person for person in several if person.called],
        "called_negative": [person for person in several if not person.called],
    }
    order, curves = agreement(people), curves_of(people, rng)
    return AttentionEvidence(
        model=ranker.name,
        model_checksum=ranker.folder.checksum,
        settings=ranker.settings,
        meaning=ranker.meaning,
        folds=folds,
        posts=sum(len(person.words) for person in people),
        facts=binary_facts([p.label for p in people], [p.score for p in people], groups),
        agreement=order,
        top_n=top_n(people, curves),
        nth_weights=nth_weights(people),
        faithfulness={
            name: Faithfulness(len(some), swaps(some, rng), erasure(some, rng))
            for name, some in calls.items()
            if some
        },
        early_detection=early_detection(people),
        checks=check_ranker(ranker, topic),
        against_random_posts=against_random_posts(people, curves),
        against_mean_pooling=against_mean_pooling(people, mean_pooled) if mean_pooled else None,
    )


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

    def mean(n: int, called: bool) -> float | None:
        own = [np.sort(p.weights)[-n] for p in people if p.called == called and len(p.weights) >= n]
        return float(np.mean(own)) if own else None

    means = ((n, mean(n, True), mean(n, False)) for n in range(1, PLACES + 1))
    return tuple(NthWeight(n, yes, no, yes / no if yes and no else None) for n, yes, no in means)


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
    orders = {
        name: OrderQuality(auc, interval(draws[:, at, 0]), first, interval(draws[:, at, 1]))
        for at, (name, (auc, first)) in enumerate(zip(found, table.mean(1).tolist(), strict=True))
    }
    return Agreement(len(mixed), **orders)


def early_detection(people: Sequence[RankedPerson]) -> EarlyDetection | None:
    """Alert at the first post that takes the score to 0.5, for everyone whose posts are dated."""
    dated = [person for person in people if person.dated]
    if not any(person.label for person in dated):
        return None
    reached = [np.flatnonzero(running(person.attention, person.logits) >= 0) for person in dated]
    alerts = [int(places[0]) + 1 if len(places) else None for places in reached]
    return early_metrics([person.label for person in dated], alerts)


def early_metrics(labels: Sequence[bool], alerts: Sequence[int | None]) -> EarlyDetection:
    """``alerts`` holds the number of posts seen at each person's alert, or None for no alert."""
    truth = np.array(labels, dtype=bool)
    alerted = np.array([seen is not None for seen in alerts])
    hits = np.array([seen or 0 for seen in alerts])[truth & alerted]
    errors = truth.mean() * (alerted & ~truth).sum() + (truth & ~alerted).sum()
    f1 = metrics(truth, alerted.astype(float)).f1 or 0.0
    speed = float(2 - 2 * np.median(expit(PENALTY_RATE * (hits - 1)))) if len(hits) else None
    erde_5, erde_50 = (float((errors + expit(hits - o).sum()) / len(truth)) for o in (5, 50))
    return EarlyDetection(
        people=len(truth),
        erde_5=erde_5,
        erde_50=erde_50,
        f1=f1,
        latency=float(np.median(hits)) if len(hits) else None,
        speed=speed,
        latency_weighted_f1=f1 * (speed or 0),
    )
