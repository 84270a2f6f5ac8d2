"""A source's bytes as text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from . import limits
from .options import AmbiguousError
from .sources import Source

HEAD = 200_000
FENCE = "```"
"""Comes with data that was copied from a chat or a README."""
BOM = "\ufeff"
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a\ufffd]")


@dataclass(frozen=True)
class Text:
    """A source and its encoding. Lines end in a line feed, however they were saved."""

    source: Source
    encoding: str
    head: str = ""
    """How it starts."""

    @classmethod
    def of(cls, source: Source, encoding: str | None) -> "Text":
        if encoding := encoding or source.encoding:
            with cls(source, encoding).open() as stream:
                head = stream.read(HEAD)
            if len(_NOT_TEXT.findall(head)) <= 2 + len(head) / 20:
                return cls(source, encoding, head.lstrip(BOM))
        message = "This is not a text file. If it is one, choose its encoding."
        raise AmbiguousError(message, "encoding")

    def lines(self) -> Iterator[str]:
        """Line by line, in flat memory. U+2028 and its like do not end a line."""
        with self.open() as stream:
            longest, count = limits.RECORD_CHARACTERS, 0
            while line := stream.readline(longest + 1):
                count += 1
                if len(line) > longest or count > limits.LINES:
                    limits.check(len(line), longest, f"characters in a line, at line {count}")
                    limits.check(count, limits.LINES, "lines in a file")
                yield line.lstrip(BOM)  # files that were joined have one at each seam

    def whole(self) -> str:
        with self.open(io.BytesIO(self.source.whole())) as stream:
            return stream.read().lstrip(BOM)

    @contextmanager
    def open(self, data: IO[bytes] | None = None) -> Iterator[IO[str]]:
        """Reading a file on as ASCII, once it has stopped being so, would lose every ’."""
        errors = "strict" if self.encoding == "ascii" else "replace"
        try:
            with io.TextIOWrapper(data or self.source.open(), self.encoding, errors) as stream:
                yield stream
        except (LookupError, UnicodeError):
            message = f"It cannot be read as {self.encoding}. Choose its encoding, such as utf-8."
            raise AmbiguousError(message, "encoding") from None
