"""What the models made of each post. Every view of a history is worked out from this, at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..ranking.result import RankerSettings, Reading, Spans
from ..signs.result import Signs

STRESSED = 0.5
SURE_AREA = 0.6
"""Every post is forced into some area of life, so a weaker guess names none."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One post, whatever else is in the history."""

    signs: Signs
    readings: Mapping[str, Reading]
    """By ranker."""
    sentences: Spans
    vectors: NDArray[np.float16] = field(compare=False, repr=False)
    """Shape (sentences, width)."""


@dataclass(frozen=True, slots=True)
class Stress:
    score: float
    area: str | None
    sentence: tuple[int, int]
    """The one whose words are most like stress."""

    @property
    def stressed(self) -> bool:
        return self.score >= STRESSED


@dataclass(frozen=True)
class ModelUsed:
    job: str
    name: str
    checksum: str


@dataclass(frozen=True)
class RankerUsed:
    """All that a ranking needs of its ranker, besides the readings."""

    name: str
    checksum: str
    bias: float
    meaning: str
    settings: RankerSettings


@dataclass
class Findings:
    """By a post's text. It fills while one thread reads, and others may look at it meanwhile."""

    models: tuple[ModelUsed, ...]
    rankers: tuple[RankerUsed, ...]
    concepts: tuple[str, ...]
    read_first: tuple[str, ...]
    posts: dict[str, Finding] = field(default_factory=dict)
    stress: dict[str, Stress] = field(default_factory=dict)
    """Of the posts that the stress model has read, which in a long history are not all."""
