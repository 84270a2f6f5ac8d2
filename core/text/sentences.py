"""Cutting a post into the sentences, or clauses of long ones, that can each state a sign."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Ints
from .words import Break, find_words

MAX_WORDS = 45
_QUOTED_LINES = re.compile(r"(?:^[ \t]*(?:>|&gt;)(?![!:.<_=])[^\n]*(?:\n|\Z))+", re.MULTILINE)
"""Markdown's quotation, but not its spoiler (>!) or a face such as >.<"""
_GREENTEXT = re.compile(r"(?:>|&gt;) ?(?:be (?:me|\d)|[mt]fw\b)", re.IGNORECASE)
"""A story that its writer tells in lines that start with ``>``."""
_WRAPPED = 60
"""A line of fewer characters was ended by its writer, and not by the width of a page."""


@dataclass(frozen=True, slots=True)
class Sentence:
    words: tuple[tuple[int, int], ...]
    """Where each word stands in the post."""
    quoted: bool = False

    @property
    def start(self) -> int:
        return self.words[0][0]

    @property
    def end(self) -> int:
        return self.words[-1][1]


def quotations(text: str) -> list[tuple[int, int]]:
    """The runs of lines that start with ``>``, as Markdown marks someone else's words."""
    return [found.span() for found in _QUOTED_LINES.finditer(text)]


def answered_quotations(text: str) -> list[tuple[int, int]]:
    """The quotations that a reply follows. People also start lines of their own with ``>``."""
    if not (spans := quotations(text)) or _GREENTEXT.search(text):
        return []
    unquoted = _QUOTED_LINES.sub(lambda found: " " * len(found[0]), text).rstrip()
    return [(start, end) for start, end in spans if end < len(unquoted)]


def find_sentences(text: str) -> list[Sentence]:
    """A post's sentences in text order. Every line that starts with ``>`` is a quotation."""
    return _cut(text, quotations(text), by_line=False)


def find_lines_and_sentences(text: str) -> list[Sentence]:
    """As ``find_sentences``, but a short line ends a sentence, as in a list, a form or a chat.

    Only an answered quotation is someone else's.
    """
    return _cut(text, answered_quotations(text), by_line=True)


def _cut(text: str, quoted: list[tuple[int, int]], *, by_line: bool) -> list[Sentence]:
    edges = [0, *(edge for span in quoted for edge in span), len(text)]
    sentences = []
    for part, (start, end) in enumerate(pairwise(edges)):
        if not text[start:end].strip():
            continue
        words = find_words(text[start:end])
        spans = [*zip((words.starts + start).tolist(), (words.ends + start).tolist(), strict=True)]
        if by_line:
            firsts = np.searchsorted(words.starts, _short_lines(text[start:end]))
            words.breaks[firsts] = Break.SENTENCE
        for first, last in pairwise(np.flatnonzero(words.breaks >= Break.SENTENCE).tolist()):
            for piece in _pieces(words.breaks, first, last):
                sentences.append(Sentence(tuple(spans[piece]), quoted=part % 2 == 1))
    return sentences


def _short_lines(text: str) -> list[int]:
    """Where each line ends that is too short to have been wrapped."""
    return [line.end() for line in re.finditer(r"(?m)^.*\n", text) if len(line[0]) < _WRAPPED]


def _pieces(breaks: Ints, first: int, last: int) -> Iterator[slice]:
    """A run-on sentence is cut at the last clause break that leaves both pieces some length."""
    while last - first > MAX_WORDS:
        places = np.arange(first + MAX_WORDS // 4, min(first + MAX_WORDS, last - MAX_WORDS // 4))
        cut = int(places[::-1][breaks[places[::-1]].argmax()])
        yield slice(first, cut)
        first = cut
    yield slice(first, last)
