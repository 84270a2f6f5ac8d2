"""The words that did most to make a ranker count a post."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats32, Ints
from .result import Spans

MAX_KEY_WORDS = 6
WORDS_A_KEY_WORD = 5
KEY_SHARE = 0.4
"""A key word pushes at least this share as hard as the post's strongest word."""


def key_words(shares: Floats32, words: Ints, spans: Sequence[tuple[int, int]]) -> Spans:
    """From each token's push on the logit, and its index into ``spans`` or -1."""
    count = len(spans)
    pushes = np.bincount(words + 1, shares, count + 1)[1 : count + 1]
    best = np.argsort(-pushes, kind="stable")[: min(MAX_KEY_WORDS, 1 + count // WORDS_A_KEY_WORD)]
    floor = KEY_SHARE * pushes.max(initial=0)
    return tuple(spans[word] for word in sorted(best[pushes[best] > floor].tolist()))
