"""One person's posts."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..errors import InputError


@dataclass(frozen=True, slots=True)
class Post:
    """Something that a person wrote."""

    text: str
    date: dt.datetime | None = None
    """In UTC."""
    label: str | None = None
    """The post's own label in a labelled file, as written there."""
    offset: dt.timedelta | None = field(default=None, compare=False)
    """How far the writer's clock was ahead of UTC.

    It is zero for a date that was written with no zone, which so keeps its day. It is ``None``
    where the file gives a moment and no place, as Unix time does.
    """

    @property
    def local(self) -> dt.datetime | None:
        """The date on the writer's clock or, where that is unknown, on this machine's."""
        if self.date is None or self.date.utcoffset() != dt.timedelta(0):
            return self.date  # a caller's own date, in its own zone or in none
        return self.date.astimezone(None if self.offset is None else dt.timezone(self.offset))

    @property
    def day(self) -> dt.date | None:
        """The day on which it was written."""
        return local.date() if (local := self.local) else None


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that a reader left out."""

    reason: str
    where: str = ""
    person: str | None = None
    """Whose record it was, where the file says."""


@dataclass(frozen=True, slots=True)
class Note:
    """How a file was read, or something amiss that cost no post, such as an unreadable date."""

    message: str
    where: str = ""


@dataclass(frozen=True, slots=True)
class Unread(Note):
    """Writing that a file holds and that was not read, such as an export's private messages.

    Its message is a noun phrase that can follow "Not read:".
    """

    person: str | None = None


@dataclass(frozen=True)
class History:
    """One person's posts, and a record of what was left out of them."""

    person: str
    posts: tuple[Post, ...]
    skipped: tuple[Skipped, ...] = ()
    label: str | None = None
    """The person's label in a labelled file, as written there."""
    notes: tuple[Note, ...] = field(default=(), compare=False)
    """Remarks on the reading. Those on the files as a whole are all in the first history."""
    unowned: tuple[Skipped, ...] = field(default=(), compare=False)
    """The files' skipped records that are of no known person. The first history holds them."""

    @property
    def unread(self) -> tuple[Unread, ...]:
        """The writing in this person's files that is not among the posts."""
        return tuple(note for note in self.notes if isinstance(note, Unread))

    def in_zone(self, zone: dt.tzinfo) -> "History":
        """A copy in which each post whose file gives no time zone takes this one."""
        posts = (
            replace(post, offset=post.date.astimezone(zone).utcoffset())
            if post.date and post.offset is None
            else post
            for post in self.posts
        )
        return replace(self, posts=tuple(posts))

    @classmethod
    def from_texts(cls, texts: Iterable[str], person: str = "Unnamed") -> "History":
        """A history of undated posts. Blank ones are recorded as skipped."""
        if isinstance(texts, str):
            raise InputError("Give a list of posts, not one string.")
        posts, skipped = [], []
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise InputError(f"Post {number} is not text.")
            if text.strip():
                posts.append(Post(text))
            else:
                skipped.append(Skipped("empty", f"post {number}"))
        return cls(person, tuple(posts), tuple(skipped))
