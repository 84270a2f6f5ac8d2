"""Hiding handles, e-mail addresses, phone numbers and links in exports.

Each character becomes a dot, so every offset in a result still holds. Names and places stay:
masking does not make a post anonymous.
"""

import re
import unicodedata

from .disguises import disguised_spans
from .phones import phone_spans

DOT = "•"
_UNSEEN = "_"
"""Stands for what a reader does not see, so that it ends neither a name nor a number."""

_START, _END = r"(?<![^\W_])", r"(?![^\W_])"
_NAMES = r"(?<![\w-])(?<!\w\.)(?:[\w-]++\.){1,8}"
_ENDINGS = "com|org|edu|gov|io|uk|fr|ca|au|nz|eu|nl|ly|gg|xyz|biz"
# These can also be the word after a full stop that has no space: "myself.Me and my mum".
_RARE_WORDS = "(?-i:net|info|app|dev|co|de|tv|ie|NET|INFO)"
_WORDS = "(?-i:me|be|us|social|online|site|blog)"
_PAIRS = "and/or|s/he|he/she|she/he|him/her|his/her|she/her|he/him|they/them|yes/no|on/off"
_PATH = r"\S*[^\s.,;:!?)\]'\"]"
_CONTACT = re.compile(
    rf"(?:https?://|ftp://|{_START}www\.){_PATH}"
    r"|(?<![\w.+%'-])[\w.+%'-]++(?:@| @ | ?[(\[]at[)\]] ?)"
    r"[\w-]+(?:(?:\.| ?[(\[]dot[)\]] ?)[\w-]+)*(?:\.| ?[(\[]dot[)\]] ?)[^\W\d]{2}[\w-]*"
    rf"|{_NAMES}(?!(?:{_PAIRS})\b)(?-i:[a-z]{{2,}}|[A-Z]{{2,}})/{_PATH}"
    rf"|{_NAMES}(?:{_ENDINGS}|{_RARE_WORDS}|bsky_*\.social){_END}(?:/{_PATH})?"
    rf"|(?<![\w.-])(?=[\w-]*[\d_])[\w-]++\.{_WORDS}{_END}"
    rf"|{_START}@[\w.-]*\w(?:@[\w.-]*\w)?"
    r"|(?<![\w.-])[\w.-]{2,40}+#\d{4}(?!\d)"
    rf"|{_START}/?u(?:ser)?/[\w-]+",
    re.IGNORECASE,
)
_ODD = re.compile(r"[^\0-\x7f]|\\(?=[^a-zA-Z0-9\s])")


def mask(text: str) -> str:
    """The text with its contact details hidden, at the same length and with the same lines."""
    plain = _ODD.sub(_plain, text)
    hidden = list(text)
    spans = [found.span() for found in _CONTACT.finditer(plain)]
    for start, end in [*spans, *phone_spans(plain), *disguised_spans(plain)]:
        hidden[start:end] = re.sub(r"[^\r\n]", DOT, text[start:end])
    return "".join(hidden)


def _plain(found: re.Match[str]) -> str:
    """One character for one: the usual form of each dash, space, digit and styled letter."""
    character, kind = found[0], unicodedata.category(found[0])
    if character == "\\" or kind in ("Cf", "Mn", "Mc", "Me"):  # Markdown's escapes too
        return _UNSEEN
    if kind == "Pd" or character == "−":
        return "-"
    if kind == "Nd":
        return str(int(character))
    usual = unicodedata.normalize("NFKC", character).replace("’", "'")
    return usual if len(usual) == 1 else character
