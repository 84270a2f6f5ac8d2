"""The note for the record. Of the models' findings it holds only what the clinician ticked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...caseload.case import Case
from ...histories.history import Skipped
from ...ranking.what_if import moment
from ...review.identity import words_of
from ...review.record import MARKS
from ...review.result import ReadingList
from ...wording import date_text
from ..shared.document import Report
from ..shared.escaping import escape
from ..shared.masking import mask
from ..shared.notice import NOTICE
from ..shared.table import table_html
from ..shared.terminal import one_line, printable
from . import html, wording
from .chart import chart_svg

HIDDEN = "Hidden"


@dataclass(frozen=True)
class Quoted:
    when: str
    signs: str
    text: str


@dataclass(frozen=True)
class Note:
    person: str
    facts: dict[str, str]
    quoted: dict[str, list[Quoted]]
    """By heading, the oldest first."""
    comments: str
    models: str

    def text(self) -> str:
        """Plain text, to copy into a record."""
        facts = {"Person": self.person} | self.facts
        parts = ["\n".join(one_line(f"{name}: {value}") for name, value in facts.items())]
        for heading, found in self.quoted.items():
            lines = (f'- {q.when}{f" [{q.signs}]" * bool(q.signs)}: "{q.text}"' for q in found)
            parts.append("\n".join([f"{heading}:", *lines]))
        parts += [f"Clinician's comments:\n{self.comments}"] if self.comments else []
        ending = f"Models: {self.models}.\n{NOTICE}"
        return printable("\n\n".join(["Review of social-media posts", *parts, ending]))


def note_of(reading: ReadingList, case: Case, *, masked: bool = False) -> Note:
    """What was ticked or marked stays in the note, whatever the dates are set to afterwards."""
    if masked:  # a file's name often holds the person's
        reading = replace(reading, skipped=tuple(Skipped(s.reason) for s in reading.skipped))
    quoted: dict[str, list[Quoted]] = {"Quotations chosen": [], "Posts marked relevant": []}
    ticked, relevant = quoted.values()
    for found, is_ticked in _quoted(reading, case, masked=masked):
        (ticked if is_ticked else relevant).append(found)
    facts = {
        "Source": HIDDEN if masked else case.source or "Not recorded",
        "Period": (wording.dates_text(reading.dates) or "all dates"),
        "Posts": "; ".join(wording.coverage(reading)),
    }
    return Note(
        HIDDEN if masked else reading.person,
        facts,
        {heading: found for heading, found in quoted.items() if found},
        (mask(case.notes) if masked else case.notes).strip(),
        wording.models_text(reading),
    )


def as_text(reading: ReadingList, case: Case, *, masked: bool = False) -> str:
    return note_of(reading, case, masked=masked).text()


def as_html(reading: ReadingList, case: Case, *, masked: bool = False) -> str:
    """The same note as a report that prints, with the chart."""
    note = note_of(reading, case, masked=masked)
    body = table_html(None, note.facts.items())
    for heading, found in note.quoted.items():
        body += f"<h2>{heading}</h2>" + "".join(
            f"<article><strong>{escape(q.when)}</strong> {escape(q.signs)}"
            f'<p class="pl-said" dir="auto"><q>{escape(q.text)}</q></p></article>'
            for q in found
        )
    if note.comments:
        body += f'<h2>Clinician\'s comments</h2><p class="pl-whole">{escape(note.comments)}</p>'
    if chart := chart_svg(reading):
        body += (
            f"<h2>Over time</h2><p>The models' counts, which the clinician has not confirmed. "
            f"{wording.stress_text(reading)}</p>{chart}"
        )
    body += f'<p class="pl-small">Models: {escape(note.models)}.</p>'
    return Report(f"Review of social-media posts: {note.person}", body, "", html.STYLE).html()


def _quoted(reading: ReadingList, case: Case, *, masked: bool) -> Iterator[tuple[Quoted, bool]]:
    """Each ticked quotation, and each post that was marked relevant and has none."""
    signs = dict(zip(case.ids, reading.posts, strict=True))
    posts = case.earlier | dict(zip(case.ids, case.history.posts, strict=True))
    chosen = [name for name in posts if name in case.ticks or case.marks.get(name) == MARKS[0]]
    for name in sorted(chosen, key=lambda name: moment(posts[name].date)):
        post, whole = posts[name], words_of(posts[name].text)
        shown = mask(whole) if masked else whole  # whole, for a number that a sentence cuts
        when = date_text(post.date) + ", outside the period" * (not reading.dates.shows(post.date))
        when += "" if name in signs else ", no longer among the posts"
        found = signs[name].signs if name in signs else ()
        if name not in case.ticks:
            yield Quoted(when, "", shown), False
        for text in sorted(case.ticks.get(name, ()), key=whole.find):
            labels = dict.fromkeys(wording.sign_label(s) for s in found if words_of(s.text) == text)
            if masked:
                text = shown[at : at + len(text)] if (at := whole.find(text)) >= 0 else mask(text)
            yield Quoted(when, ", ".join(labels), text), True
