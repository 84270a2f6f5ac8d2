"""Loosening constraints that a passage cannot meet, and saying what was loosened."""

from collections.abc import Iterator
from dataclasses import replace

from ..arrays import Bools
from ..text.words import Words
from .constraints import Boundaries, Constraints
from .joints import negated
from .space import Space

SHORT = 40
"""Words. Up to here a post is too short for most constraints, through no fault of the reader's."""
SHORT_LENGTH, SHORT_SHARE = 2, 0.75
"""Both give way at once. Just enough of either would leave one phrase, and so no choice."""
FULLEST = 2 / 3
"""Short phrases that had to be fuller than this to fill their share would be chosen by length."""


def fit(
    text: str, words: Words, asked: Constraints, *, sizes: bool
) -> tuple[Constraints, Space] | None:
    """The nearest constraints that admit an answer. Without ``sizes``, only boundaries give way.

    Where words take the place of clauses, a phrase keeps its negation if any choice allows that.
    """
    options = list(_sizes(len(words), asked)) if sizes else [asked]
    tries: list[tuple[Boundaries, Bools | None]] = [(asked.boundaries, None)]
    if asked.boundaries != "words":
        tries += [("words", negated(text, words)), ("words", None)]
    for boundaries, barred in tries:
        for option in options:
            limits = replace(option, boundaries=boundaries)
            if (space := Space(words, limits, barred)).phrase_counts:
                return limits, space
    if sizes and len(words) <= SHORT:  # a word or two
        limits = replace(asked, min_length=1, min_share=0, max_share=1)
        if (space := Space(words, limits)).phrase_counts:
            return limits, space
    return None


def _sizes(size: int, asked: Constraints) -> Iterator[Constraints]:
    room = FULLEST * asked.max_phrases * asked.max_length / size if asked.max_length else 1
    yield asked if size <= SHORT else replace(asked, min_share=min(asked.min_share, room))
    if size <= SHORT:
        length, share = min(asked.min_length, SHORT_LENGTH), max(asked.max_share, SHORT_SHARE)
        yield replace(asked, min_length=length, max_share=share)
