"""What the models made of one post. Every view of a history is worked out from these records."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..phrases.result import STRESSED
from ..ranking.result import RankerReading, Spans
from ..signs.result import NOT_READ, Signs


@dataclass(frozen=True, slots=True)
class Stress:
    """A stress model's scores for the post's most stressed passage, as ``explain`` gives them."""

    score: float
    readable: bool
    context: Mapping[str, float]
    """The probability of each situation."""
    checksum: str
    context_set: str

    @property
    def stressed(self) -> bool:
        return self.readable and self.score >= STRESSED


@dataclass(frozen=True, slots=True)
class Record:
    """Plain data, which depends on no other post. Each part names the model that made it."""

    signs: Signs = NOT_READ
    sentences: Spans = ()
    vectors: bytes = field(default=b"", repr=False)
    """The mean of each sentence's token vectors, as float16 of the shape (sentences, width)."""
    readings: Mapping[str, RankerReading] = field(default_factory=dict)
    """By the ranker's checksum."""
    stress: Stress | None = None


Records = dict[str, Record]
"""The cache, by a post's text. One thread may fill it while others look things up in it."""
