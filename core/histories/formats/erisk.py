"""eRisk's XML, its JSON threads and its label files. Its JSON rounds are plain records."""

import html
import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import PurePath
from typing import Any

from ...errors import InputError
from .. import limits
from ..options import NotPostsError
from ..records import BROKEN, NOT_THEIRS, Found, Row, person_name, within
from ..sources import Source
from .json_values import string

_LABEL_FILE = re.compile(r"(.*(golden|ground)[ _-]?truth.*\.(txt|csv|tsv))|labels\.txt")
_HEADINGS = ("label", "class", "truth", "risk")
_FIELDS = ("ID", "TITLE", "DATE", "INFO", "TEXT")
_ATTRIBUTES = r"""(?:\s+[\w:]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*"""
_MARKUP = re.compile(
    rf"<(?P<field>{'|'.join(_FIELDS)}){_ATTRIBUTES}>"
    r"(?P<content>(?:[^<]++|(?!</(?P=field)\s*>|</WRITING>)<)*+)(?:</(?P=field)\s*>)?"
    rf"|<(?P<tag>/?(?:INDIVIDUAL|WRITING)){_ATTRIBUTES}>"
    r"|<!--.*?(?:-->|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_ESCAPED = re.compile(
    r"<!\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)|&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|\w{2,32});", re.DOTALL
)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_LOST_AMPERSAND = re.compile(
    r"[& ]?(#(?:3[4689]|6[02]|1[4-9]\d|2\d\d|[89]\d{3}|12\d{4});)"  # not the #12; of a list
    r"|(?:^ ?|(?<=\s) |(?<=[lg]t;) ?)((?:amp|lt|gt);)"  # nor a guitar amp;
    r"| ?\b((?:quot|nbsp|apos);)",
    re.MULTILINE,
)


def is_label_file(source: Source, chosen: str | PathLike[str] | None) -> bool:
    """Whether this is named like a label file, or is the one that the user chose."""
    return (
        bool(_LABEL_FILE.fullmatch(source.name)) or source.path.name == PurePath(chosen or "").name
    )


def read_labels(lines: Iterable[str], labels: dict[str, str]) -> None:
    """Add a file's labels to those of the files before it."""
    for number, line in enumerate(lines, 1):
        if not (line := line.strip().strip(",;")):
            continue
        separator = next((mark for mark in "\t;," if mark in line), None)
        cells = [person_name(cell.strip().strip('"')) for cell in line.rsplit(separator, 1)]
        if len(cells) != 2 or not all(cells) or len(line) > 200:
            raise InputError(f"Line {number} should hold a person and their label.")
        person, label = cells
        if label.lower() not in _HEADINGS and labels.setdefault(person, label) != label:
            raise InputError(f"Line {number} gives a person a second label that differs.")


def is_thread(record: dict[str, Any]) -> bool:
    return "targetSubject" in record


def read_thread(thread: dict[str, Any], where: str) -> Iterator[Found]:
    """Only what the thread's target wrote is theirs."""
    target = string(thread, "targetSubject").strip()
    comments = thread.get("comments") or []
    items: list[tuple[str, object]] = [(where or "the thread", thread)]
    for number, comment in enumerate(comments if isinstance(comments, list) else [None], 1):
        items.append((within(where, f"comment {number}"), comment))
    for place, item in items:
        if not isinstance(item, dict):
            yield Row(place, person=target, skip=BROKEN)
        elif string(item, "author").strip() != target:
            yield Row(place, person=target, skip=NOT_THEIRS)
        else:
            text, title, date = (string(item, key) for key in ("body", "title", "date"))
            own_id = string(item, "submissionId" if item is thread else "commentId")
            yield Row(place, text, title, target, date, id=own_id)


def read_xml(document: str) -> Iterator[Row]:
    """Posts were often written into the XML unescaped, so only eRisk's own tags count as markup.

    No XML parser could read that, and so no entity definition is ever followed.
    """
    limits.check(document.count("<WRITING"), limits.POSTS, "posts")
    limits.check(sum(map(document.count, "<>&")), limits.VALUES, "brackets and entities in XML")
    found: list[Row] = []
    about: dict[str, str] = {}  # the fields of the individual, outside any writing
    writings: list[tuple[int, dict[str, str]]] = []  # each with its line
    fields, is_open, line, at = about, False, 1, 0
    for markup in _MARKUP.finditer(document):
        line, at = line + document.count("\n", at, markup.start()), markup.start()
        tag = (markup["tag"] or "").upper()
        if markup["field"]:
            content = _ESCAPED.sub(_unescape, markup["content"])
            fields[markup["field"].upper()] = _CONTROLS.sub(" ", content)
        elif tag == "WRITING":
            writings.append((line, fields := {}))
        elif tag == "/WRITING":
            fields = about
        elif tag:
            found += _individual(about, writings, Row(f"line {line}"))
            about, writings, is_open = (fields := {}), [], tag == "INDIVIDUAL"
    if fields is not about:  # the file is cut off within a writing
        line, is_open = writings.pop()[0], True
    end = Row(f"line {line} and all after it", skip=BROKEN) if is_open else Row(f"line {line}")
    if not (found := found + _individual(about, writings, end)):
        raise NotPostsError(
            "This XML is not eRisk's: it has no INDIVIDUAL with an ID or a WRITING."
        )
    yield from found


def _individual(
    about: dict[str, str], writings: list[tuple[int, dict[str, str]]], end: Row
) -> list[Row]:
    """One person's rows. The ``end`` is among them if it is broken, or if they wrote nothing."""
    person, rows = about.get("ID", "").strip() or None, []
    for line, fields in writings:
        text, title = (_restored(fields.get(name, "")) for name in ("TEXT", "TITLE"))
        rows.append(Row(f"line {line}", text, title, person, fields.get("DATE", "")))
    return [*rows, end._replace(person=person)] if end.skip or (person and not rows) else rows


def _unescape(escaped: re.Match[str]) -> str:
    return html.unescape(escaped[0]) if escaped["data"] is None else escaped["data"]


def _restored(text: str) -> str:
    """``can #8217;t`` is ``can’t``: the space stands where the ampersand was."""

    def restore(lost: re.Match[str]) -> str:
        character = html.unescape(f"&{lost[1] or lost[2] or lost[3]}")
        after_word = lost[0][0] == " " and text[lost.start() - 1].strip()
        return f" {character}" if after_word and character in "“‘" else character

    return (_LOST_AMPERSAND.sub(restore, text) if ";" in text else text).strip()
