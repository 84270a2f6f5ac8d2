"""A text's words, and how natural a break lies before each."""

import re
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ..arrays import Ints
from .letters import plain_letters


class Break(IntEnum):
    """From weakest to strongest."""

    WORD = 0
    CLAUSE = 1
    SENTENCE = 2
    PARAGRAPH = 3


_WORD = re.compile(
    r"(?!https?://|www\.)\S*?(?:[a-z]{2}|\d|[a-z]['’][a-z])[.!?…]+[\"”)]?"
    r"(?=[A-Z](?![A-Z.])|i(?:['’][a-z]+|m|ve)?\s)|\S+"
)
"""A sentence can end with no space after it: "the kids.I am", "at 5.The", "so tired.i can't"."""
_CLOSERS = r"[\"'’”»)\]*_]*"
_SENTENCE_END = re.compile(rf"[.!?…。！？]{_CLOSERS}[^\w,;:]{{0,8}}$")
_PAUSE = re.compile(rf"[,;:—–]{_CLOSERS}$|^-+$")
_ABBREVIATION = re.compile(r"(?i)\W?(?:mrs?|ms|dr|prof|st|vs|approx|appt|e\.g|i\.e|[a-z]\.[a-z])\.")
NEGATION = re.compile(
    r"not|no|never|neither|nor|hardly|barely|without|cannot|\w+n't"
    r"|(?:do|does|did|ca|wo|is|was|are|were|ai|have|has|had|could|would|should)nt"
)
_SUBJECT = re.compile(r"(?:i|he|she|we|they|it|you|there)(?:'\w+)?|im|ive|my|now|then")
_LINKS = frozenset({"but", "because", "although", "whereas", "which", "unless", "however"})
_LINKS_BEFORE_A_SUBJECT = frozenset(
    {"and", "so", "yet", "since", "when", "while", "until", "cause"}
)
_ANY_LINK = _LINKS | _LINKS_BEFORE_A_SUBJECT
_SHORTEST_CLAUSE = 3


@dataclass(frozen=True)
class Words:
    """Word i is ``text[starts[i]:ends[i]]``, and ``breaks[i]`` lies before it.

    ``breaks`` has one more entry, for the end of the text.
    """

    starts: Ints
    ends: Ints
    breaks: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def between(self, first: int, last: int) -> "Words":
        """Words [first, last), with offsets into the same text."""
        breaks = self.breaks[first : last + 1].copy()
        breaks[[0, -1]] = Break.PARAGRAPH
        return Words(self.starts[first:last], self.ends[first:last], breaks)


def find_words(text: str) -> Words:
    """Split at any Unicode whitespace. No clause break parts a negation from what it negates."""
    text = plain_letters(text)
    found = list(_WORD.finditer(text))
    bare = [bare_word(word[0]) for word in found]
    breaks = np.full(len(found) + 1, Break.PARAGRAPH, dtype=np.int64)
    breaks[1:-1] = Break.WORD
    clause_start, negated, interrupted = 0, False, False
    for index in range(1, len(found)):
        before, gap = found[index - 1][0][-24:], text[found[index - 1].end() : found[index].start()]
        word, negation = bare[index], bool(NEGATION.fullmatch(bare[index - 1]))
        if gap == " " and before.isalpha() and not negation and word not in _ANY_LINK:
            continue  # as between most words
        after = "".join(bare[index + 1 : index + 2])
        new_lines = len(f"a{gap}b".splitlines()) - 1
        pause = bool(new_lines or _PAUSE.search(before))
        link = word in _LINKS or (word in _LINKS_BEFORE_A_SUBJECT and _SUBJECT.fullmatch(after))
        negated |= negation
        interrupted |= negation and pause  # "I am not, I think, worried"
        trails_off = negation and before.endswith(("..", "…"))  # "I am not... worried"
        # A line that starts in lower case, or after "not", was wrapped rather than ended.
        new_item = new_lines and not negation and not found[index][0][0].islower()

        if new_lines > 1:
            strength = Break.PARAGRAPH
        elif new_item or (_ends_sentence(before) and not trails_off):
            strength = Break.SENTENCE
        elif index - clause_start < _SHORTEST_CLAUSE or negation:
            strength = Break.WORD
        elif link or (pause and not interrupted and (not negated or _SUBJECT.fullmatch(word))):
            strength = Break.CLAUSE
        else:
            strength = Break.WORD
        breaks[index] = strength
        if strength:
            clause_start, negated, interrupted = index, False, False
    # A sentence's last word is no clause: "They do not know yet. I will tell them."
    breaks[:-1][(breaks[:-1] == Break.CLAUSE) & (breaks[1:] >= Break.SENTENCE)] = Break.WORD
    starts, ends = np.array([word.span() for word in found], dtype=np.int64).reshape(-1, 2).T
    return Words(starts, ends, breaks)


def bare_word(word: str) -> str:
    """In plain lower-case letters, without the punctuation around it."""
    return plain_letters(word).lower().replace("’", "'").strip(".,;:!?\"'“”()[]*…—–-")


def _ends_sentence(word: str) -> bool:
    return bool(_SENTENCE_END.search(word)) and not _ABBREVIATION.fullmatch(word)
