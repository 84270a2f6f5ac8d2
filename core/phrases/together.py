"""Choosing both sets of phrases at once, so that they share no word. Only numbers come here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from . import mcts
from .result import STRESSED

DEPENDENT, INDEPENDENT = range(2)
NAMES_A_SITUATION = 0.35
"""A phrase with at least this tie can join only the first set, and any other only the second."""
BARS = (0.25, -0.1)
"""At a stress of a half, an opening phrase gains above one tie, or below the other."""
RISES = (0.4, 0.3)
"""How much each bar rises from a passage's start to its end. Writers give the cause first."""
NOISE = 0.05
"""The prior's temperature, as a share of the best gain on offer."""

Chosen = frozenset[int]
"""Indices into a ``Choice``'s candidates."""


def tie(context: Floats) -> Floats:
    """How far (phrases, contexts) probabilities are from even: 0 if even, and 1 if certain."""
    even = 1 / context.shape[1]
    return np.asarray(np.maximum(context - even, 0).sum(1) / ((1 - even) or 1))


def appraise(
    stress: Floats, context: Floats, place: Floats, alpha: float
) -> tuple[Ints, Floats, Bools]:
    """For each phrase: its set, its worth for each word, and whether it may join that set.

    ``place`` is the share of the passage's words that come before the phrase.
    """
    ties = tie(context)
    named = ties >= NAMES_A_SITUATION
    side = np.where(named, DEPENDENT, INDEPENDENT)
    bar = np.take(BARS, side) + np.take(RISES, side) * place
    lead = np.where(named, ties - bar, bar - ties)
    return side, stress - STRESSED + alpha * lead, named | (stress >= STRESSED)


@dataclass(frozen=True)
class Choice:
    """Candidate phrases, each of words [first, last) and for one side, and each side's limits.

    The value of an answer is the sum of its phrases' gains. A side that has fewer words than
    ``fewest`` pays more for each missing word than any phrases could gain.
    """

    first: Ints
    last: Ints
    side: Ints
    gain: Floats
    max_phrases: int
    fewest: int
    most: tuple[int, int]

    @cached_property
    def length(self) -> Ints:
        return self.last - self.first

    @cached_property
    def price(self) -> float:
        """Of each word that a side lacks."""
        return 1 + 4 * self.max_phrases * float(np.abs(self.gain).max(initial=0))

    def words(self, chosen: Chosen) -> Ints:
        """How many words each side holds."""
        rows = list(chosen)
        return np.bincount(self.side[rows], self.length[rows], 2).astype(np.int64)

    def value(self, chosen: Chosen) -> float:
        lacking = np.maximum(self.fewest - self.words(chosen), 0).sum()
        return float(self.gain[list(chosen)].sum() - self.price * lacking)


class _Moves:
    """A position is the phrases chosen so far, and a move adds one to either side.

    Only moves that gain are legal, and a position with none is an answer. That loses nothing:
    a phrase that gains nothing now would gain nothing after others were added.
    """

    def __init__(self, choice: Choice, seed: int) -> None:
        self.choice, self._rng = choice, np.random.default_rng(seed)

    def draw(self, chosen: Chosen) -> tuple[Ints, Floats]:
        choice, rows = self.choice, list(chosen)
        words = choice.words(chosen)[choice.side]
        free = np.bincount(choice.side[rows], minlength=2)[choice.side] < choice.max_phrases
        apart = (choice.last[:, None] <= choice.first[rows]) | (
            choice.first[:, None] >= choice.last[rows]
        )
        fits = free & apart.all(1) & (words + choice.length <= np.take(choice.most, choice.side))
        gains = choice.gain + choice.price * np.clip(choice.fewest - words, 0, choice.length)
        legal = np.flatnonzero(fits & (gains > 0))
        heat = NOISE * gains[legal].max(initial=0) * bool(chosen)
        order = legal[np.argsort(gains[legal] + self._rng.gumbel(scale=heat, size=len(legal)))]
        return order, gains[order]

    def after(self, chosen: Chosen, move: int) -> Chosen:
        return chosen | {move}


def search(choice: Choice, seed: int, rollouts: int) -> Chosen:
    """The best answer that the tree search finds. It stops early once it has seen them all."""
    tree = mcts.Tree(_Moves(choice, seed))
    root = tree.node(frozenset())
    for _ in range(rollouts):
        tree.roll_out(root)
    return frozenset(tree.best_line(root))


def spans_of(choice: Choice, chosen: Chosen, side: int) -> Sequence[tuple[int, int]]:
    """One side's phrases, in reading order."""
    rows = (row for row in chosen if choice.side[row] == side)
    return sorted((int(choice.first[row]), int(choice.last[row])) for row in rows)
