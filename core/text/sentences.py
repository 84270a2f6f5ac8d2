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
    """The runs of lines that start with ``>``, which are someone else's words."""
    return [found.span() for found in _QUOTED_LINES.finditer(text)]


def find_sentences(text: str) -> list[Sentence]:
    """In text order. None crosses the edge of a quotation."""
    edges = [0, *(edge for span in quotations(text) for edge in span), len(text)]
    sentences = []
    for part, (start, end) in enumerate(pairwise(edges)):
        if not text[start:end].strip():
            continue
        words = find_words(text[start:end])
        spans = [*zip((words.starts + start).tolist(), (words.ends + start).tolist(), strict=True)]
        for first, last in pairwise(np.flatnonzero(words.breaks >= Break.SENTENCE).tolist()):
            for piece in _pieces(words.breaks, first, last):
                sentences.append(Sentence(tuple(spans[piece]), quoted=part % 2 == 1))
    return sentences


def _pieces(breaks: Ints, first: int, last: int) -> Iterator[slice]:
    """A run-on sentence is cut at the last clause break that leaves both pieces some length."""
    while last - first > MAX_WORDS:
        places = np.arange(first + MAX_WORDS // 4, min(first + MAX_WORDS, last - MAX_WORDS // 4))
        cut = int(places[::-1][breaks[places[::-1]].argmax()])
        yield slice(first, cut)
        first = cut
    yield slice(first, last)
