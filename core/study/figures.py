"""A measure of a model or a group, with its interval from resampling people."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from ..statistics import known_interval

if TYPE_CHECKING:
    import pandas as pd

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
    """How many people the measure rests on."""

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
        return (known_interval(draws) if people > 1 else None) or (None, None)


def figure_frame(subject: str, figures: Iterable[Figure]) -> "pd.DataFrame":
    """``subject`` names the first column."""
    import pandas as pd

    frame = pd.DataFrame(map(vars, figures)).astype(dict.fromkeys(("value", "low", "high"), float))
    frame = frame[["subject", "minus", "measure", "value", "low", "high"]]
    return frame.rename(columns={"subject": subject})


def figure_lines(figures: Sequence[Figure]) -> list[str]:
    """Under each subject, a line a measure."""
    width = max(len(figure.measure) for figure in figures)
    blocks: dict[str, list[str]] = {}
    for figure in figures:
        heading = f"{figure.subject} minus {figure.minus}" if figure.minus else figure.subject
        blocks.setdefault(heading, []).append(f"  {figure.measure:{width}}  {figure}")
    return [line for heading, lines in blocks.items() for line in (heading, *lines)]


def _known(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
