"""What an explanation may look like, and the settings of a search."""

import math
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Literal

from ..errors import InputError

Boundaries = Literal["clauses", "words"]
BOUNDARIES = ("clauses", "words")
SEARCHES = ("mcts", "exact", "paper")
PRESETS = ("plain",)
AREAS_OF_LIFE = "stressors"
"""The context set that a preset uses, where the model has it."""
MOST_PHRASES = 20
MOST_BUDGET = 100_000
MOST_ALPHA = 1_000_000
DRIVER_SHARE = 0.3


@dataclass(frozen=True)
class Constraints:
    """Limits on an explanation. Lengths and shares count whitespace-separated words."""

    max_phrases: int = 3
    min_length: int = 5
    min_share: float = 0.2
    max_share: float = 0.5
    boundaries: Boundaries = "clauses"
    max_length: int | None = None
    """A longer clause is cut where it reads best. With the plain preset it is left out."""

    def __post_init__(self) -> None:
        _check(self, "max_phrases", int, 1, MOST_PHRASES)
        _check(self, "min_length", int, 1, None)
        _check(self, "min_share", float, 0, 1)
        _check(self, "max_share", float, 0, 1)
        if self.max_length is not None:
            _check(self, "max_length", int, self.min_length, None)
        if self.max_share == 0:
            raise InputError("The largest share (max_share) must be above 0, or no word fits.")
        if self.min_share > self.max_share:
            raise InputError(
                f"The smallest share (min_share, {self.min_share:g}) is above "
                f"the largest (max_share, {self.max_share:g})."
            )
        if self.boundaries not in BOUNDARIES:
            raise InputError(f"boundaries must be {' or '.join(BOUNDARIES)}.")


@dataclass(frozen=True)
class Settings:
    """Everything besides the post and the model that decides a result."""

    constraints: Constraints = field(default_factory=Constraints)
    alpha: float = 10.0
    search: str = "mcts"
    seed: int = 0
    budget: int | None = None
    """Rollouts for each explanation. ``None`` is the search's own default."""
    relax: bool = False
    """Whether sizes give way, with a note, where a post is too short or too long for them."""
    drivers: float | None = None
    """With a share, the phrases that drive the score are found as well."""
    preset: str | None = None
    """With ``"plain"``, both sets are chosen together, from whole clauses, and share no word."""
    signs: bool = True
    """Whether the post is read for signs too."""

    def __post_init__(self) -> None:
        if not isinstance(self.constraints, Constraints):
            raise InputError("constraints must be a Constraints object.")
        if self.search not in SEARCHES:
            raise InputError(f"search must be one of {', '.join(SEARCHES)}.")
        if self.preset not in (None, *PRESETS):
            raise InputError(f"preset must be {' or '.join(PRESETS)}, not {self.preset!r}.")
        if self.preset and self.search == "paper":
            raise InputError(
                "The paper's search finds each set on its own, so it cannot serve the plain "
                "preset. Choose the search mcts or exact, or no preset."
            )
        _check(self, "alpha", float, 0, MOST_ALPHA)
        _check(self, "seed", int, 0, None)
        if self.budget is not None:
            _check(self, "budget", int, 1, MOST_BUDGET)
        if self.drivers is not None:
            object.__setattr__(self, "drivers", check_share(self.drivers))


def check_share(share: object) -> float:
    """The most of a text's words that its drivers may hold."""
    if isinstance(share, bool) or not isinstance(share, Real) or not 0 < float(share) <= 1:
        raise InputError(f"share must be a number above 0 and at most 1, not {share!r}.")
    return float(share)


def _check(owner: object, name: str, kind: type, low: int, high: int | None) -> None:
    """Refuse a value out of range, and store a NumPy number as a plain one."""
    value = getattr(owner, name)
    right_kind = type(value) is not bool and isinstance(value, Integral if kind is int else Real)
    if not right_kind or not low <= value <= (math.inf if high is None else high):
        what = "a whole number" if kind is int else "a number"
        limits = f"of at least {low}" if high is None else f"from {low} to {high:,}"
        raise InputError(f"{name} must be {what} {limits}, not {value!r}.")
    object.__setattr__(owner, name, kind(value))


PLAIN = Settings(Constraints(4, 3, 0.0, 0.45, max_length=30), relax=True, preset="plain")
"""The page's settings. Those of ``Settings()`` are the paper's."""


def preset_settings(preset: str | None) -> Settings:
    """The settings that a preset starts from."""
    return Settings() if preset is None else replace(PLAIN, preset=preset)
