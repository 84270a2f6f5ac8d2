"""The bootstrap, from which every resampled interval comes."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints

RESAMPLES = 1000
Interval = tuple[float, float]
"""The central 95% of a figure's draws."""


def bootstrap(count: int, statistic: Callable[[Ints], ArrayLike]) -> Floats:
    """The statistic of each resample of ``count`` cases, with the shape (resamples, ...).

    ``statistic`` is given the indices of the cases drawn. Where it has no value it gives NaN or
    ``None``. The same count always gets the same resamples, so the draws of two calls are paired.
    """
    rng = np.random.default_rng(0)
    with np.errstate(invalid="ignore", divide="ignore"):
        draws = [statistic(rng.integers(count, size=count)) for _ in range(RESAMPLES)]
    return np.array(draws, dtype=float)


def bootstrap_people(people: Ints, statistic: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """Resample whole people, since one person's posts are not independent.

    ``people`` has each row's person, and ``statistic`` is given a weight for each row. Returns its
    k values in the real sample, (k,), and their draws, (k, resamples).
    """
    people = np.unique(people, return_inverse=True)[1]
    count = int(people.max()) + 1

    def weighted(drawn: Ints) -> Floats:
        return statistic(np.bincount(drawn, minlength=count)[people].astype(float))

    with np.errstate(invalid="ignore", divide="ignore"):
        return weighted(np.arange(count)), bootstrap(count, weighted).T


def numbered(people: Sequence[Hashable | None]) -> Ints:
    """A number for each row's person. A row that names nobody counts as a person of its own."""
    numbers: dict[Hashable, int] = {}
    keys = ((row,) if person is None else (person, "") for row, person in enumerate(people))
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)


def interval(draws: Floats) -> Interval:
    """The central 95% of the draws that are not NaN."""
    low, high = np.nanquantile(draws, [0.025, 0.975]).tolist()
    return low, high


def known_interval(draws: Floats) -> Interval | None:
    """As ``interval``, or ``None`` where no draw has a value."""
    return None if np.isnan(draws).all() else interval(draws)
