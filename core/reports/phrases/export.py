"""A post's result, with its review, as a file to keep."""

import json
from collections.abc import Iterator

from ...phrases.result import Result
from ...review.record import Review
from ..shared.document import Report
from ..shared.notice import NOTICE
from ..shared.review import earlier_marks
from ..shared.spreadsheet import BOM, csv_lines
from ..shared.table import table_html
from ..signs import wording as signs
from . import html, wording

COLUMNS = ("kind", "text", "start", "end", "stress", "entropy", "context", "mark")


def as_html(result: Result, review: Review) -> str:
    """A report that prints."""
    body = f"<h2>What the model found</h2>{html.summary(result)}"
    marked = [(result.text[start:end], mark) for start, end, mark in _marks(review)]
    marked += [(text, f"{mark} (in an earlier wording)") for text, mark in review.earlier]
    if marked:
        body += f"<h2>Clinician's marks</h2>{table_html(('Phrase', 'Mark'), marked)}"
    return Report("PhraseLens report on a post", body, review.notes).html()


def as_json(result: Result, review: Review) -> str:
    """The result's ``to_dict``, with ``review`` and ``notice`` added."""
    marks = [{"start": start, "end": end, "mark": mark} for start, end, mark in _marks(review)]
    work = {"notes": review.notes, "marks": marks, "earlier_marks": earlier_marks(review)}
    extra = {"review": work, "notice": NOTICE}
    return json.dumps(result.to_dict() | extra, indent=2)


def as_csv(result: Result, review: Review) -> str:
    """A row for the post, its passages, each phrase and each sign, then notes and settings."""
    rows: list[tuple[object, ...]] = [tuple(map(result.label.say, COLUMNS))]
    if long := len(result.passages) > 1:
        rows.append(("post", result.text, 0, len(result.text)))
    contexts = {part.passage: wording.describe_context(part.context) for part in result.parts}
    for index, part in enumerate(result.passages):
        explained = index in contexts
        kind = "post" if not long else "passage explained" if explained else "passage"
        scores = (part.stress, "", contexts.get(index, ""))
        place = (result.text[part.start : part.end], part.start, part.end)
        rows.append((kind, *place, *(scores * part.readable)))
    first_phrase = len(rows)
    marks = {(start, end): mark for start, end, mark in _marks(review)}
    rows += [row for each in result.parts for row in _phrase_rows(each, marks)]
    shown = {row[2:4] for row in rows[first_phrase:]}
    rows += [
        ("marked", result.text[start:end], start, end, "", "", "", mark)
        for (start, end), mark in marks.items()
        if (start, end) not in shown
    ]
    rows += [("marked earlier", text, *[""] * 5, mark) for text, mark in review.earlier]
    rows += [(signs.label(s), s.text, s.start, s.end) for s in signs.in_reading_order(result.signs)]
    rows += [("note", note) for note in (signs.caveat(result.signs), *result.notes)]
    rows += [("clinician's notes", review.notes)] if review.notes.strip() else []
    rows += [("settings", wording.describe_settings(result)), ("notice", NOTICE)]
    return BOM + csv_lines(row + ("",) * (len(COLUMNS) - len(row)) for row in rows)


def _phrase_rows(part: Result, marks: dict[tuple[int, int], str]) -> Iterator[tuple[object, ...]]:
    for kind, found in wording.evidence(part).items():
        for p in found.phrases:
            about = (p.stress, p.entropy, wording.describe_context(p.context))
            yield kind, p.text, p.start, p.end, *about, marks.get((p.start, p.end), "")
    for drivers in wording.driver_evidence(part).values():
        for d in drivers.phrases:
            yield "driver", d.text, d.start, d.end, "", "", "", marks.get((d.start, d.end), "")
        yield "drivers alone", "", drivers.start, drivers.end, drivers.stress_alone
        yield "without the drivers", "", drivers.start, drivers.end, drivers.stress_without


def _marks(review: Review) -> list[tuple[int, int, str]]:
    return sorted((*span, mark) for span, mark in review.marks.items() if isinstance(span, tuple))
