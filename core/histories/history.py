"""One person's posts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from ..errors import InputError


@dataclass(frozen=True, slots=True)
class Post:
    """Something that a person wrote."""

    text: str
    date: datetime | None = None
    """In UTC."""
    label: str | None = None
    """The post's own label in a labelled file, as written there."""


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


@dataclass(frozen=True)
class History:
    """One person's posts, and a record of what was left out of them."""

    person: str
    posts: tuple[Post, ...]
    skipped: tuple[Skipped, ...] = ()
    label: str | None = None
    """The person's label in a labelled file, as written there."""
    notes: tuple[Note, ...] = field(default=(), compare=False)
    """On the files as a whole. The first history of a reading holds them."""
    unowned: tuple[Skipped, ...] = field(default=(), compare=False)
    """The files' skipped records that are of no known person. The first history holds them."""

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
