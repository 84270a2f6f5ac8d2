"""What ``evaluate signs`` stores."""

from dataclasses import dataclass

from ...registry.evidence import Evidence
from ...statistics import Interval
from ..checks import CheckResult


@dataclass(frozen=True)
class Share:
    value: float
    interval: Interval

    def __str__(self) -> str:
        low, high = self.interval
        style = ".2%" if self.value < 0.01 else ".1%"
        return f"{self.value:{style}} ({low:{style}} to {high:{style}})"


@dataclass(frozen=True)
class SignFigure:
    """One rate, for the reader and for a word list on the same texts."""

    name: str
    title: str
    count: int
    reader: Share
    lexicon: Share | None


@dataclass(frozen=True)
class ConceptFigures:
    """How well one concept is found as the writer's own present sign. ``None`` is not measured."""

    concept: str
    count: int
    recall: float | None
    precision: float | None


@dataclass(frozen=True, kw_only=True)
class SignEvidence(Evidence):
    KIND = "signs"
    FILES = "signs*"

    figures: tuple[SignFigure, ...]
    concepts: tuple[ConceptFigures, ...]
    checks: tuple[CheckResult, ...]
    real: bool = False
    """Whether the labelled table holds real posts."""
