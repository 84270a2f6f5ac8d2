"""Characters in users' text that must be spelled out before a page or a terminal shows it."""

import re

_DIRECTIONS = "\u202a-\u202e\u2066-\u2069"
"""Embeddings, overrides and isolates. They make text read in another order than it is stored."""
_SURROGATES = "\ud800-\udfff"
"""Half an emoji, or a byte of a file name that is not UTF-8. No file can hold one."""
_CONTROLS = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029{_DIRECTIONS}{_SURROGATES}]")
_UNSEEN = re.compile(f"[{_DIRECTIONS}{_SURROGATES}]")


def visible(text: str) -> str:
    """Text that is safe to draw without markup. A direction control shows as, say, ⟨U+202E⟩."""
    return _UNSEEN.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey. Tabs and line ends stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """As ``printable``, for a message: a line end in a name must not start a second one."""
    return printable(text).replace("\n", "\\n")
