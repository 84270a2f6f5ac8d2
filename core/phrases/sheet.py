"""A clinician's work on pasted posts. The clinician says which text is a rewording of which."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple
from uuid import uuid4


class Quote(NamedTuple):
    """A phrase's identity: its text, and how often that text stands earlier in the post."""

    text: str
    repeat: int = 0


class Mark(NamedTuple):
    """What the clinician said of a phrase, and where in which wording the phrase stood."""

    value: str
    wording: str
    start: int


@dataclass(frozen=True)
class Wording:
    """A post's text, and the score that the page showed for it, by the model's checksum."""

    text: str
    scores: dict[str, float] = field(default_factory=dict)


@dataclass
class Sheet:
    """One post through all its rewordings, with the marks and notes on it."""

    wording: Wording
    whose: str = ""
    """The id of the person whose history it came from, if it came from one."""
    previous: Wording | None = None
    id: str = field(default_factory=lambda: uuid4().hex)
    notes: str = ""
    marks: dict[Quote, Mark] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def has_work(self) -> bool:
        return bool(self.notes.strip() or self.marks)

    def reword(self, text: str) -> None:
        """Keep the work, and remember the wording that this one replaces."""
        if text != self.text:
            self.previous, self.wording = self.wording, Wording(text)

    def mark(self, quote: Quote, value: str | None) -> None:
        """Set a phrase's mark, or remove it."""
        before = self.marks.pop(quote, None)
        if value and (span := self.span(quote)):
            self.marks[quote] = Mark(value, self.text, span[0])
        elif value and before:
            self.marks[quote] = before._replace(value=value)

    def quote(self, start: int, end: int) -> Quote:
        phrase = self.text[start:end]
        return Quote(phrase, sum(found.start() < start for found in self._find(phrase)))

    def span(self, quote: Quote) -> tuple[int, int] | None:
        """Where the phrase stands, unless it was reworded away."""
        found = next(islice(self._find(quote.text), quote.repeat, None), None)
        return (found.start(), found.start() + len(quote.text)) if found else None

    def placed_marks(self) -> dict[tuple[int, int], str]:
        """The marks whose phrases stand in this wording, by their start and end."""
        spans = ((self.span(quote), mark.value) for quote, mark in self.marks.items())
        return {span: value for span, value in spans if span}

    def earlier_marks(self, hide: Callable[[str], str] = str) -> tuple[tuple[str, str], ...]:
        """The text and the mark of each phrase that was reworded away.

        ``hide`` is given the whole wording, since a phrase may hold only half of a phone number.
        """
        return tuple(
            (hide(mark.wording)[mark.start : mark.start + len(quote.text)], mark.value)
            for quote, mark in self.marks.items()
            if not self.span(quote)
        )

    def _find(self, phrase: str) -> list[re.Match[str]]:
        return list(re.finditer(f"(?={re.escape(phrase)})", self.text))


@dataclass
class Sheets:
    """The post on the page, the text being typed, and the other posts that have work on them."""

    open: Sheet | None = None
    draft: str | None = ""
    """A rewording of the open post, or a new post if none is open. ``None`` hides the box."""
    others: list[Sheet] = field(default_factory=list)
    away: list[Sheet] = field(default_factory=list)
    """Posts with work on them, whose people are locked away."""

    @property
    def has_work(self) -> bool:
        return bool(self.others or self.away or (self.open and self.open.has_work))

    def keep_to(self, people: Collection[str]) -> None:
        """Show a post that came from a person's history only while that person is in ``people``."""
        shown = {"", *people}
        if self.open and self.open.whose not in shown:
            self.start_new()
        kept = [*self.others, *self.away]
        self.others = [sheet for sheet in kept if sheet.whose in shown]
        self.away = [sheet for sheet in kept if sheet.whose not in shown]

    def start_new(self) -> None:
        """Put the open post aside, and offer an empty box."""
        if self.open and self.open.has_work:
            self.others.append(self.open)
        self.open, self.draft = None, ""

    def start_rewording(self) -> None:
        self.draft = self.open.text if self.open else ""

    def stop_rewording(self) -> None:
        self.draft = None if self.open else ""

    def accept_draft(self) -> None:
        """Make the draft the open post's wording, or a new post."""
        if self.draft is not None:
            self.open = self.open or Sheet(Wording(self.draft))
            self.open.reword(self.draft)
            self.draft = None

    def show(self, text: str, whose: str = "") -> None:
        """Open a post. Earlier work comes with it only if it is the same person's same post."""
        self.start_new()
        known = (each for each in self.others if whose and (each.whose, each.text) == (whose, text))
        self.reopen(next(known, None) or Sheet(Wording(text), whose))

    def reopen(self, sheet: Sheet) -> None:
        self.start_new()
        self.discard(sheet.id)
        self.open, self.draft = sheet, None

    def discard(self, name: str) -> None:
        """Forget one of the other posts, with the work on it. Ask the user first."""
        self.others = [sheet for sheet in self.others if sheet.id != name]
