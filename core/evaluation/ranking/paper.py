"""Amini and Kosseim's three experiments, and the attention's agreement with post labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import accuracy_score, precision_recall_fscore_support, roc_auc_score

from ...arrays import Floats
from ...ranking.pooling import running, running_mean
from ..facts.figures import RESAMPLES, interval
from .person import Person

TOP_COUNTS = (*range(1, 11), 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)
PLACES = 10


def top_n(people: Sequence[Person], rng: np.random.Generator) -> list[dict[str, Any]]:
    """Experiments 1 and 2: the figures from each person's n top-weighted posts. None is all.

    The paper's two curves stand beside n posts taken longest first and at random.
    """
    curves: dict[str, list[Floats]] = {"attention": [], "mean": [], "longest": [], "random": []}
    for person in people:
        top = person.order(person.attention, rng)
        orders = {
            "attention": top,
            "longest": person.order(person.words, rng),
            "random": rng.permutation(top),
        }
        for name, order in orders.items():
            curves[name].append(running(person.attention[order], person.logits[order]))
        curves["mean"].append(running_mean(person.logits[top]))
    labels = [person.label for person in people]
    rows = []
    for name, found in curves.items():
        for n in (*TOP_COUNTS, None):
            logits = np.array([curve[:n][-1] for curve in found])
            precision, recall, f1, _ = precision_recall_fscore_support(
                labels, logits >= 0, average="binary", zero_division=0
            )
            figures = {
                "accuracy": accuracy_score(labels, logits >= 0),
                "precision": precision,
                "recall": recall,
                "f1": f1,
                "auc": roc_auc_score(labels, logits),
            }
            rows.append({"curve": name, "n": n} | {k: float(v) for k, v in figures.items()})
    return rows


def nth_weights(people: Sequence[Person]) -> list[dict[str, Any]]:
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
        rows.append({"n": n, "positive": positive, "negative": negative, "ratio": ratio})
    return rows


def agreement(people: Sequence[Person], rng: np.random.Generator) -> dict[str, Any] | None:
    """How well each order puts a person's positive posts above their other labelled posts.

    ``auc`` is the mean over the people with both kinds, and ``first`` the share of them whose
    first labelled post is a positive one. The random order's figures are expectations.
    """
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
    draws = rng.integers(len(mixed), size=(RESAMPLES, len(mixed)))
    result: dict[str, Any] = {"people": len(mixed)}
    for name, pairs in found.items():
        auc, first = np.array(pairs).T
        result[name] = {
            "auc": float(auc.mean()),
            "auc_interval": interval(auc[draws].mean(axis=1).tolist()),
            "first": float(first.mean()),
            "first_interval": interval(first[draws].mean(axis=1).tolist()),
        }
    return result
