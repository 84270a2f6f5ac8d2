"""The one place where users' bytes become text."""

import re
from collections.abc import Iterable
from itertools import filterfalse

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman"]
"""What English text is saved in. A guess among more than these is often wrong on a short file."""
_MAY_BE_GARBLED = re.compile("[\xc2-\xf4][^\0-\x7f]")  # spares nearly all posts ftfy's slower test


def encoding_of(blocks: Iterable[bytes]) -> str:
    """The encoding of a file, which only its blocks with more than ASCII in them can show."""
    import chardet

    telling = next(filterfalse(bytes.isascii, blocks), b"")
    found = chardet.detect(
        telling, max_bytes=len(telling) + 1, include_encodings=ENCODINGS, no_match_encoding="utf-8"
    )
    return found["encoding"] or "utf-8"


def ungarbled(text: str) -> str:
    """Text that a program once saved wrongly, as ``donâ€™t``, would lose its denial."""
    if text.isascii() or not _MAY_BE_GARBLED.search(text):
        return text
    import ftfy

    return ftfy.fix_encoding(text)
