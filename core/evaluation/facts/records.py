"""What a facts label holds. A figure that the data cannot give is ``None``."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...statistics import Interval


@dataclass(frozen=True)
class Metrics:
    count: int
    positives: int
    accuracy: float
    precision: float | None
    recall: float | None
    specificity: float | None
    f1: float | None
    auc: float | None
    brier: float
    calibration_error: float


@dataclass(frozen=True)
class Group(Metrics):
    group: str


@dataclass(frozen=True)
class Bin:
    """Cases of like score: their mean score, and the share that had the label."""

    score: float
    observed: float
    count: int


@dataclass(frozen=True)
class BinaryFacts(Metrics):
    threshold: float
    intervals: Mapping[str, Interval | None]
    """By metric."""
    calibration: tuple[Bin, ...]
    groups: Mapping[str, tuple[Group, ...]]
    """By what the cases were split on."""


@dataclass(frozen=True)
class Contrast:
    """One metric for a model and for its control, on the same cases."""

    ours: float
    control: float
    difference: Interval
    """Ours less the control's."""


def true_alert_share(sensitivity: float, specificity: float, prevalence: float) -> float:
    """The share of alerts that are true where the condition has this prevalence."""
    true, false = sensitivity * prevalence, (1 - specificity) * (1 - prevalence)
    return true / (true + false) if true else 0.0
