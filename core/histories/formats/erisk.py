"""eRisk's XML, its JSON threads and its label files. Its JSON rounds are plain records."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any
from xml.parsers import expat

from ...errors import InputError
from .. import limits
from ..history import Skipped
from ..options import NotPostsError
from ..records import BROKEN, EMPTY, NOT_THEIRS, Found, Row, person_name
from ..sources import File, Source, Upload
from .json_values import string

_LABEL_FILE = re.compile(r"(.*(golden|ground)[ _-]?truth.*\.(txt|csv|tsv))|labels\.txt")
_HEADINGS = ("label", "class", "truth", "risk")
_FIELDS = ("ID", "TITLE", "DATE", "INFO", "TEXT")
_ATTRIBUTES = r"""(?:\s+[\w:]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*"""
_MARKUP = re.compile(
    rf"<(?P<field>{'|'.join(_FIELDS)}){_ATTRIBUTES}>"
    r"(?P<content>(?:[^<]++|(?!</(?P=field)\s*>|</WRITING>)<)*+)(?:</(?P=field)\s*>)?"
    rf"|<(?P<tag>/?(?:INDIVIDUAL|WRITING)){_ATTRIBUTES}>"
    r"|<!--.*?(?:-->|\Z)|[&<>]",
    re.IGNORECASE | re.DOTALL,
)
_ESCAPED = re.compile(
    r"<!\[CDATA\[(?P<data>.*?)(?:\]\]>|\Z)|&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|\w{2,32});", re.DOTALL
)
_LINE_FEED = "\ud800"  # stands for an escaped one, which starts no line; no decoded text holds it
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LOST_AMPERSAND = re.compile(
    r"[& ]?(#(?:3[4689]|6[02]|1[4-9]\d|2\d\d|[89]\d{3}|12\d{4});)"  # not the #12; of a list
    r"|(?:^ ?|(?<=\s) |(?<=[lg]t;) ?)((?:amp|lt|gt);)"  # nor a guitar amp;
    r"| ?\b((?:quot|nbsp|apos);)",
    re.MULTILINE,
)


def is_label_file(source: Source, chosen: File | None) -> bool:
    """Whether this is named like a label file, or is the one that the user chose."""
    name = chosen.name if isinstance(chosen, Upload) else PurePath(chosen or "").name
    return bool(_LABEL_FILE.fullmatch(source.name)) or source.path.name == name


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
        items.append((f"{where}, comment {number}".lstrip(", "), comment))
    for place, item in items:
        if not isinstance(item, dict):
            yield Skipped(BROKEN, place, target)
        elif string(item, "author").strip() != target:
            yield Skipped(NOT_THEIRS, place, target)
        else:
            text, title, date = (string(item, key) for key in ("body", "title", "date"))
            own_id = string(item, "submissionId" if item is thread else "commentId")
            yield Row(place, text, title, target, date, id=own_id)


def read_xml(document: str) -> Iterator[Found]:
    """Posts were often written into the XML unescaped, so only eRisk's own tags count as markup.

    The parser therefore sees no entity definitions.
    """
    limits.check(document.count("<WRITING"), limits.POSTS, "posts")
    limits.check(sum(map(document.count, "<>&")), limits.VALUES, "brackets and entities in XML")
    repaired = _CONTROLS.sub(" ", _MARKUP.sub(_repair, document))
    parser = expat.ParserCreate()
    found = _Writings(parser)
    try:
        parser.Parse(f"<ALL>{repaired}</ALL>", True)
    except expat.ExpatError as error:
        found.cut_short(f"line {error.lineno} and all after it")
    if not found.items:
        raise NotPostsError(
            "This XML is not eRisk's: it has no INDIVIDUAL with an ID or a WRITING."
        )
    yield from found.items


def _repair(markup: re.Match[str]) -> str:
    """Well-formed markup on as many lines. Whatever stands within a field is its text."""
    content = markup["content"] or ""
    lines = "\n" * (markup[0].count("\n") - content.count("\n"))
    if field := markup["field"]:
        text = html.escape(_ESCAPED.sub(_unescape, content), quote=False)
        return f"<{field.upper()}>{text.replace(_LINE_FEED, '&#10;')}</{field.upper()}>{lines}"
    return f"<{markup['tag'].upper()}>{lines}" if markup["tag"] else lines


def _unescape(escaped: re.Match[str]) -> str:
    if escaped["data"] is not None:
        return escaped["data"]
    return html.unescape(escaped[0]).replace("\n", _LINE_FEED)


def _restored(text: str) -> str:
    """``can #8217;t`` is ``can’t``: the space stands where the ampersand was."""

    def restore(lost: re.Match[str]) -> str:
        character = html.unescape(f"&{lost[1] or lost[2] or lost[3]}")
        after_word = lost[0][0] == " " and text[lost.start() - 1].strip()
        return f" {character}" if after_word and character in "“‘" else character

    return (_LOST_AMPERSAND.sub(restore, text) if ";" in text else text).strip()


class _Writings:
    """Collects writings as the parser meets them."""

    def __init__(self, parser: expat.XMLParserType) -> None:
        self.items: list[Found] = []
        self.rows: list[Row] = []
        self.fields: dict[str, str] = {}
        self.pieces: list[str] = []
        self.person: str | None = None
        self.line = 0
        self.parser = parser
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.pieces.append

    def start(self, tag: str, _: object) -> None:
        self.pieces.clear()
        if tag == "WRITING":
            if self.line:
                self.end("WRITING")  # the one before was never closed
            self.fields, self.line = {}, self.parser.CurrentLineNumber

    def end(self, tag: str) -> None:
        if tag == "ID" and not self.line:
            self.person = "".join(self.pieces).strip() or None
        elif tag in _FIELDS:
            self.fields[tag] = "".join(self.pieces)
        elif tag == "WRITING" and self.line:
            text, title = (_restored(self.fields.get(name, "")) for name in ("TEXT", "TITLE"))
            self.rows.append(
                Row(f"line {self.line}", text, title, date=self.fields.get("DATE", ""))
            )
            self.line = 0
        elif tag != "WRITING":
            self.finish_person()

    def finish_person(self) -> None:
        self.items += [row._replace(person=self.person) for row in self.rows]
        if not self.rows and self.person:
            self.items.append(Skipped(EMPTY, f"line {self.parser.CurrentLineNumber}", self.person))
        self.rows, self.person = [], None

    def cut_short(self, where: str) -> None:
        person = self.person
        if self.rows:
            self.finish_person()
        if self.items or person:
            self.items.append(Skipped(BROKEN, where, person))
