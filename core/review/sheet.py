"""One post on the phrase page, through all its rewordings."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple
from uuid import uuid4

from .record import Review


class Quote(NamedTuple):
    """A phrase's identity: its text, and how often that text stands earlier in the post."""

    text: str
    repeat: int = 0


@dataclass
class Sheet:
    """A post, the wording before it, and the clinician's work on it."""

    text: str
    previous: str | None = None
    id: str = field(default_factory=lambda: uuid4().hex)
    notes: str = ""
    marks: dict[Quote, str] = field(default_factory=dict)

    @property
    def has_work(self) -> bool:
        return bool(self.notes.strip() or self.marks)

    def mark(self, quote: Quote, mark: str | None) -> None:
        """Set a phrase's mark, or remove it."""
        self.marks.pop(quote, None)
        if mark:
            self.marks[quote] = mark

    def quote(self, start: int, end: int) -> Quote:
        phrase = self.text[start:end]
        return Quote(phrase, sum(found.start() < start for found in self._find(phrase)))

    def span(self, quote: Quote) -> tuple[int, int] | None:
        """Where the phrase stands, unless it was reworded away."""
        found = next(islice(self._find(quote.text), quote.repeat, None), None)
        return (found.start(), found.start() + len(quote.text)) if found else None

    def review(self) -> Review:
        """The work by the phrases' present places."""
        marks = [(self.span(quote), quote.text, mark) for quote, mark in self.marks.items()]
        return Review(
            self.notes,
            {span: mark for span, _, mark in marks if span},
            earlier=tuple((text, mark) for span, text, mark in marks if not span),
        )

    def _find(self, phrase: str) -> list[re.Match[str]]:
        return list(re.finditer(f"(?={re.escape(phrase)})", self.text))
