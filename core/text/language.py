"""Whether a model can read a text at all. If not, its score is only its prior."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier
    from tokenizers import Tokenizer

READABLE = 0.5
"""The least share of the letters that must stand in words that the model knows."""
SURE, LIKELY = 12.0, 7.0
"""The lead in log-likelihood that another language needs over English, where the model knows the
words and where it does not. Short slang gives some lead too."""
TOO_SHORT = 10

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LINK = re.compile(r"https?://\S+")


def readable(texts: Iterable[str], knows: Callable[[str], bool]) -> bool:
    """``knows`` is asked about lower-case words, the weightiest first, until the answer is sure."""
    letters: Counter[str] = Counter()
    for text in texts:
        for word in plain_words(text):
            letters[word] += len(word)
    lacking = READABLE * letters.total()
    for word, count in letters.most_common():
        lacking -= count * knows(word)
        if lacking <= 0:
            return True
    return False


def plain_words(text: str) -> list[str]:
    """The runs of letters outside links, in lower case."""
    return _LETTERS.findall(_LINK.sub(" ", text).lower())


def foreign(text: str, knows: Callable[[str], bool] = bool) -> bool:
    """Whether a text is plainly not English. An English tokenizer holds much French and Spanish."""
    if len(text) < TOO_SHORT and text.isascii():
        return False
    scores = dict(_identifier().rank(_LINK.sub(" ", text).lower()))
    lead = float(max(scores.values()) - scores["en"])
    return lead > SURE or (lead > LIKELY and not readable([text], knows))


@cache
def _identifier() -> "LanguageIdentifier":
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def knows_word(tokenizer: "Tokenizer", word: str) -> bool:
    """Whether a tokenizer holds the word, or long pieces of it, and need not spell it out."""
    pieces = tokenizer.encode(f" {word}", add_special_tokens=False).tokens
    unknown = any(piece in ("[UNK]", "<unk>") for piece in pieces)
    return not unknown and len(pieces) <= max(1, len(word) // 4)
