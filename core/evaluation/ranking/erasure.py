"""Serrano and Smith (2019): does taking away the top-weighted posts change the call soonest?"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...arrays import Ints
from ...ranking.pooling import running, sigmoid
from .person import Person


def erasure(people: Sequence[Person], rng: np.random.Generator) -> dict[str, Any]:
    """For each order, and people with at least two posts.

    ``first_change`` and ``first_flips`` are for the first post alone. ``share_to_flip`` is the mean
    share of posts removed when the call first changes; it is 1 where it never does.
    """
    rows: dict[str, list[tuple[float, bool, float]]] = {}
    for person in people:
        support = person.weights * person.logits * (1 if person.called else -1)
        orders = {
            "attention": person.order(person.attention, rng),
            "contribution": person.order(support, rng),
            "longest": person.order(person.words, rng),
            "random": rng.permutation(len(support)),
        }
        for name, order in orders.items():
            rows.setdefault(name, []).append(_erase(person, order))
    names = ("first_change", "first_flips", "share_to_flip")
    return {
        order: dict(zip(names, np.mean(found, axis=0).tolist(), strict=True))
        for order, found in rows.items()
    }


def _erase(person: Person, order: Ints) -> tuple[float, bool, float]:
    last_first = order[:0:-1]
    left = running(person.attention[last_first], person.logits[last_first])[::-1]
    flips = np.append((left >= 0) != person.called, True)  # after 1, 2, ... removals
    change = abs(float(sigmoid(left[0])) - person.score)
    return change, bool(flips[0]), (int(flips.argmax()) + 1) / len(order)
