"""The frame of a report that prints."""

from dataclasses import dataclass

from .notice import NOTICE
from .templates import render


@dataclass(frozen=True)
class Report:
    """A title and the clinician's notes, which are text, around a body of HTML and its CSS."""

    title: str
    body: str
    notes: str
    style: str = ""

    def html(self) -> str:
        """One self-contained file."""
        return str(render("shared/document.html", report=self, notice=NOTICE))
