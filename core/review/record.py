"""What a clinician adds to a result, as a report needs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MARKS = ("Relevant", "Not relevant")


@dataclass(frozen=True)
class Review:
    """Marks are keyed by a post's index, or by a phrase's start and end."""

    notes: str = ""
    marks: Mapping[int | tuple[int, int], str] = field(default_factory=dict)
    left_out: frozenset[int] = frozenset()
    """The posts that the score is given without."""
    earlier: tuple[tuple[str, str], ...] = ()
    """The text and the mark of each marked post or phrase that is no longer there."""
