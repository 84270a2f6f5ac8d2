"""Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Any

from .. import limits
from ..columns import candidates
from ..doubts import SAMPLE, holds_writing
from ..history import Note, Unread
from ..options import ReadOptions
from ..records import Found, within
from ..sources import Source, unpacking
from . import table
from .table import Line, Table, as_text

_KIND_OF_WRITING = re.compile(
    "(post|comment|tweet|message|caption|note)s?|(repl|stor|entr|diar)(y|ies)|journal"
    "|reddit|instagram|facebook|twitter|tiktok",
    re.IGNORECASE,
)
_STRICT = b"http://purl.oclc.org/ooxml/"
_NAMESPACE = re.compile(rb"(?<==[\"'])" + re.escape(_STRICT) + rb"(\w+)/")
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)["']""")


def read(source: Source, options: ReadOptions, apart: bool) -> Iterator[Found]:
    """Every sheet of posts. Where several name nobody, each is a person, unless named "Posts".

    ``apart`` puts the workbook's name before a sheet's, since another file may have that name too.
    """
    sheets = tables(source, options)
    wanted = with_posts(sheets, options) or list(sheets)[:1]
    for name, sheet in sheets.items():
        if name not in wanted:
            cells = [cell[:200] for _, row in islice(sheet.rows, SAMPLE) for cell in row or ()]
            if holds_writing(cells):
                yield Unread("a sheet that has no column named like the posts'", name)
            else:
                yield Note("A sheet with no posts was not read", name)
        elif len(wanted) == 1:
            yield from table.read(sheet, options)
        else:
            is_a_kind = _KIND_OF_WRITING.fullmatch(name.strip())
            owner = None if is_a_kind else within(source.owner * apart, name)
            for item in table.read(sheet, options):
                if isinstance(item, Note):
                    yield replace(item, where=within(name, item.where))
                else:
                    person = owner if item.person is None else item.person
                    yield item._replace(where=within(name, item.where), person=person)


def with_posts(sheets: dict[str, Table], options: ReadOptions) -> list[str]:
    """The sheets that have a text column."""
    return [name for name, sheet in sheets.items() if candidates(sheet.names, "text", options)]


def tables(source: Source, options: ReadOptions) -> dict[str, Table]:
    """Each visible sheet that has something in it and is no codebook, by name."""
    import openpyxl

    data = source.whole()
    with unpacking("workbook"), warnings.catch_warnings(action="ignore"):  # of styles it drops
        archive = zipfile.ZipFile(data)
        size = sum(entry.file_size for entry in archive.infolist())
        limits.check(size, limits.WHOLE_BYTES, "bytes in a workbook when unpacked")
        if any(_STRICT in archive.read(n) for n in archive.namelist() if n.endswith(".rels")):
            data = _transitional(archive)
        book = openpyxl.load_workbook(data, read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    found = {sheet.title: Table.of(_lines(sheet), options, None) for sheet in sheets}
    kept = {}
    for name, sheet in found.items():
        top = list(islice(sheet.rows, table.HEADER_WITHIN))
        others = {column for other in found.keys() - {name} for column in found[other].names}
        rows = [sheet.names, *(cells or [] for _, cells in [*sheet.above, *top])]
        if sheet.names and not _is_codebook(rows, others):
            kept[name] = replace(sheet, rows=chain(top, sheet.rows))
    return kept


def _is_codebook(rows: list[list[str]], others: set[str]) -> bool:
    """Whether a column lists the other sheets' columns. Only the first may repeat them."""
    for at, column in enumerate(zip_longest(*rows, fillvalue="")):
        cells = [cell.strip() for cell in column if cell.strip()]
        if len(others.intersection(cells)) > max(1, len(cells if at else set(cells)) // 2):
            return True
    return False


def _transitional(strict: zipfile.ZipFile) -> io.BytesIO:
    """Strict Open XML differs in its namespaces, under which openpyxl finds no sheet."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in strict.namelist():
            part = _NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", strict.read(name))
            archive.writestr(name, part)
    return data


def _lines(sheet: Any) -> Iterator[Line]:
    """A cell that is merged down several rows stands in each of them that has anything else."""
    with unpacking("workbook"):
        sheet.reset_dimensions()  # many programs record them wrongly
        merges = _merges(sheet)
        above: dict[int, tuple[int, str]] = {}
        count = 0
        for number, cells in enumerate(sheet.iter_rows(), 1):
            shown = [_as_shown(cell) for cell in cells]
            count += len(shown) + len(above)
            limits.check(count, limits.VALUES, "cells in a sheet")
            limits.check(number, limits.POSTS, "rows in a sheet")
            above = {at: merged for at, merged in above.items() if merged[0] >= number}
            if above and any(shown):
                shown += [""] * (max(above) + 1 - len(shown))
                shown = [above[at][1] if at in above else cell for at, cell in enumerate(shown)]
            above |= {at: (end, shown[at]) for at, end in merges.get(number, []) if at < len(shown)}
            yield f"row {number}", shown


def _merges(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By first row, each merge's column and last row. openpyxl gives none when it streams."""
    from openpyxl.utils import column_index_from_string

    merges: dict[int, list[tuple[int, int]]] = {}
    with sheet._get_source() as xml:
        for count, found in enumerate(_MERGE.finditer(xml.read())):
            limits.check(count, limits.POSTS, "merged cells in a sheet")
            column = column_index_from_string(found[1].decode()) - 1
            merges.setdefault(int(found[2]), []).append((column, int(found[3])))
    return merges


def _as_shown(cell: Any) -> str:
    value = cell.value
    if type(value) in (int, float) and value % 1 == 0 and set(cell.number_format) == {"0"}:
        return as_text(value).zfill(len(cell.number_format))  # how a spreadsheet keeps the id 007
    return as_text(value.replace("_x000D_", "\r") if isinstance(value, str) else value)
