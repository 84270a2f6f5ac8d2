"""The results of the experiments on a stress model, as they are stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal

from ...phrases.constraints import Boundaries, Constraints
from ...phrases.result import PHRASE_SETS
from ...registry.evidence import Evidence
from ...reports.phrases.wording import TITLES
from ...statistics import Interval
from ..checks import CheckResult
from ..facts import BinaryFacts

Source = Literal["original", "dependent", "independent"]
MEASURES = {
    "sufficiency": "lower",
    "comprehensiveness": "higher",
    "stability": "higher",
    "fragments": "lower",
    "seconds": "lower",
}
"""Each measure of the comparison, and which way is better."""
SOURCES = {"original": "Whole post"} | {kind: TITLES[kind] for kind in PHRASE_SETS}
NOT_EMPTY = {"min_length": 1}
"""A stored result with nothing in such a field counts as damaged."""


@dataclass(frozen=True)
class ContextClass:
    context: str
    count: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class ContextFacts:
    count: int
    accuracy: float
    average: str
    """How precision, recall and F1 are averaged over the classes."""
    precision: float
    recall: float
    f1: float
    intervals: Mapping[str, Interval]
    classes: tuple[ContextClass, ...]


@dataclass(frozen=True, kw_only=True)
class ClassifierEvidence(Evidence):
    """``stress`` or ``context`` is ``None`` where no post has such a label."""

    KIND = "classifier"
    FILES = "classifier*"

    context_set: str
    stress: BinaryFacts | None
    context: ContextFacts | None
    checks: tuple[CheckResult, ...]


@dataclass(frozen=True)
class Spread:
    """The stress and entropy, over all posts, of the whole post or of one set of phrases."""

    stress: float
    stress_sd: float
    stress_histogram: tuple[int, ...]
    entropy: float
    entropy_sd: float
    entropy_histogram: tuple[int, ...]
    reward: float | None = None
    stressed_phrases: float | None = None
    """The share of phrases that are stressed alone, in the posts that the model flags."""


@dataclass(frozen=True)
class SignedRankTest:
    measure: str
    between: tuple[Source, Source]
    p: float


@dataclass(frozen=True)
class Run:
    """Every post, explained with one choice of settings."""

    boundaries: Boundaries
    search: str
    alpha: float
    explained: int
    flagged: int
    relaxed: int
    original: Spread
    dependent: Spread
    independent: Spread
    wilcoxon: tuple[SignedRankTest, ...]

    @property
    def spreads(self) -> dict[str, Spread]:
        return {source: getattr(self, source) for source in SOURCES}


@dataclass(frozen=True)
class Sizes:
    """The constraints that every run shares."""

    max_phrases: int
    min_length: int
    min_share: float
    max_share: float
    max_length: int | None = None

    @classmethod
    def of(cls, limits: Constraints) -> "Sizes":
        return cls(*(getattr(limits, each.name) for each in fields(cls)))

    def __str__(self) -> str:
        longest = self.max_length
        length = f"{self.min_length} to {longest}" if longest else f"at least {self.min_length}"
        return (
            f"At most {self.max_phrases} phrases of {length} words, "
            f"{self.min_share:.0%} to {self.max_share:.0%} of the post"
        )


@dataclass(frozen=True, kw_only=True)
class ExplanationEvidence(Evidence):
    KIND = "explanations"
    FILES = "explanations*"

    context_set: str
    posts: int
    constraints: Sizes
    seed: int
    most_entropy: float
    runs: tuple[Run, ...] = field(metadata=NOT_EMPTY)

    def sweep(self, boundaries: str, search: str) -> list[Run]:
        """The runs with these settings, by rising α."""
        runs = (run for run in self.runs if (run.boundaries, run.search) == (boundaries, search))
        return sorted(runs, key=lambda run: run.alpha)


@dataclass(frozen=True)
class MethodRow:
    """One method's means, highlighting as many words as we do with these settings."""

    alpha: float
    boundaries: Boundaries
    kind: Literal["dependent", "independent", "drivers"]
    """No α or boundaries bear on the drivers. Their rows give 0 and ``words``."""
    method: str
    sufficiency: float
    comprehensiveness: float
    stability: float
    fragments: float
    seconds: float
    difference: Mapping[str, Interval]
    """For each measure, the interval of this method's figure less ours (paired bootstrap)."""

    def __post_init__(self) -> None:
        if set(self.difference) != set(MEASURES):
            raise ValueError("A measure has no interval.")


@dataclass(frozen=True, kw_only=True)
class ComparisonEvidence(Evidence):
    KIND = "comparison"
    FILES = "comparison*"

    context_set: str = ""
    posts: int
    lime_samples: int
    versions: Mapping[str, str]
    rows: tuple[MethodRow, ...] = field(metadata=NOT_EMPTY)
    driver_share: float | None = None

    def contests(self) -> dict[tuple[float, str, str], list[MethodRow]]:
        """By α, boundaries and set of phrases: our row, then the rivals'."""
        found: dict[tuple[float, str, str], list[MethodRow]] = {}
        for row in self.rows:
            found.setdefault((row.alpha, row.boundaries, row.kind), []).append(row)
        return found


@dataclass(frozen=True)
class Coverage:
    """How one way of highlighting meets the words that people marked, counted in characters."""

    method: str
    of_marked: float
    of_all: float
    lift: float
    """``of_marked`` over ``of_all``. Chance is 1."""
    interval: Interval
    lead: Interval
    """The first method's lift less this one's, by a paired bootstrap."""


@dataclass(frozen=True, kw_only=True)
class CauseEvidence(Evidence):
    """The first row is the phrases tied to the situation, and the others are its controls."""

    KIND = "causes"
    FILES = "causes*"

    context_set: str
    posts: int
    alpha: float
    constraints: Sizes
    rows: tuple[Coverage, ...] = field(metadata=NOT_EMPTY)
    preset: str | None = None
    sharing: int | None = None
    """The number of posts whose two sets share a word."""
