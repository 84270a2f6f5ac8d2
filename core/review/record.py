"""What a clinician adds to a result."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MARKS = ("Relevant", "Not relevant")


@dataclass(frozen=True)
class Review:
    """Marks are keyed by a post's index, or by a phrase's start and end."""

    notes: str = ""
    marks: Mapping[int | tuple[int, int], str] = field(default_factory=dict)
