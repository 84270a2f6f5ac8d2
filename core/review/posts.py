"""A post with all that was found in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from ..phrases.result import clear_context
from ..ranking.result import RankerReading, Spans
from ..ranking.what_if import moment
from ..reading.record import Stress
from ..signs.concepts import GRAVITY, PRESENT, PROTECTIVE
from ..signs.result import Sign
from .work import DISMISSED, Judged


@dataclass(frozen=True, slots=True)
class ReadPost:
    """One post of a history."""

    index: int
    """Its place in ``history.posts``."""
    text: str
    date: datetime | None
    """When it was written, on the writer's clock."""
    earlier: bool = False
    """It belongs to the time before the last appointment."""
    shown: bool = True
    """It is not earlier, and it is within the range of dates."""
    reviewed: bool = False
    waiting: bool = False
    """The models have not reached it yet."""
    readable: bool = True
    """False where the models know too few of the words, so that finding nothing means nothing."""
    unread: Spans = ()
    """The sentences that are in another language."""
    sentences: Spans = ()
    found: tuple[Judged, ...] = ()
    """Its signs in text order, the dismissed ones included."""
    questions: tuple[Sign, ...] = ()
    """The possible signs that would be read first if the clinician confirmed them."""
    stress: Stress | None = None
    readings: Mapping[str, RankerReading] = field(default_factory=dict)
    """What each ranker made of it, by the ranker's name."""
    weights: dict[str, float] = field(default_factory=dict)
    """By ranker: its share of the attention among the posts that are shown."""

    @property
    def signs(self) -> tuple[Sign, ...]:
        """The signs that are not dismissed, in text order."""
        return tuple(judged.sign for judged in self.found if judged.sign.status != DISMISSED)

    @property
    def counted(self) -> list[Sign]:
        """The writer's own present signs, if firm or confirmed. No others enter a count."""
        return [j.sign for j in self.found if j.sign.status == PRESENT and j.sign.firm]

    @property
    def read_first(self) -> bool:
        return any(judged.sign.read_first for judged in self.found)

    @property
    def stressed(self) -> bool:
        return bool(self.stress and self.stress.stressed)

    @property
    def area(self) -> str | None:
        """The area of life that a stressed post is clearly about."""
        return clear_context(self.stress.context) if self.stress and self.stressed else None


def troubles(post: ReadPost) -> list[Sign]:
    """The writer's own present signs, possible ones too, apart from what protects them."""
    return [s for s in post.signs if s.status == PRESENT and s.concept != PROTECTIVE]


def gravity(signs: Iterable[Sign]) -> int:
    """How far beyond thoughts of suicide the signs go: a plan, a preparation, then an attempt."""
    return max((GRAVITY.get(sign.detail, 0) for sign in signs), default=0)


def newest_first(post: ReadPost) -> tuple[bool, float, int]:
    """A sort key. Undated posts come last, in the history's order."""
    return not post.date, -moment(post.date), post.index
