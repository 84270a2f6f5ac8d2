"""Users' text, made safe to print."""

import re

from .escaping import DIRECTION_CONTROLS, SURROGATES

_CONTROLS = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029{DIRECTION_CONTROLS}{SURROGATES}]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey. Tabs and line ends stay."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """As ``printable``, for a message: a line end in a name must not start a second one."""
    return printable(text).replace("\n", "\\n")
