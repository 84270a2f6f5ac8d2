"""Styled letters, such as 𝗯𝗼𝗹𝗱, ⓒⓘⓡⓒⓛⓔⓓ or sᴍᴀʟʟ ᴄᴀᴘs, as the plain ones that a reader sees."""

import re
import unicodedata
from functools import lru_cache

_STYLES = ("<font>", "<wide>", "<circle>", "<square>", "<super>")
_BY_NAME = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE (?:CIRCLED|SQUARED) LATIN CAPITAL LETTER"
    r"|PARENTHESIZED LATIN SMALL LETTER) ([A-Z])"
)
"""The styles for which Unicode gives no plain form."""
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def plain_letters(text: str) -> str:
    """One character for one, so every offset holds."""
    return text if text.isascii() else _NOT_ASCII.sub(lambda found: _plain(found[0]), text)


@lru_cache(4096)
def _plain(character: str) -> str:
    if named := _BY_NAME.fullmatch(unicodedata.name(character, "")):
        return named[1].lower()
    if unicodedata.decomposition(character).startswith(_STYLES):
        plain = unicodedata.normalize("NFKC", character)
        if len(plain) == 1 and plain.isascii() and (plain.isalpha() or not character.isdigit()):
            return plain
        if character.isdecimal():  # a bold 2, but not the ² of a square
            return plain
    return character
