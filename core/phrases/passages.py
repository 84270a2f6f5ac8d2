"""Splitting a long post into passages."""

from itertools import pairwise

from ..text.words import Words

LONGEST_WHOLE = 320
"""A post of up to this many words is one passage."""
TARGET = 140
"""Passages aim at this length, which is nearer to the posts that the models learned from."""


def split_passages(words: Words) -> list[Words]:
    """Consecutive passages that hold every word, cut at the strongest break near an even split."""
    cuts = [0]
    while len(words) > LONGEST_WHOLE and (left := len(words) - cuts[-1]) > TARGET * 1.5:
        size = left // round(left / TARGET)
        ideal = cuts[-1] + size
        near = range(ideal - size // 3, ideal + size // 3 + 1)
        cuts.append(max(near, key=lambda cut: (words.breaks[cut], -abs(cut - ideal))))
    return [words.between(first, last) for first, last in pairwise([*cuts, len(words)])]
