"""An appointment's note: as a draft, and in the words that are kept once it is closed."""

from dataclasses import dataclass
from datetime import date

from ..review.work import Item


@dataclass(frozen=True)
class Draft:
    """What the clinician has put in the note of the coming appointment."""

    author: str
    consent: str
    consent_day: date | None
    sources: tuple[str, ...]
    """Where the posts of the period came from."""
    items: list[tuple[int, Item]]
    """Each with its post's place, the oldest first."""
    comments: str


@dataclass(frozen=True)
class NoteItem:
    """One post in a note."""

    when: str
    text: str
    """The whole of a short post, or a passage with its context."""
    details: dict[str, str]
    """Its signs, and what was asked, said and done, by their labels."""


@dataclass(frozen=True)
class ClinicalNote:
    """A note in words, so that it reads the same whatever models or posts come later."""

    person: str
    day: date
    facts: dict[str, str]
    items: tuple[NoteItem, ...]
    """The oldest first."""
    comments: str
    models: str
    """Their names and checksums, for the foot of a printed report."""


@dataclass(frozen=True)
class Appointment:
    note: ClinicalNote
    posts: tuple[str, ...]
    """The ids of the posts that it covered, and that no earlier one had."""

    @property
    def day(self) -> date:
        return self.note.day
