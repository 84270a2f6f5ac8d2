"""The explanations that the constraints allow in one passage. The searches see nothing else."""

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_

import numpy as np

from ..arrays import Bools, Ints
from ..text.words import Break, Words
from .constraints import Constraints

Span = tuple[int, int]
"""Words [first, last)."""
State = tuple[Span, ...]
"""An explanation: spans in order, with at least one word left out between them."""


def word_limits(size: int, constraints: Constraints) -> tuple[int, int]:
    """The fewest and the most words that the shares allow in a passage of this size."""
    shares = np.arange(size + 1) / size
    return int((shares < constraints.min_share).sum()), int(
        (shares <= constraints.max_share).sum()
    ) - 1


class Space:
    """The constraints, in words of this passage."""

    def __init__(self, words: Words, constraints: Constraints, barred: Bools | None = None) -> None:
        self.size = size = len(words)
        self.min_length = min(constraints.min_length, size + 1)
        self.max_length = min(constraints.max_length or size, size)
        self.max_phrases = max(1, min(constraints.max_phrases, size // self.min_length))
        weakest = Break.CLAUSE if constraints.boundaries == "clauses" else Break.WORD
        self.cuts: Bools = words.breaks >= weakest
        """Whether a phrase may start or stop before each word."""
        self.starts: Bools = self.cuts if barred is None else self.cuts & ~barred
        """The same, without the ``barred`` places, at which one may only stop."""
        self.min_share = constraints.min_share
        fewest, self.most = word_limits(size, constraints)
        self.fewest = max(1, fewest)

    def allows(self, state: Sequence[Span]) -> bool:
        """Whether spans that are each legal make a legal explanation in number and size."""
        total = sum(last - first for first, last in state)
        if any(last - first > self.max_length or not self.starts[first] for first, last in state):
            return False
        return len(state) <= self.max_phrases and self.fewest <= total <= self.most

    @cached_property
    def spans(self) -> tuple[Ints, Ints]:
        """First and last of every span that could be a phrase, ordered by first."""
        places = np.arange(self.size + 1)
        lengths = places - places[:, None]
        legal = (lengths >= self.min_length) & (lengths <= min(self.most, self.max_length))
        first, last = np.nonzero(legal & self.cuts & self.starts[:, None])
        return first, last

    @cached_property
    def phrase_counts(self) -> list[int]:
        """The numbers of phrases that a legal explanation can have. Empty if there is none."""
        if self.fewest > self.most:
            return []
        counts = range(1, self.max_phrases + 1)
        return [count for count in counts if self.least_total[count, 0, self.fewest] <= self.most]

    @cached_property
    def least_total(self) -> Ints:
        """[r, p, w]: the fewest words, of at least w, in r phrases that start at p or later.

        Above ``most`` where there is no such choice. It keeps a search out of dead ends.
        """
        size, width = self.size, self.most + 1
        # Bit w of totals[r][p] says that r phrases from p on can hold exactly w words.
        totals = [[1] * (size + 2)]
        for _ in range(self.max_phrases):
            row, endings = [0] * (size + 2), 0
            ending = [totals[-1][p + 1] << p if cut else 0 for p, cut in enumerate(self.cuts)]
            for first in range(size - self.min_length, -1, -1):
                soonest = first + self.min_length
                if first + self.max_length >= size:
                    endings |= ending[soonest]
                else:
                    endings = reduce(or_, ending[soonest : first + self.max_length + 1], 0)
                row[first] = row[first + 1] | (endings >> first if self.starts[first] else 0)
            totals.append(row)
        packed = b"".join(bits.to_bytes(size // 8 + 1, "little") for row in totals for bits in row)
        rows = np.frombuffer(packed, np.uint8).reshape(len(totals), size + 2, -1)
        possible = np.unpackbits(rows, axis=2, count=width, bitorder="little")
        least = np.where(possible, np.arange(width), size + 1)
        return np.minimum.accumulate(least[..., ::-1], axis=2)[..., ::-1].copy()
