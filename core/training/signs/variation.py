"""Showing a labelled text differently in each epoch, as posts really differ."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ...text.spelling import NAMES, spell
from .asides import aside
from .labelled import LabelledText, letters

AMONG_OTHERS = 0.3
"""The share of short texts that is set among sentences that state no sign."""
SHORT = 30
TAGGED, TAG_WORDS = 0.12, 6
WITH_ASIDE = 0.2
CARELESS = 0.25
TYPO = 0.07
NAMED = 0.4
_SENTENCE_END = re.compile(r"[.!?] ")
_NAMES = sorted(NAMES)
_SHORTHAND = {
    "you": "u", "your": "ur", "youre": "ur", "are": "r", "because": "bc", "really": "rly",
    "people": "ppl", "and": "&", "to": "2", "with": "w", "about": "abt", "just": "jus",
    "tonight": "tonite", "myself": "my self", "anymore": "any more", "dont": "do not",
    "cant": "cannot", "im": "i am", "ive": "i have", "didnt": "did not", "havent": "have not",
    "mum": "mom", "mom": "mum", "husband": "wife", "wife": "husband", "boyfriend": "girlfriend",
    "girlfriend": "boyfriend", "dad": "mum", "son": "daughter", "daughter": "son",
}  # fmt: skip


def varied(item: LabelledText, plain: Sequence[str], rng: random.Random) -> LabelledText:
    """Now and then a short text becomes a hashtag, gets an aside, or is set among ``plain``."""
    words = item.text.split()
    if not plain or len(words) > SHORT or ">" in item.text:
        return item
    whole = all((label.start, label.end) == (0, len(item.text)) for label in item.labels)
    if whole and len(words) <= TAG_WORDS and rng.random() < TAGGED and letters(item.text):
        tag = f"#{letters(item.text)}"
        item = replace(item, text=tag, labels=tuple(replace(x, end=len(tag)) for x in item.labels))
    if rng.random() < WITH_ASIDE:
        before, after = aside(item, rng.choice(plain), rng)
        item = _between(before, _without_stop(item) if after else item, after)
    if rng.random() > AMONG_OTHERS:
        return item
    counts = rng.choice([(1, 0), (0, 1), (1, 1), (rng.randint(0, 7), rng.randint(0, 7))])
    before, after = (" ".join(rng.choices(plain, k=count)) for count in counts)
    before = before and before + rng.choice([" ", " ", " ", "\n", "\n\n"])
    return _between(before, item, rng.choice([" ", "\n\n"]) + after)


def buried(item: LabelledText, post: str, rng: random.Random) -> LabelledText:
    """A text in the middle of an everyday post, which would otherwise seem to explain it away."""
    place = rng.choice([found.end() for found in _SENTENCE_END.finditer(post)] or [0])
    stop = "" if _SENTENCE_END.search(item.text[-1] + " ") else "."
    return _between(post[:place], item, f"{stop} {post[place:]}")


def _without_stop(item: LabelledText) -> LabelledText:
    text = item.text.rstrip(".")
    labels = tuple(replace(x, end=min(x.end, len(text))) for x in item.labels)
    return replace(item, text=text, labels=labels)


def _between(before: str, item: LabelledText, after: str) -> LabelledText:
    shift = len(before)
    labels = tuple(replace(x, start=x.start + shift, end=x.end + shift) for x in item.labels)
    return replace(item, text=before + item.text + after, labels=labels)


def _name(rng: random.Random) -> str:
    """As the reader sees a common name, one typed without its capital, or a rare one."""
    one, other = rng.sample(_NAMES, 2)
    return spell(rng.choice([one, one.lower(), one[:3] + other[2:], one[:4] + other[1:]]))


class Typist:
    """Spells one text: faithfully, or with slips, shorthand and lost punctuation."""

    def __init__(self, spell: Callable[[str], str], rng: random.Random) -> None:
        self.spell, self.rng = spell, rng
        self.careless = rng.random() < CARELESS
        self.unpunctuated = rng.random() < CARELESS / 2
        self.names = dict.fromkeys(("she", "sam"), _name(rng)) if rng.random() < NAMED else {}

    def __call__(self, typed: str) -> str:
        word, rng = self.spell(typed), self.rng
        word = self.names.get(word, word)
        if self.unpunctuated:
            word = word.rstrip(".,") or word
        if not self.careless:
            return word
        if word in _SHORTHAND and rng.random() < 0.5:
            return _SHORTHAND[word]
        if len(word) < 4 or rng.random() > TYPO:
            return word
        place = rng.randrange(1, len(word) - 1)
        one, two = word[place], word[place + 1]
        return word[:place] + rng.choice([two, two + one, one + one + two]) + word[place + 2 :]
