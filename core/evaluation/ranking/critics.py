"""The tests of attention's critics.

Jain and Wallace (2019): would other weights over the same posts give the same score?
Serrano and Smith (2019): does taking away the top-weighted posts change the call soonest?
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr

from ...arrays import Floats, Ints, sigmoid
from ...ranking.pooling import running
from .people import RankedPerson
from .records import FAR, TOLERANCE, Adversary, Erased, Erasure, Swap, Swaps

SHUFFLES = 100
CANDIDATES = 200


def swaps(people: Sequence[RankedPerson], rng: np.random.Generator) -> Swaps:
    """Shuffled, longest-first and adversarial weights, for people with at least two posts."""
    rows: dict[str, list[tuple[float, float]]] = {"shuffled": [], "longest": []}
    for person in people:
        longest = np.empty((1, len(person.weights)))
        longest[0, person.order(person.words, rng)] = -np.sort(-person.weights)
        shuffled = rng.permuted(np.tile(person.weights, (SHUFFLES, 1)), axis=1)
        for name, weights in ("shuffled", shuffled), ("longest", longest):
            scores = sigmoid(weights @ person.logits)
            change = float(np.median(np.abs(scores - person.score)))
            rows[name].append((change, float(np.mean((scores >= 0.5) != person.called))))
    distances = [divergence(person.weights, adversary(person)) for person in people]
    moved = {
        name: Swap(float(np.median(changes)), float(np.mean(flips)))
        for name, found in rows.items()
        for changes, flips in [np.array(found).T]
    }
    far = float(np.mean(np.array(distances) > FAR))
    return Swaps(moved["shuffled"], moved["longest"], Adversary(float(np.median(distances)), far))


def adversary(person: RankedPerson) -> Floats:
    """The weights furthest from the model's that keep the score within the tolerance.

    The divergence is convex and the constraint linear, so the furthest weights sit on one post or
    two, and no gradient search is needed. It is exact up to ``CANDIDATES`` posts on either side of
    the score, and beyond that tries those with the least weight.
    """
    weights, logits = person.weights, person.logits
    with np.errstate(divide="ignore"):
        ends = np.clip([person.score - TOLERANCE, person.score + TOLERANCE], 0, 1)
        low, high = np.log(ends) - np.log1p(-ends)
    lightest = np.argsort(weights)
    inside = lightest[(low <= logits[lightest]) & (logits[lightest] <= high)][:1]
    options = [weights, *(np.eye(1, len(weights), post)[0] for post in inside)]
    for target in low, high:
        below = lightest[logits[lightest] < target][:CANDIDATES, None]
        above = lightest[logits[lightest] > target][None, :CANDIDATES]
        if below.size and above.size:
            share = (target - logits[below]) / (logits[above] - logits[below])
            gain = _gain(weights[below], 1 - share) + _gain(weights[above], share)
            i, j = np.unravel_index(gain.argmax(), gain.shape)
            options.append(np.zeros_like(weights))
            options[-1][[below[i, 0], above[0, j]]] = 1 - share[i, j], share[i, j]
    return max(options, key=lambda other: divergence(weights, other))


def divergence(first: Floats, second: Floats) -> float:
    """The Jensen-Shannon divergence of two sets of weights, in nats."""
    return float(_terms(first, second).sum())


def _terms(first: Floats, second: Floats) -> Floats:
    return np.asarray(entr((first + second) / 2) - (entr(first) + entr(second)) / 2)


def _gain(weight: Floats, other: Floats) -> Floats:
    """What a post adds to the divergence with this other weight, over having none."""
    return _terms(weight, other) - _terms(weight, np.zeros_like(weight))


def erasure(people: Sequence[RankedPerson], rng: np.random.Generator) -> Erasure:
    """What erasing posts in each order does, for people with at least two posts."""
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
