"""Tables in a known layout: Qualtrics, SurveyMonkey, REDCap, Daylio, YouTube and C-SSRS."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from ..columns import Columns
from ..decoding import ungarbled
from ..history import Note
from ..names import plain
from ..records import BROKEN, Found, Row
from . import markup
from .json_values import string

PREVIEW = "survey preview or test"
_IMPORT_ID = re.compile(r'\s*\{\s*"ImportId"')
_SURVEY_DATES = ("enddate", "recordeddate", "startdate")  # an unfinished one is recorded days later
_TRIALS = {"surveypreview", "surveytest", "offlinesurveypreview", "preview", "test", "1", "2", "17"}
_REDCAP = re.compile("redcap(eventname|surveyidentifier|dataaccessgroup)|(redcap)?repeatinstrument")
_CUT_BY_SPREADSHEET = 32_000
_ITEM = re.compile(
    r"""\s*u?(?:'(?P<single>(?:[^'\\]++|\\.)*+)(?:'|\\?\Z)|"(?P<double>(?:[^"\\]++|\\.)*+)(?:"|\\?\Z))"""
    r"\s*(?P<after>,|\]\s*\Z|\Z)",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}|\\[nrt\\'\"]")


Layout: TypeAlias = tuple[dict[str, str], Callable[[Row, Sequence[str]], Row]]
"""Each role's column, and what a row becomes, given all its cells."""


def layout_of(names: Sequence[str], is_survey: bool) -> Layout:
    """``is_survey`` says that the header has further rows."""
    named = {plain(name): name for name in reversed(names)}
    if is_survey:
        return _survey(names, named)
    if {"fulldate", "mood", "note"} <= named.keys():
        columns = {"text": named["note"], "title": named.get("notetitle", ""), "person": ""}
        return columns | {"date": named["fulldate"]}, _daylio
    for kind in ("comment", "livechat", "post"):
        roles = {"text": f"{kind}text", "date": f"{kind}createtimestamp", "person": "channelid"}
        if all(name in named for name in roles.values()):
            return {role: named[name] for role, name in roles.items()}, _youtube
    known, has_forms = {}, any(name.endswith(("_complete", "Complete?")) for name in names)
    if any(map(_REDCAP.fullmatch, named)) or ("recordid" in named and has_forms):
        known["person"] = named.get("recordid", names[0])  # a name stands only in the first row
    return known, lambda row, _: row


def _survey(names: Sequence[str], named: Mapping[str, str]) -> Layout:
    """Elsewhere a start or end date could be anything's, such as a treatment's."""
    marks = [
        at for at, name in enumerate(names) if plain(name) in ("status", "distributionchannel")
    ]

    def mend(row: Row, cells: Sequence[str]) -> Row:
        is_trial = any(plain(cells[at]) in _TRIALS for at in marks)
        return row._replace(person="", skip=PREVIEW) if is_trial else row

    dates = [named[name] for name in _SURVEY_DATES if name in named]
    has_own = "date" in named  # a question, such as when the post was written
    return {"date": dates[0]} if dates and not has_own else {}, mend


def _daylio(row: Row, cells: Sequence[str]) -> Row:
    return row._replace(text=markup.of_html(row.text))


def _youtube(row: Row, cells: Sequence[str]) -> Row:
    """The text is a list of JSON segments, with or without its brackets."""
    row = row._replace(person=row.person and f"YouTube {row.person}")
    if not row.text.lstrip().startswith('{"'):
        return row
    with suppress(ValueError, RecursionError, TypeError):
        segments = json.loads(f"[{row.text}]", strict=False)
        segments = segments[0].get("takeoutSegments", segments)
        return row._replace(text="".join(string(segment, "text") for segment in segments))
    return row._replace(skip=BROKEN)


def header_rows(names: Sequence[str], rows: Sequence[Sequence[str]]) -> int:
    """How many of the rows below the names are header too. Qualtrics has two, SurveyMonkey one."""
    for count, cells in enumerate(rows[:2], 1):
        if any(map(_IMPORT_ID.match, cells)):
            return count
    cells = rows[0] if rows else []
    same = [
        plain(n) for n, cell in zip(names, cells, strict=False) if n and plain(n) == plain(cell)
    ]
    is_qualtrics = not {"responseid", *_SURVEY_DATES}.isdisjoint(same)
    return int(len(same) > 1 or is_qualtrics or "Open-Ended Response" in cells)


def zone(header: Sequence[str], at: int | None) -> str:
    """The time zone in this cell of Qualtrics' last header row."""
    cell = header[at] if at is not None and at < len(header) else ""
    found = re.search(r'"timeZone"\s*:\s*"([^"]*)"', cell)
    return found[1].replace("\\", "") if found else ""


def holds_lists(columns: Columns) -> bool:
    """The C-SSRS data set has a row a person, whose posts are a Python list in one cell."""
    names, text = columns.names, columns.places.get("text")
    return "person" in columns.places and text is not None and plain(names[text]).startswith("post")


def listed_posts(row: Row) -> Iterator[Found]:
    """The posts in a row's list, as far as it goes. A cell that is no list is one post."""
    cell = row.text.strip()
    items, at = [], 1
    while cell.startswith("[") and (item := _ITEM.match(cell, at)):
        items.append(item)
        at = item.end()
    closed = bool(items) and (items[-1]["after"].startswith("]") or cell[at:].strip() == "]")
    cut = not closed and at == len(cell) and (len(items) > 1 or at > _CUT_BY_SPREADSHEET)
    if not closed and not cut:
        yield row._replace(text="") if cell == "[]" else row
        return
    for number, item in enumerate(items, 1):
        # Python 2 wrote a character as its UTF-8 bytes, which come out garbled.
        text = ungarbled(_ESCAPE.sub(_unescape, item["single"] or item["double"] or ""))
        yield row._replace(where=f"{row.where}, post {number}", text=text, labels_person=True)
    if cut:
        yield Note("A list of posts is cut off, and was read as far as it goes", row.where)


def _unescape(escape: re.Match[str]) -> str:
    return escape[0].encode().decode("unicode_escape")
