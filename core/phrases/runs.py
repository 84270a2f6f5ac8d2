"""The few runs of words with the highest sum of word values, by dynamic programming."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .space import State


@dataclass(frozen=True)
class RunLimits:
    """``opening[p]`` is the price of starting a run before word p, and ``closing[p]`` of ending."""

    most_runs: int
    shortest: int
    most_words: int
    opening: Floats
    closing: Floats


def best_runs(values: Floats, limits: RunLimits) -> State:
    """At least one run, with a word or more between any two.

    Tables are indexed [words taken, words skipped]. A run moves along the first axis and a gap
    along the second, so each is one running maximum.
    """
    size, shortest = len(values), limits.shortest
    places = np.add.outer(np.arange(limits.most_words + 1), np.arange(size + 1))
    inside, places = places <= size, np.minimum(places, size)
    before = np.concatenate([[0], np.cumsum(values)])
    enter = (-before - limits.opening)[places]
    leave = np.where(inside, (before - limits.closing)[places], -np.inf)

    opened, closed = np.full((2, limits.most_runs, *places.shape), -np.inf)
    opened[0, 0] = enter[0]
    for run in range(limits.most_runs):
        if run:
            opened[run, :, 1:] = np.maximum.accumulate(closed[run - 1], 1)[:, :-1] + enter[:, 1:]
        closed[run, shortest:] = np.maximum.accumulate(opened[run])[:-shortest] + leave[shortest:]

    last_run, taken, skipped = map(int, np.unravel_index(closed.argmax(), closed.shape))
    state = []
    for run in range(last_run, -1, -1):
        earlier = int(opened[run, : taken - shortest + 1, skipped].argmax())
        state.append((earlier + skipped, taken + skipped))
        if run:
            taken, skipped = earlier, int(closed[run - 1, earlier, :skipped].argmax())
    return tuple(reversed(state))
