"""What the reader sees of a word. Stored readers were trained on exactly this."""

import html
import re
import unicodedata
from itertools import groupby
from pathlib import Path

from .letters import plain_letters

MAX_LETTERS = 120
MAX_EMOJI = 3

_ADDRESS = re.compile(r"(?:https?://|\bwww\.)\S+", re.IGNORECASE)
_HANDLE = re.compile(r"(?<![\w/])(?:/?u/[\w-]+|@\w{2,})")
_MARKUP = re.compile(r"[_~^`#>|\\\[\]]+|(?<![^\W\d_])\*+|\*+(?![^\W\d_])")
_REPEATS = re.compile(r"(\D)\1{3,}")
_PUNCTUATION = str.maketrans("‘’´“”", "'''\"\"")
_INNER_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_DISGUISE = re.compile(r"(?<=[a-z])[013@](?=[a-z])|\$(?=[a-z])")
_LETTER = dict(zip("013@$", "oieas", strict=True))
_MASCULINE = re.compile(r"\b(?:he|hes|him|his|hers|himself)\b")
_FEMININE = {"he": "she", "hes": "shes", "himself": "herself"}
_SPELLED = re.compile(rf"(?!{_MASCULINE.pattern})(?:([a-z])(?!\1\1\1)){{1,40}}[.,!?]?")
"""A word that no rule would change, as most are."""
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_HASHTAG = re.compile(r"#\w+")
_CAPITAL_INSIDE = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_UNJOINED = str.maketrans("_#[]", "  ()")
NAMES = frozenset(Path(__file__).with_name("names.txt").read_text("utf-8").split())
"""Common given names, without those that are also everyday words or slang, such as Hope or Ana."""


def spell(word: str) -> str:
    """Plain lower-case letters, with emoji named, and no markup, link or apostrophe.

    "He" becomes "she", and a common given name "sam", so that no sign can depend on them.
    """
    if _SPELLED.fullmatch(word):
        return word
    word = html.unescape(word)
    if not word.isascii():
        word = _plain(word)
    word = _MARKUP.sub("", _HANDLE.sub("sam", _ADDRESS.sub("link", word)))
    word = _CAPITALISED.sub(lambda found: "sam" if found[0] in NAMES else found[0], word).lower()
    word = _DISGUISE.sub(lambda found: _LETTER[found[0]], word)
    word = _MASCULINE.sub(lambda found: _FEMININE.get(found[0], "her"), word)
    return _REPEATS.sub(r"\1\1\1", _INNER_APOSTROPHE.sub("", word))[:MAX_LETTERS]


def spell_apart(word: str) -> str:
    """As ``spell``, but the words in #AHashtag or under_scores are parted, and [x] is kept."""
    if not word.rstrip(".,!?").isalpha():
        word = _HANDLE.sub("sam", _ADDRESS.sub("link", html.unescape(word)))
        word = _HASHTAG.sub(lambda found: _CAPITAL_INSIDE.sub(" ", found[0]), word)
        word = " ".join(word.replace("[NAME]", "sam").translate(_UNJOINED).split())
    return spell(word)


def _plain(word: str) -> str:
    letters, named = [], 0
    for letter, run in groupby(
        unicodedata.normalize("NFKC", plain_letters(word).translate(_PUNCTUATION))
    ):
        category = unicodedata.category(letter)
        if category == "So" and (named := named + 1) <= MAX_EMOJI:
            letters.append(f" ={unicodedata.name(letter, '')} ")
        elif category[0] != "C" and category not in ("So", "Sk", "Mn"):
            letters.extend(run)
    return " ".join("".join(letters).split())
