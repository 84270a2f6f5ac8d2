"""Intervals from resampling people, since one person's posts are not independent."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

RESAMPLES = 1000
FEW_PEOPLE = 20
"""With fewer, a bootstrap's intervals are too narrow."""
_Z_SQUARED = 1.96**2


@dataclass(frozen=True)
class Figure:
    """One measure of a model or a group, with its 95% interval. ``None`` cannot be estimated."""

    subject: str
    measure: str
    value: float | None
    low: float | None
    high: float | None
    minus: str = ""
    """In a difference, the subject whose figure was taken away."""

    def __str__(self) -> str:
        if self.value is None:
            return "n/a"
        form = "+z.3f" if self.minus else ".3f"
        span = "no interval" if self.low is None else f"{self.low:{form}} to {self.high:{form}}"
        return f"{self.value:{form}} ({span})"


@dataclass(frozen=True)
class Draws:
    """A measure in the whole sample, and in each resample. All share the same resamples."""

    subject: str
    measure: str
    value: float
    draws: Floats
    people: int
    """How many the measure rests on."""

    def figure(self) -> Figure:
        """Resampling never moves a share of 0 or 1, so that gets Wilson's interval."""
        low, high = self._interval(self.draws, self.people)
        if low is not None and low == high and self.value in (0, 1):
            reach = _Z_SQUARED / (self.people + _Z_SQUARED)
            low, high = (1 - reach, 1.0) if self.value else (0.0, reach)
        return Figure(self.subject, self.measure, _known(self.value), low, high)

    def less(self, other: "Draws") -> Figure:
        """The paired difference."""
        interval = self._interval(self.draws - other.draws, min(self.people, other.people))
        value = _known(self.value - other.value)
        return Figure(self.subject, self.measure, value, *interval, minus=other.subject)

    @staticmethod
    def _interval(draws: Floats, people: int) -> tuple[float | None, float | None]:
        if people < 2 or np.isnan(draws).all():
            return None, None
        low, high = np.nanquantile(draws, [0.025, 0.975]).tolist()
        return low, high


def numbered(people: Sequence[Hashable | None]) -> Ints:
    """A number for each row's person. A row of nobody's is a person of its own."""
    numbers: dict[Hashable, int] = {}
    keys = ((row,) if person is None else (person, "") for row, person in enumerate(people))
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)


def resample(people: Ints, statistic: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """The statistic's k values, (k,), and their draws, (k, resamples).

    ``statistic`` is given a weight for each row. The same people always get the same draws.
    """
    people = np.unique(people, return_inverse=True)[1]
    rng, count = np.random.default_rng(0), int(people.max()) + 1
    picks = (rng.integers(count, size=count) for _ in range(RESAMPLES))
    with np.errstate(invalid="ignore", divide="ignore"):
        draws = [statistic(np.bincount(p, minlength=count)[people].astype(float)) for p in picks]
        return statistic(np.ones(len(people))), np.array(draws).T


def _known(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
