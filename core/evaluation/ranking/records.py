"""The results of the experiments on a ranker, as they are stored. None names a person."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ...ranking.result import RankerSettings
from ...registry.evidence import Evidence
from ...statistics import Interval
from ..checks import CheckResult
from ..facts import BinaryFacts, Contrast

FEW = 10
"""The number of top posts that Amini and Kosseim found to be enough."""
Curve = Literal["attention", "mean", "longest", "random"]
Call = Literal["all", "called_positive", "called_negative"]
TOLERANCE = 0.01
"""How far an adversary may move the score."""
FAR = 0.5
"""A Jensen-Shannon divergence, in nats, that counts as quite other weights. The most is ln 2."""


@dataclass(frozen=True)
class TopN:
    """The figures from n of each person's posts. ``None`` is all of them."""

    curve: Curve
    n: int | None
    accuracy: float
    precision: float
    recall: float
    f1: float
    auc: float


@dataclass(frozen=True)
class NthWeight:
    """The mean n-th highest weight, in people called positive and negative."""

    n: int
    positive: float | None
    negative: float | None
    ratio: float | None


@dataclass(frozen=True)
class OrderQuality:
    auc: float
    """How often the order puts a positive post above another of the person's labelled posts."""
    auc_interval: Interval
    first: float
    """The share of people whose first labelled post is a positive one."""
    first_interval: Interval


@dataclass(frozen=True)
class Agreement:
    """Each order's quality, for people with both kinds of post. ``random`` is what chance gives."""

    people: int
    attention: OrderQuality
    longest: OrderQuality
    random: OrderQuality


@dataclass(frozen=True)
class Swap:
    median_change: float
    flipped: float
    """The share of calls that change."""


@dataclass(frozen=True)
class Adversary:
    median_divergence: float
    far: float
    """The share of people for whom quite different weights give the same score."""


@dataclass(frozen=True)
class Swaps:
    shuffled: Swap
    longest: Swap
    adversarial: Adversary


@dataclass(frozen=True)
class Erased:
    """Means over people. The first two are for erasing the first post alone."""

    first_change: float
    first_flips: float
    share_to_flip: float
    """The share of posts erased when the call first changes, or 1 where it never does."""


@dataclass(frozen=True)
class Erasure:
    """What erasing posts does, for each order in which they are erased."""

    attention: Erased
    contribution: Erased
    longest: Erased
    random: Erased


@dataclass(frozen=True)
class Faithfulness:
    """The critics' tests, on the people who have at least two posts."""

    people: int
    swaps: Swaps
    erasure: Erasure


@dataclass(frozen=True)
class EarlyDetection:
    people: int
    erde_5: float
    erde_50: float
    f1: float
    latency: float | None
    speed: float | None
    latency_weighted_f1: float


@dataclass(frozen=True, kw_only=True)
class AttentionEvidence(Evidence):
    KIND = "attention"
    FILES = "*"

    settings: RankerSettings
    meaning: str
    folds: int | None
    """The number of folds, if the recipe was cross-validated in place of testing the weights."""
    posts: int
    facts: BinaryFacts
    agreement: Agreement | None
    top_n: tuple[TopN, ...]
    nth_weights: tuple[NthWeight, ...]
    faithfulness: Mapping[Call, Faithfulness]
    early_detection: EarlyDetection | None
    checks: tuple[CheckResult, ...]
    against_random_posts: Contrast | None = None
    """F1 from the ten top posts, and from ten at random."""
    against_mean_pooling: Contrast | None = None
    """AUC of this ranker, and of the same recipe trained with mean pooling."""
    rival: "AttentionEvidence | None" = None
    """The same experiments and people with another ranker, such as the published network."""

    def __post_init__(self) -> None:
        counts = {row.n for row in self.top_n if row.curve == "attention"}
        if not counts >= {1, FEW, None} or not self.nth_weights:
            raise ValueError("An experiment is missing.")
        if self.folds:
            object.__setattr__(self, "held_out", True)

    def top(self, n: int | None) -> TopN:
        """The figures from each person's n top-weighted posts."""
        return next(row for row in self.top_n if (row.curve, row.n) == ("attention", n))
