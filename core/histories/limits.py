"""How much a reader takes before it refuses. docs/formats.md states the same figures."""

from ..errors import InputError

FILE_BYTES = 2_000_000_000
UNPACKED_BYTES = 4_000_000_000
"""Of everything in one reading."""
WHOLE_BYTES = 500_000_000
"""Of what is parsed in one piece: a JSON document, an XML file, a workbook, a zip in a zip."""
STREAMED_BYTES = 16_000_000
"""Of a file that is streamed, this much shows its encoding."""
DOCUMENT_BYTES = 20_000_000
"""Of Markdown or a Word file's text, which are slow to parse."""
VALUES = 50_000_000
"""In an XML file or a sheet."""
JSON_VALUES = 20_000_000
"""In a JSON document. A line of JSON Lines is held to ``RECORD_CHARACTERS``."""
COLUMNS = 5_000
RECORD_CHARACTERS = 10_000_000
LINES = 20_000_000
POSTS = 2_000_000
"""Read or skipped, where all are held in memory."""
FILES = 200_000
ARCHIVE_DEPTH = 3
JSON_DEPTH = 20
"""Lists and objects around a post."""


def check(amount: int, limit: int, what: str) -> None:
    """Refuse an amount that is past its limit."""
    if amount > limit:
        raise LimitError(f"Past the limit of {limit:,} {what}. Split it, and read it in parts.")


class LimitError(InputError):
    """The input is larger than a stated limit."""
