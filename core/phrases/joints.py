"""How well a phrase reads when it is cut inside a clause, by English rules."""

import re
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise

import numpy as np

from ..arrays import Bools, Ints
from ..text.words import NEGATION, Break, Words, bare_word

_OPENER = re.compile(
    "and|or|but|so|that|if|when|while|because|who|where|after|before|with|without|about|for|from"
    "|at|in|on|to|by|like"
)
_LEANING = re.compile(f"{_OPENER.pattern}|an?|the|my|your|our|their|of|i|i'?m|i've|very|as")
"""Words that mean little without the next."""
_SHORTEST_PART = 3
_REACH = 10
"""The most words that a negation is taken to govern."""


class Joint(IntEnum):
    """From the worst place to cut to the best."""

    NEGATED = 0
    LEANING = 1
    PLAIN = 2
    OPENING = 3
    CLAUSE = 4


def find_joints(text: str, words: Words) -> Ints:
    """The joint before each word, and one more for the end."""
    bare = [bare_word(text[start:end]) for start, end in zip(words.starts, words.ends, strict=True)]
    inside = [_joint(before, after) for before, after in pairwise(bare)]
    return np.where(words.breaks >= Break.CLAUSE, Joint.CLAUSE, [0, *inside, 0])


def with_short_clauses(text: str, words: Words, longest: int) -> Words:
    """The same words, with each clause that is too long to be a phrase cut at its best joints."""
    joints, breaks = find_joints(text, words), words.breaks.copy()
    clauses = list(pairwise(np.flatnonzero(breaks).tolist()))
    while clauses:
        first, last = clauses.pop()
        places = range(first + _SHORTEST_PART, last - _SHORTEST_PART + 1)
        if last - first > longest and places:
            cut = max((joints[p], -abs(2 * p - first - last), p) for p in places)[2]
            if joints[cut] != Joint.NEGATED:
                breaks[cut] = Break.CLAUSE
                clauses += [(first, cut), (cut, last)]
    return replace(words, breaks=breaks)


def with_poor_joints_closed(text: str, words: Words) -> Words:
    """The same words, where not even word boundaries part a negation from the next word.

    If a word such as "and" opens something in the middle half, only joints that good stay open.
    """
    joints, quarter = find_joints(text, words), len(words) // 4
    opens = (joints[quarter + 1 : len(words) - quarter] >= Joint.OPENING).any()
    closed = joints < (Joint.OPENING if opens else Joint.LEANING)
    return replace(words, breaks=np.where(closed, Break.WORD - 1, words.breaks))


def negated(text: str, words: Words) -> Bools:
    """Whether a phrase that started before each word would leave out a negation of that word."""
    found, reach = np.zeros(len(words) + 1, dtype=bool), 0
    for at, joint in enumerate(find_joints(text, words)):
        reach = 0 if joint == Joint.CLAUSE else _REACH if joint == Joint.NEGATED else reach - 1
        found[at] = reach > 0
    return found


def _joint(before: str, after: str) -> Joint:
    if NEGATION.fullmatch(before):
        return Joint.NEGATED
    if _LEANING.fullmatch(before):
        return Joint.LEANING
    return Joint.OPENING if _OPENER.fullmatch(after) else Joint.PLAIN
