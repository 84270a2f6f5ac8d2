"""A source's bytes as text."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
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
        with source.open() as stream:
            start = stream.read(HEAD)
        text = cls(source, encoding := encoding or source.encoding)
        try:
            head = text._decoded(io.BytesIO(start)).read()
        except (LookupError, ValueError):
            message = f"It cannot be read as {encoding}. Choose another encoding, such as utf-8."
            raise AmbiguousError(message, "encoding") from None
        if len(_NOT_TEXT.findall(head)) > 2 + len(head) / 20:
            message = "This is not a text file. If it is one, choose its encoding."
            raise AmbiguousError(message, "encoding")
        return replace(text, head=head.lstrip(BOM))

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

    def open(self) -> IO[str]:
        return self._decoded(self.source.open())

    def whole(self) -> str:
        return self._decoded(io.BytesIO(self.source.whole())).read().lstrip(BOM)

    def _decoded(self, stream: IO[bytes]) -> IO[str]:
        return io.TextIOWrapper(stream, self.encoding, errors="replace")
