"""A measure of a model or a group, with its interval from resampling people."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..statistics import bootstrap_people, known_interval

FEW_PEOPLE = 20
"""With fewer, a bootstrap's intervals are too narrow."""
_Z_SQUARED = 1.96**2
Ratios = Mapping[str, tuple[Floats | Bools, Floats | Bools]]
"""By measure: what each row adds to its numerator, and to its denominator."""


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

    @property
    def heading(self) -> str:
        return f"{self.subject} minus {self.minus}" if self.minus else self.subject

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
    """How many people the measure rests on."""

    def figure(self) -> Figure:
        """Resampling never moves a share of 0 or 1, so that gets Wilson's interval."""
        low, high = _interval(self.draws, self.people)
        if low is not None and low == high and self.value in (0, 1):
            reach = _Z_SQUARED / (self.people + _Z_SQUARED)
            low, high = (1 - reach, 1.0) if self.value else (0.0, reach)
        return Figure(self.subject, self.measure, _known(self.value), low, high)

    def less(self, other: "Draws") -> Figure:
        """The paired difference."""
        interval = _interval(self.draws - other.draws, min(self.people, other.people))
        value = _known(self.value - other.value)
        return Figure(self.subject, self.measure, value, *interval, minus=other.subject)


def of_ratios(
    subject: str, ratios: Ratios, people: Ints, rows: Ints | None = None
) -> dict[str, Draws]:
    """By measure. Ratios of only some ``rows`` still resample everyone, to stay paired."""
    at = slice(None) if rows is None else rows
    above, below = (np.array(parts, dtype=float) for parts in zip(*ratios.values(), strict=True))
    values, draws = bootstrap_people(people, lambda w: (above @ w[at]) / (below @ w[at]))
    return {
        name: Draws(subject, name, values[i], draws[i], len(np.unique(people[at][below[i] > 0])))
        for i, name in enumerate(ratios)
    }


def _interval(draws: Floats, people: int) -> tuple[float | None, float | None]:
    return (known_interval(draws) if people > 1 else None) or (None, None)


def _known(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
