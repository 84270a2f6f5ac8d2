"""A post's result, with the clinician's work on it, as a file to keep."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ...phrases.result import Result
from ...wording import NOTICE
from ..shared.spreadsheet import csv_file
from ..shared.templates import SHARED
from ..signs import wording as signs
from . import wording
from .html import POST

COLUMNS = ("kind", "text", "start", "end", "stress", "entropy", "context", "mark")
Marks = Mapping[tuple[int, int], str]
"""The clinician's mark on each phrase, by the phrase's start and end."""


@dataclass(frozen=True)
class Beside:
    """What else the page shows with a result."""

    notes: str = ""
    marks: Marks = field(default_factory=dict)
    earlier: Sequence[tuple[str, str]] = ()
    """The text and the mark of each phrase that was reworded away."""
    previous: str | None = None
    """The wording before this one."""
    previous_score: float | None = None
    rival: Result | None = None
    """A second model's result for the same post."""


def as_html(result: Result, beside: Beside) -> str:
    """The result as one HTML file that prints."""
    marked = [(result.text[start:end], mark) for (start, end), mark in sorted(beside.marks.items())]
    marked += [(text, f"{mark} (in an earlier wording)") for text, mark in beside.earlier]
    body = POST.report(result, beside, marked)
    return SHARED.document("PhraseLens report on a post", body, beside.notes)


def as_json(result: Result, beside: Beside) -> str:
    """The result's ``to_dict``, with what stood beside it and the notice added."""
    marks = [{"start": a, "end": b, "mark": mark} for (a, b), mark in sorted(beside.marks.items())]
    earlier = [{"text": text, "mark": mark} for text, mark in beside.earlier]
    extra = {
        "review": {"notes": beside.notes, "marks": marks, "earlier_marks": earlier},
        "previous": beside.previous and {"text": beside.previous, "stress": beside.previous_score},
        "compared_with": beside.rival and beside.rival.to_dict(),
        "notice": NOTICE,
    }
    return json.dumps(result.to_dict() | extra, indent=2)


def as_csv(result: Result, beside: Beside) -> str:
    """A row for the post, its passages, each phrase and each sign, then notes and settings."""
    rows = [tuple(map(result.label.say, COLUMNS)), *_result_rows(result, beside.marks)]
    rows += [("marked earlier", text, *[""] * 5, mark) for text, mark in beside.earlier]
    rows += [(signs.label(s), s.text, s.start, s.end) for s in signs.in_reading_order(result.signs)]
    rows += [("note", note) for note in (signs.caveat(result.signs), *result.notes)]
    rows += [("clinician's notes", beside.notes)] if beside.notes.strip() else []
    rows.append(("settings", wording.describe_settings(result)))
    if beside.previous:
        score = () if beside.previous_score is None else (beside.previous_score,)
        rows.append(("previous wording", beside.previous, "", "", *score))
    if rival := beside.rival:
        theirs = [*_result_rows(rival, {}), ("settings", wording.describe_settings(rival))]
        rows += [(f"second model: {kind}", *cells) for kind, *cells in theirs]
    rows.append(("notice", NOTICE))
    return csv_file(rows)


def _result_rows(result: Result, marks: Marks) -> list[tuple[object, ...]]:
    """The post, its passages, its phrases, and what is marked but no longer highlighted."""
    rows: list[tuple[object, ...]] = []
    if long := len(result.passages) > 1:
        rows.append(("post", result.text, 0, len(result.text)))
    contexts = {part.passage: wording.describe_context(part.context) for part in result.parts}
    for index, part in enumerate(result.passages):
        kind = "post" if not long else "passage explained" if index in contexts else "passage"
        scores = (part.stress, "", contexts.get(index, ""))
        place = (result.text[part.start : part.end], part.start, part.end)
        rows.append((kind, *place, *(scores * part.readable)))
    phrases = [row for each in result.parts for row in _phrase_rows(each, marks)]
    shown = {row[2:4] for row in phrases}
    hidden = [
        ("marked", result.text[start:end], start, end, "", "", "", mark)
        for (start, end), mark in sorted(marks.items())
        if (start, end) not in shown
    ]
    return [*rows, *phrases, *hidden]


def _phrase_rows(part: Result, marks: Marks) -> Iterator[tuple[object, ...]]:
    for kind, found in wording.evidence(part).items():
        for p in found.phrases:
            about = (p.stress, p.entropy, wording.describe_context(p.context))
            yield kind, p.text, p.start, p.end, *about, marks.get((p.start, p.end), "")
    for drivers in wording.driver_evidence(part).values():
        for d in drivers.phrases:
            yield "driver", d.text, d.start, d.end, "", "", "", marks.get((d.start, d.end), "")
        yield "drivers alone", "", drivers.start, drivers.end, drivers.stress_alone
        yield "without the drivers", "", drivers.start, drivers.end, drivers.stress_without
