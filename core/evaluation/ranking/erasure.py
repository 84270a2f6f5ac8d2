"""Serrano and Smith (2019): does taking away the top-weighted posts change the call soonest?"""

from collections.abc import Sequence

import numpy as np

from ...arrays import Ints, sigmoid
from ...ranking.pooling import running
from .person import RankedPerson
from .records import Erased, Erasure


def erasure(people: Sequence[RankedPerson], rng: np.random.Generator) -> Erasure:
    """For people with at least two posts."""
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
    return Erasure(**{name: Erased(*np.mean(found, 0).tolist()) for name, found in rows.items()})


def _erase(person: RankedPerson, order: Ints) -> tuple[float, bool, float]:
    last_first = order[:0:-1]
    left = running(person.attention[last_first], person.logits[last_first])[::-1]
    flips = np.append((left >= 0) != person.called, True)  # after 1, 2, ... removals
    change = abs(float(sigmoid(left[0])) - person.score)
    return change, bool(flips[0]), (int(flips.argmax()) + 1) / len(order)
