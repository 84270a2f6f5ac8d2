"""Columns whose name settles nothing, judged by a file's first rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .columns import Columns, quoted
from .dates import date_or_none, is_blank
from .history import Note, Unread
from .names import WHO, bare, words
from .options import Doubt, ReadOptions

SAMPLE = 200
"""Rows that are looked at."""

_CODE = re.compile(r"[^\W\d_]*[ _#-]?\d+\w*|\S*\d\S*")
_FULL_NAME = re.compile(r"[^\W\d_]{2,}(?:[-'’][^\W\d_]+)*,? [^\W\d_][\w'’.-]*")
_STUDY_CODE = re.compile(r"[A-Z]{1,4}[ _-]?0\d{1,3}")
_LIKE_SOMEONE = re.compile(r"[^\W\d_]+[_-]?\d\d+|(@|/?u/)\w+|\S+@\S+\.\w+")
_SOMEONE = re.compile(
    rf"{WHO}s?|\w*name|initials|handle|e?mail|who|by|pseudonym|alias|pid|uid|mrn|ppt|pt|subj"
    "|speaker|owner|creator|actor|individual|case|customer|resident|interviewee|nhs|hospital"
)
_NUMBERED = ("id", "code", "number", "no", "nr", "num", "ref", "reference", "identifier", "key")
_THINGS = re.compile(
    "post|comment|tweet|message|entry|parent|link|thread|conversation|row|file|filename|subreddit"
    "|group|forum|channel|page|platform|site|source|app|sheet|topic|category|class|label|model"
    "|session|wave|week|day|visit|item|question|sentence|language|country|city|place|drug"
)
_NOT_THE_WRITER = re.compile("to|reply|mentioned|is|has|clinician|therapist|rater|annotator|coder")
_NOT_WRITTEN_THEN = re.compile("birth|birthday|birthdate|born|dob|joined|retrieved|exported")
_SENTENCE = re.compile(r"[^\W\d_],? [a-z'’]+,? [a-z]")
_WHEN = re.compile("date|time|day|when|stamp|(^| )(at|on|ts|dt|utc|epoch)$")

Rows = Sequence[Sequence[str]]


def judged(
    names: Sequence[str], rows: Rows, options: ReadOptions, nested: Sequence[str] = ()
) -> Columns:
    """A Subject column of codes such as S01 holds no subject lines to put before the text."""
    columns = Columns.find(names, options, nested)
    at = columns.places.get("title")
    if at is None or options.title_column or bare(names[at]) != "subject":
        return columns
    are_codes = all(" " not in cell and _CODE.fullmatch(cell) for cell in _cells(rows, at))
    return Columns.find(names, replace(options, title_column=""), nested) if are_codes else columns


def responses_as_people(columns: Columns, rows: Rows) -> str | None:
    """The column of a survey's response ids, if no other may say who answered."""
    if columns.options.person_column is not None or "person" in columns.places:
        return None
    free = [(at, n) for at, n in enumerate(columns.names) if at not in columns.places.values()]
    likely = [name for at, name in free if _names_people(name, _cells(rows, at), is_all=False)]
    return likely[0] if [*map(bare, likely)] == ["responseid"] else None


def doubts(columns: Columns, rows: Rows) -> Iterator[Note]:
    """An unused column that may hold people, dates or writing, or a Subject that may be neither."""
    for at, name in enumerate(columns.names):
        if at not in columns.used and holds_writing(_cells(rows, at)):
            yield Unread(f"writing in the column {quoted([name])}")
    used = {at for role, at in columns.places.items() if role != "id"}
    unused = [(name, _cells(rows, at)) for at, name in enumerate(columns.names) if at not in used]
    options, is_all = columns.options, len(rows) < SAMPLE
    if options.person_column is None:
        if "person" in columns.places:
            name = columns.names[at := columns.places["person"]]
            if bare(name) == "subject" and _are_lines(columns, _cells(rows, at)):
                yield _doubt("person", [name], "hold subject lines and not people")
        elif likely := [name for name, cells in unused if _names_people(name, cells, is_all)]:
            yield _doubt("person", likely, "say who wrote each post")
    undated = options.date_column is None and "date" not in columns.places
    if undated and (likely := [name for name, cells in unused if _holds_dates(name, cells)]):
        yield _doubt("date", likely, "say when each post was written")


def holds_writing(cells: Sequence[str]) -> bool:
    """Whether there are sentences, and not just a question's few answers over and over."""
    worded = [*filter(_SENTENCE.search, cells)]
    return 2 * len(set(worded)) > len(worded)


def _doubt(role: str, names: Sequence[str], may: str) -> Doubt:
    return Doubt(f"The column {quoted(names, ' or ')} may {may}", option=f"{role}_column")


def _cells(rows: Rows, at: int) -> list[str]:
    return [row[at].strip()[:200] for row in rows if at < len(row) and not is_blank(row[at])]


def _are_lines(columns: Columns, subjects: Sequence[str]) -> bool:
    worded = [subject for subject in subjects if not _CODE.fullmatch(subject)]
    text = bare(columns.names[columns.places["text"]]) if "text" in columns.places else ""
    return any(" " in subject or text in ("message", "body") for subject in worded)


def _names_people(name: str, cells: Sequence[str], is_all: bool) -> bool:
    """One value throughout a whole file is one person, whichever column is taken."""
    distinct, said = len(set(cells)), words(name)
    if not cells or (is_all and distinct == 1) or max(map(len, cells)) > 80:
        return False
    if any(map(_NOT_THE_WRITER.fullmatch, said)):
        return False
    if bare(name) == "responseid":  # of a survey, where each row may be someone else
        return True
    if any(map(_THINGS.fullmatch, said)) and not any(re.fullmatch(WHO, word) for word in said):
        return False
    head = [word for word in said if word not in (*_NUMBERED, "s", "address")]
    if head and _SOMEONE.fullmatch(head[-1]):
        return True
    is_numbered = bool(said) and said[-1] in _NUMBERED
    if is_numbered and "study" in said:
        return True
    if all(_STUDY_CODE.fullmatch(c) or (_FULL_NAME.fullmatch(c) and c.istitle()) for c in cells):
        return True
    return distinct < len(cells) and (is_numbered or all(map(_LIKE_SOMEONE.fullmatch, cells)))


def _holds_dates(name: str, cells: Sequence[str]) -> bool:
    """A bare number is a date only under a name that speaks of time."""
    said = words(name)
    if not cells or any(map(_NOT_WRITTEN_THEN.fullmatch, said)):
        return False
    is_timely = bool(_WHEN.search(" ".join(said)))
    written = [
        cell for cell in cells[:20] if is_timely or re.search(r"\d[-/. ]\w+[-/., ]+\d", cell)
    ]
    dates = sum(bool(date_or_none(cell, True) or date_or_none(cell, False)) for cell in written)
    return 2 * dates > len(cells[:20])
