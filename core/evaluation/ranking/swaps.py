"""Jain and Wallace (2019): would other weights over the same posts give the same score?"""

from collections.abc import Sequence

import numpy as np
from scipy.special import entr

from ...arrays import Floats, sigmoid
from .person import RankedPerson
from .records import Adversary, Swap, Swaps

SHUFFLES = 100
TOLERANCE = 0.01
"""How far an adversary may move the score."""
FAR = 0.5
"""A Jensen-Shannon divergence, in nats, that counts as quite other weights. The most is ln 2."""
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
    """Jensen-Shannon, in nats."""
    return float(_terms(first, second).sum())


def _terms(first: Floats, second: Floats) -> Floats:
    return np.asarray(entr((first + second) / 2) - (entr(first) + entr(second)) / 2)


def _gain(weight: Floats, other: Floats) -> Floats:
    """What a post adds to the divergence with this other weight, over having none."""
    return _terms(weight, other) - _terms(weight, np.zeros_like(weight))
