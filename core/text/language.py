"""Whether a model can read a text at all. If it cannot, its score is only its prior.

Every English model uses the same test. Most text is plainly English by its words alone, so the
language identifier, which is slow to load, is asked only about the rest.
"""

import re
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import writing
from .letters import plain_letters

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier
    from tokenizers import Tokenizer

ENGLISH = "english"
"""The setting by which a model folder says that it was trained on English alone."""
WORD_LIST = Path(__file__).with_name("english.txt")
"""Common English words and slang, written by ``core.training.english_words``."""
READABLE = 0.5
"""The share of a text's letters that must stand in known words for it to count as mostly known."""
PLAINLY_ENGLISH = 0.8
"""With this share of its letters in the word list, a text is English whatever else it holds."""
SURE = 22.0
"""The lead in log-likelihood that another language needs over English. Short slang, names and
commands give some lead too, mostly to rare languages."""
LIKELY, WIDELY_WRITTEN = 8.0, ("de", "es", "fr", "it", "nl", "pt")
"""A smaller lead will do for these, where the text is mostly unlisted words."""
STRAYS = 0.05
"""The largest share of foreign texts in an English model's training data."""

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LINK = re.compile(r"https?://\S+")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_NO_LANGUAGE = re.compile(r"https?://\S+|www\.\S+|[@#&]\w+|(?a:\b[a-zA-Z]*+[\d_]\w*)")
_REPEATS = re.compile(r"(\w{1,3}?)\1\1+")


def foreign(text: str) -> bool:
    """Whether a text is plainly in another language than English."""
    words = telling_words(text)
    share = _share(words, listed)
    if share >= PLAINLY_ENGLISH:
        return False
    scores = dict(_identifier().rank(" ".join(words)))
    leads = {language: score - scores["en"] for language, score in scores.items()}
    likely = share < READABLE and max(leads[language] for language in WIDELY_WRITTEN) > LIKELY
    other_script = not share and not any(letter.isascii() for letter in "".join(words))
    return bool(likely or other_script or max(leads.values()) > SURE)


def readable(
    text: str,
    knows: Callable[[str], bool],
    is_foreign: Callable[[str], bool] = foreign,
    *,
    english: bool,
) -> bool:
    """An English model reads any text that has words and is not foreign.

    Another model reads a text whose lower-case words it mostly ``knows``. ``is_foreign`` may be a
    copy of ``foreign`` that remembers its answers.
    """
    words = plain_words(text)
    if english:
        return bool(words) and not is_foreign(text)
    return bool(words) and _share(words, cache(knows)) >= READABLE


def plainly_english(text: str) -> bool:
    """Whether nearly all of a lower-case text is common English words, and not numbers or codes."""
    return _share(re.findall(r"\w+", text), listed) >= PLAINLY_ENGLISH


def all_english(texts: Sequence[str]) -> bool:
    """Whether a model that is trained on these is an English one. A few thousand are looked at."""
    sample = texts[:: len(texts) // 2000 + 1]
    return sum(map(foreign, sample)) <= STRAYS * len(sample)


def plain_words(text: str) -> list[str]:
    """The runs of letters outside links, in lower case."""
    return _LETTERS.findall(_LINK.sub(" ", text).lower())


def telling_words(text: str) -> list[str]:
    """The words that show a language, in lower case and with "sooooo" cut to "so".

    Links, handles, tags and codes show none. Nor does a name: an unlisted word with a capital.
    """
    words = _WORD.findall(_REPEATS.sub(r"\1", _NO_LANGUAGE.sub(" ", plain_letters(text))))
    return [
        word.lower()
        for place, word in enumerate(words)
        if not (place and word.isascii() and word.istitle()) or listed(word.lower())
    ]


def list_form(word: str) -> str:
    """A lower-case word as the list holds it, with no apostrophe."""
    return word.replace("'", "").replace("’", "")


def listed(word: str) -> bool:
    """Whether a lower-case word is a common English one."""
    return list_form(word) in _word_list()


def _share(words: Sequence[str], known: Callable[[str], bool]) -> float:
    """The share of the letters that stand in known words, or 1 if there are none."""
    letters = sum(map(len, words))
    return sum(map(len, filter(known, words))) / letters if letters else 1


@cache
def _word_list() -> frozenset[str]:
    return frozenset(WORD_LIST.read_text("utf-8").split())


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    with writing(f"the language model in the temporary folder {tempfile.gettempdir()}"):
        return LanguageIdentifier.from_model_file(MODEL_FILE)


def knows_word(tokenizer: "Tokenizer", word: str) -> bool:
    """Whether a tokenizer holds the word, or long pieces of it, and need not spell it out."""
    pieces = tokenizer.encode(f" {word}", add_special_tokens=False).tokens
    unknown = any(piece in ("[UNK]", "<unk>") for piece in pieces)
    return not unknown and len(pieces) <= max(1, len(word) // 4)
