"""What ``reading_list`` returns."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import TYPE_CHECKING, Any

from ..histories.history import Skipped, Unread
from ..notebook import Drawable
from ..ranking.result import Spans
from .changes import Change
from .dates import Dates
from .posts import ReadPost
from .summary import SignSummary
from .timeline import Timeline

if TYPE_CHECKING:
    import pandas as pd

FORMAT = "phraselens-reading-list"
VERSION = 1
COLUMNS = (
    "index",
    "date",
    "read_first",
    "part",
    "reasons",
    "quotes",
    "signs",
    "stress",
    "area",
    "text",
)
FIRST, POSSIBLE, THEN, UNREAD = "read first", "possible", "then", "unread"
"""The parts of a list, in their order."""


@dataclass(frozen=True)
class ModelUsed:
    job: str
    name: str
    checksum: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Entry(ReadPost):
    """A post to read, and why."""

    part: str
    """``FIRST``, ``POSSIBLE``, ``THEN`` or ``UNREAD``."""
    reasons: tuple[str, ...]
    spans: Spans
    """Where the sentences to quote stand in the post."""
    repeats: tuple[ReadPost, ...]
    """The near-duplicates that are folded into it."""

    def __repr__(self) -> str:
        return f"Entry(part={self.part!r}, reasons={self.reasons}, spans={self.spans})"

    @property
    def quotes(self) -> tuple[str, ...]:
        return tuple(self.text[start:end] for start, end in self.spans)

    @property
    def duplicates(self) -> tuple[int, ...]:
        return tuple(post.index for post in self.repeats)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {
            "index": self.index,
            "date": _iso(self.date),
            "read_first": self.read_first,
            "part": self.part,
            "reasons": list(self.reasons),
            "quotes": list(self.quotes),
            "signs": [sign.to_dict() for sign in self.signs],
            "weights": dict(self.weights),
            "stress": self.stress.score if self.stress and self.stress.readable else None,
            "area": self.area,
            "duplicates": list(self.duplicates),
            "text": self.text,
        }


@dataclass(frozen=True)
class Counts:
    """Of the posts within the dates, apart from ``outside``."""

    posts: int
    undated: int
    unreadable: int
    partly_read: int
    """With a sentence in another language."""
    waiting: int
    read_for_stress: int
    outside: int


@dataclass(frozen=True, repr=False)
class ReadingList(Drawable):
    """A reading order. An empty one is no all-clear: the models can miss things."""

    person: str
    entries: tuple[Entry, ...]
    """Every post with a read-first sign, then a possible one, a few others, and the unread."""
    outside: tuple[Entry, ...]
    """The posts with a read-first sign that the dates would hide, unless they were discussed."""
    signs: tuple[SignSummary, ...]
    timeline: Timeline
    changed: tuple[Change, ...]
    """The lines of ``changes``. With no last appointment, they say what was found."""
    counts: Counts
    dates: Dates
    posts: tuple[ReadPost, ...]
    """All of the history's, in its order."""
    skipped: tuple[Skipped, ...]
    not_read: tuple[Unread, ...]
    """Writing that the person's files hold, and that is not among the posts."""
    concepts: tuple[str, ...]
    """Those that the sign reader knows."""
    models: tuple[ModelUsed, ...]

    @property
    def changes(self) -> tuple[str, ...]:
        """Sentences on what has changed since ``dates.since``, the gravest first."""
        return tuple(map(str, self.changed)) if self.since else ()

    @property
    def has_stress(self) -> bool:
        """Whether the posts were scored for stress."""
        return any(model.job == "stress" for model in self.models)

    @property
    def since(self) -> date | None:
        return self.dates.since

    @property
    def in_view(self) -> list[ReadPost]:
        """The posts within the dates."""
        return [post for post in self.posts if post.shown]

    def part(self, name: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.part == name]

    def __repr__(self) -> str:
        return f"ReadingList({self.person!r}, {len(self.entries):,} of {self.counts.posts:,} posts)"

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "person": self.person,
            **{name: _iso(day) for name, day in asdict(self.dates).items()},
            "counts": asdict(self.counts),
            "entries": [entry.to_dict() for entry in self.entries],
            "outside": [entry.to_dict() for entry in self.outside],
            "signs": [summary.to_dict() for summary in self.signs],
            "changes": list(self.changes),
            "timeline": self.timeline.to_dict(),
            "unreadable": [post.index for post in self.in_view if not post.readable],
            "skipped": [asdict(skip) for skip in self.skipped],
            "not_read": [note.message for note in self.not_read],
            "models": [asdict(model) for model in self.models],
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row an entry, in reading order, with a column for each ranker's weight."""
        import pandas as pd

        weights = {f"weight_{m.name}": m.name for m in self.models if m.job == "ranking"}
        rows = [
            entry.to_dict()
            | {"date": entry.date, "signs": [f"{s.concept}, {s.status}" for s in entry.signs]}
            | {column: entry.weights.get(name) for column, name in weights.items()}
            for entry in self.entries
        ]
        frame = pd.DataFrame(rows, columns=["person", *COLUMNS, "duplicates", *weights])
        frame = frame.astype(dict.fromkeys(["stress", *weights], float))
        return frame.assign(person=self.person, date=pd.to_datetime(frame["date"], utc=True))


def _iso(when: date | None) -> str | None:
    return when.isoformat() if when else None
