"""The C-SSRS data set: a row a person, whose posts are a Python list in one cell."""

import re
from collections.abc import Iterator, Sequence

from ..columns import Columns
from ..decoding import ungarbled
from ..history import Note
from ..names import plain
from ..records import Found, Row

_CUT_BY_SPREADSHEET = 32_000
_ITEM = re.compile(
    r"""\s*u?(?:'(?P<single>(?:[^'\\]++|\\.)*+)(?:'|\\?\Z)|"(?P<double>(?:[^"\\]++|\\.)*+)(?:"|\\?\Z))"""
    r"\s*(?P<after>,|\]\s*\Z|\Z)",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\x[0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}|\\[nrt\\'\"]")


def holds_lists(names: Sequence[str], columns: Columns) -> bool:
    text = columns.places.get("text")
    return "person" in columns.places and text is not None and plain(names[text]).startswith("post")


def read(row: Row) -> Iterator[Found]:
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
