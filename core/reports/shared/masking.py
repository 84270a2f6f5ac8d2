"""Hiding handles, e-mail addresses, phone numbers and links in exports.

Each character becomes a dot, so every offset in a result still holds. Names and places stay:
masking does not make a post anonymous.
"""

import re

DOT = "•"
PHONE_DIGITS = 7
_DOMAINS = "com|org|net|edu|gov|info|io|co|uk|de|fr|ca|au|nz|ie|ly|gg|tv|app|dev|be|me"
_CONTACT = re.compile(
    r"(?:https?://|ftp://|www\.)\S*[^\s.,;:!?)\]'\"]"
    r"|(?<![\w.+%'-])[\w.+%'-]++@[\w-]+(?:\.[\w-]+)+"
    rf"|(?<![\w-])(?<!\w\.)(?:[\w-]++\.){{1,8}}(?:{_DOMAINS})\b(?:/\S*)?"
    r"|(?<![\w-])(?<!\w\.)(?:[\w-]++\.){1,8}[a-z]{2,}/\S+"
    r"|(?<!\w)@[\w.-]*\w(?:@[\w.-]*\w)?"
    r"|(?<!\w)/?u(?:ser)?/[\w\\-]+",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![\d$£€])\+?\(?\d(?:[ \u00a0().\-–/]{0,3}\d)+")
_DATE = re.compile(r"\d{4}[-./]\d\d?[-./]\d\d?(?: \d\d?)?|\d\d?[-./]\d\d?[-./]\d{4}(?: \d\d?)?")


def mask(text: str) -> str:
    """The text with its contact details hidden, at the same length."""
    return _NUMBER.sub(_phone, _CONTACT.sub(lambda found: DOT * len(found[0]), text))


def _phone(found: re.Match[str]) -> str:
    long_enough = sum(map(str.isdigit, found[0])) >= PHONE_DIGITS
    return DOT * len(found[0]) if long_enough and not _DATE.fullmatch(found[0]) else found[0]
