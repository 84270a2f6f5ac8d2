"""Writing invented histories in each format, in memory."""

import csv
import html
import importlib
import io
import json
import zipfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import openpyxl

from core.histories.options import ReadOptions
from core.histories.read import read_people
from core.histories.report import all_skipped
from core.histories.sources import ZSTD

zstd = importlib.import_module(ZSTD)
FIXTURES = Path(__file__).resolve().parents[1] / "fixtures" / "histories"
CASES = FIXTURES / "cases"
SOURCES = FIXTURES / "sources"


@dataclass
class Upload:
    name: str
    content: str | bytes

    def getvalue(self):
        return self.content.encode() if isinstance(self.content, str) else self.content


def read(name, content, **options):
    return read_people(Upload(name, content), ReadOptions(**options))


def texts(people):
    return {history.person: [post.text for post in history.posts] for history in people}


def skips(people):
    return [(skip.reason, skip.where) for skip in all_skipped(people)]


def dated(people):
    return [(history.person, post.date, post.text) for history in people for post in history.posts]


def notes(people):
    return " ".join(f"{note.message} ({note.where})" for note in people[0].notes)


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def contents(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    return saved(book)


def word(*paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{escaped(text)}</w:t></w:r></w:p>" for text in paragraphs)
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return zipped(
        {"word/document.xml": f"<w:document {names}><w:body>{body}</w:body></w:document>"}
    )


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def json_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def long_window_zst(text):
    """As Pushshift packs it: a stream of unknown size with a window of 2**31."""
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(text.encode()) + packer.flush()


def erisk_xml(person, *writings):
    return f"<INDIVIDUAL>\n<ID> {person} </ID>\n{''.join(writings)}</INDIVIDUAL>\n"


def writing(text, date="2017-03-04 21:15:09"):
    return f"<WRITING><TITLE> </TITLE><DATE> {date} </DATE><TEXT> {text} </TEXT></WRITING>\n"


def escaped(text):
    return html.escape(text, quote=False)
