"""The moves of our tree search, and the prior that orders them.

As in the paper, the root is the whole text and a move leaves words out. Here one move does the
work of many: it drops the words before a phrase and splits the text after it, which settles that
phrase. The last move trims both ends of what remains. So the tree is as deep as the phrase count.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .space import Space

NOISE = 0.03
"""The prior's temperature, as a share of the spread of the spans' rewards."""


class Position(NamedTuple):
    """All that the rest of an explanation depends on. Paths to one position share a node."""

    start: int
    """The first word that is still open."""
    words: int
    """Words in the settled phrases."""
    phrases: int
    """Phrases still to settle."""


FINISHED = Position(0, 0, 0)


class Moves:
    """A move is an index into ``space.spans``: the phrase that it settles."""

    def __init__(self, space: Space, rewards: Floats, seed: int, most_tries: int) -> None:
        self.space, self.rewards, self._most_tries = space, rewards, most_tries
        self._rng = np.random.default_rng(seed)
        self.first, self.last = space.spans
        self._length = self.last - self.first
        self._from = np.searchsorted(self.first, np.arange(space.size + 2))
        self._temperature = NOISE * float(rewards.max() - np.quantile(rewards, 0.8))
        # [p, length]: the best span that starts at p or later and is at least that long.
        table = np.full((space.size + 2, space.most + 1), rewards.min())
        table[self.first, self._length] = rewards
        self._best_ahead = np.maximum.accumulate(
            np.maximum.accumulate(table[::-1, ::-1], axis=0), axis=1
        )[::-1, ::-1].copy()

    def after(self, position: Position, move: int) -> Position:
        """Where a move leads."""
        if position.phrases == 1:
            return FINISHED
        words = position.words + int(self._length[move])
        return Position(int(self.last[move]) + 1, words, position.phrases - 1)

    def draw(self, position: Position) -> tuple[Ints, Floats]:
        """The ``ordered`` moves, and their phrases' rewards."""
        moves = self.ordered(position) if position.phrases else np.zeros(0, np.int64)
        return moves, self.rewards[moves]

    def ordered(self, position: Position) -> Ints:
        """The legal moves in the order in which to try them, the first at the end.

        The order is a draw without replacement from the prior (the Gumbel trick). A move's prior
        is its own phrase's reward, plus a hope for each later phrase: the best span further on
        that is long enough to do its share.
        """
        space, later = self.space, position.phrases - 1
        offset = self._from[position.start]
        totals, resume = position.words + self._length[offset:], self.last[offset:] + 1
        if not later:  # the explanation's reward is known, so only the best move can matter
            fits = (totals >= space.fewest) & (totals <= space.most)
            return np.array([offset + np.where(fits, self.rewards[offset:], -np.inf).argmax()])
        lacking = np.maximum(space.fewest - totals, 0)
        legal = np.flatnonzero(totals + space.least_total[later, resume, lacking] <= space.most)
        hope = later * self._best_ahead[resume[legal], -(-lacking[legal] // later)]
        prior = self.rewards[offset + legal] + hope
        if len(legal) > self._most_tries:  # the rest would never get a turn
            likeliest = np.sort(np.argpartition(-prior, self._most_tries)[: self._most_tries])
            legal, prior = legal[likeliest], prior[likeliest]
        order = np.argsort(prior + self._rng.gumbel(scale=self._temperature, size=len(legal)))
        return np.asarray(offset + legal[order])
