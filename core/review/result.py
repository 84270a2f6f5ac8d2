"""What ``reading_list`` returns."""

import json
from dataclasses import asdict, dataclass
from datetime import date
from typing import TYPE_CHECKING, Any

from ..histories.history import Skipped, Unread
from ..notebook import Drawable
from ..ranking.result import Spans
from ..signs.result import Sign
from .changes import Change
from .dates import Dates
from .posts import ReadPost
from .summary import Quotation, SignSummary
from .timeline import Timeline

if TYPE_CHECKING:
    import pandas as pd

FORMAT = "phraselens-reading-list"
VERSION = 1
COLUMNS = ("index", "date", "read_first", "part", "reasons", "quotes", "signs", "stress", "area")
"""The fields of an entry that stand before its text in ``to_frame``."""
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


@dataclass(frozen=True)
class Counts:
    """Numbers of posts. All but ``outside`` count only those within the dates."""

    posts: int
    undated: int
    unreadable: int
    partly_read: int
    """Posts with a sentence in another language."""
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
    """Every post of the history, in its order."""
    skipped: tuple[Skipped, ...]
    not_read: tuple[Unread, ...]
    """Writing that the person's files hold, and that is not among the posts."""
    concepts: tuple[str, ...]
    """The concepts that the sign reader knows."""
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
        whole = {
            "format": FORMAT,
            "version": VERSION,
            "person": self.person,
            **vars(self.dates),
            **_parts(self, "counts", "entries", "outside", "signs", "changes", "timeline"),
            "unreadable": [post.index for post in self.in_view if not post.readable],
            "skipped": self.skipped,
            "not_read": [note.message for note in self.not_read],
            "models": self.models,
        }
        return dict(json.loads(json.dumps(whole, default=_written)))

    def to_frame(self) -> "pd.DataFrame":
        """A row an entry, in reading order, with a column for each ranker's weight."""
        import pandas as pd

        weights = {f"weight_{m.name}": m.name for m in self.models if m.job == "ranking"}
        rows = [
            _written(entry)
            | {name: list(getattr(entry, name)) for name in ("reasons", "quotes", "duplicates")}
            | {"signs": [f"{s.concept}, {s.status}" for s in entry.signs]}
            | {column: entry.weights.get(name) for column, name in weights.items()}
            for entry in self.entries
        ]
        frame = pd.DataFrame(rows, columns=["person", *COLUMNS, "text", "duplicates", *weights])
        frame = frame.astype(dict.fromkeys(["stress", *weights], float))
        return frame.assign(person=self.person, date=pd.to_datetime(frame["date"], utc=True))


def _written(value: Any) -> Any:
    """What ``to_dict`` holds of each thing that JSON has no form for."""
    match value:
        case date():
            return value.isoformat()
        case Sign():
            return value.to_dict()
        case Entry(stress=stress):
            score = stress.score if stress and stress.readable else None
            return _parts(value, *COLUMNS, "weights", "duplicates", "text") | {"stress": score}
        case SignSummary():
            return _parts(
                value, "concept", "status", "read_first", "posts", "first", "last", "quotations"
            )
        case Quotation(post, sign):
            return {"index": post.index, "date": post.date, "text": sign.text}
        case Timeline():
            return _parts(value, "unit", "periods")
    return asdict(value)


def _parts(value: object, *names: str) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}
