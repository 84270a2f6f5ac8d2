"""The words that did most to make a ranker count a post."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats32, Ints
from .result import Reading, Spans

MAX_KEY_WORDS = 6
WORDS_A_KEY_WORD = 5
KEY_SHARE = 0.4
"""A key word pushes at least this share as hard as the post's strongest word."""
MOST_CHECKED, LONGEST_CHECKED = 20, 2_000
"""How many posts of a history are read again without their key words, and their most characters."""


def key_words(shares: Floats32, words: Ints, spans: Sequence[tuple[int, int]]) -> Spans:
    """From each token's push on the logit, and its index into ``spans`` or -1."""
    count = len(spans)
    pushes = np.bincount(words + 1, shares, count + 1)[1 : count + 1]
    best = np.argsort(-pushes, kind="stable")[: min(MAX_KEY_WORDS, 1 + count // WORDS_A_KEY_WORD)]
    floor = KEY_SHARE * pushes.max(initial=0)
    return tuple(spans[word] for word in sorted(best[pushes[best] > floor].tolist()))


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:]
    return text


def checked(
    readings: Mapping[str, Reading], read: Callable[[Sequence[str]], list[Reading]]
) -> dict[str, Reading]:
    """The same readings, by text, with the heaviest posts' key words tried on the model itself.

    Where deleting a post's key words does not lower its logit, it keeps the one word whose
    deletion lowers it most, if any does.
    """
    marked = (t for t, r in readings.items() if r.key_words and len(t) <= LONGEST_CHECKED)
    texts = sorted(marked, key=lambda text: (-readings[text].attention, text))[:MOST_CHECKED]
    found = dict(readings)
    cuts = read([without(text, readings[text].key_words) for text in texts])
    for text, cut in zip(texts, cuts, strict=True):
        whole = readings[text]
        if cut.logit >= whole.logit:
            each = read([without(text, [word]) for word in whole.key_words])
            logit, word = min(zip((r.logit for r in each), whole.key_words, strict=True))
            found[text] = replace(whole, key_words=(word,) if logit < whole.logit else ())
    return found
