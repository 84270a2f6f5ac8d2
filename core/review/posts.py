"""A post with all that was found in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from ..ranking.result import Spans
from ..ranking.what_if import moment
from ..signs.concepts import PRESENT, PROTECTIVE
from ..signs.result import Sign
from .corrections import DISMISSED
from .findings import Stress


@dataclass(frozen=True, slots=True)
class ReadPost:
    """One post of a history."""

    index: int
    """Into ``history.posts``."""
    text: str
    date: datetime | None
    readable: bool = True
    """False where the models know too few of the words, so that finding nothing means nothing."""
    waiting: bool = False
    """The models have not reached it yet."""
    found: tuple[tuple[Sign, Sign], ...] = ()
    """Each sign as the reader gave it, and as the clinician has it."""
    unread: Spans = ()
    """The sentences that are in another language."""
    stress: Stress | None = None
    weights: Mapping[str, float] = field(default_factory=dict)
    """By ranker: its share of the attention among the posts in view."""

    @property
    def signs(self) -> tuple[Sign, ...]:
        """In text order."""
        return tuple(sign for _, sign in self.found if sign.status != DISMISSED)

    @property
    def read_first(self) -> bool:
        return any(sign.read_first for _, sign in self.found)

    @property
    def present(self) -> set[str]:
        """The concepts that the writer states as their own, now."""
        return {sign.concept for _, sign in self.found if sign.status == PRESENT}

    @property
    def stressed(self) -> bool:
        return bool(self.stress and self.stress.stressed)


def troubles(post: ReadPost) -> list[Sign]:
    """The writer's own present signs, apart from what protects them."""
    return [s for _, s in post.found if s.status == PRESENT and s.concept != PROTECTIVE]


def newest_first(post: ReadPost) -> tuple[bool, float, int]:
    """A sort key. Undated posts come last, in the history's order."""
    return not post.date, -moment(post.date), post.index
