"""Choosing which spans are worth a costly model's time.

A small model of this one passage, fitted to the spans scored so far, guesses the scores of the
rest. Each round, the tree search runs on the guesses and the real model checks what it proposes.
The choice depends on the settings alone, never on what an earlier search left in the cache, so
the answer is the same every time.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..progress import Progress
from . import guessing, mcts
from .space import Space
from .span_scores import SpanScores


class Budget(NamedTuple):
    """Costs are in readings: passages' worth of text."""

    whole: float
    """Every span is scored if that costs no more."""
    least: float
    most: float
    """Otherwise the model reads ``SHARE`` of what all spans would cost, within these limits."""
    rounds: int
    rollouts: int
    """For each round's proposal."""
    dependent: float
    """The dependent set's share of a round. Among words, the other's best are easy to find."""


WORDS, CLAUSES = Budget(80, 20, 20, 7, 10, 0.7), Budget(10, 8, 13, 4, 40, 0.5)
SHARE = 0.2
CHECKABLE = 30
"""Readings that someone will wait for, only to learn whether the search found the best."""
FIRST_SHARE = 0.25
TILE = 5
"""With word boundaries, the passage is first read in overlapping spans of this length."""
UNCHECKED = 1000
"""How many times the spread of the rewards a guess loses against a real score."""


def costs(space: Space, starts: Ints, ends: Ints) -> Floats:
    """About how many tokens each span has, as a share of the passage's."""
    first, last = space.spans
    characters_added = 8  # the tokens that open and close every text
    whole = ends[-1] - starts[0] + characters_added
    return np.asarray((ends[last - 1] - starts[first] + characters_added) / whole)


def affordable(space: Space, cost: Floats) -> bool:
    """Whether a search with a costly model should simply score all these spans."""
    return bool(cost.sum() <= _plan(space).whole)


def _plan(space: Space) -> Budget:
    return WORDS if space.cuts.all() else CLAUSES


def screen(
    space: Space,
    scores: SpanScores,
    cost: Floats,
    weights: Sequence[float],
    seed: int,
    progress: Progress | None,
) -> tuple[Bools, list[Floats]]:
    """The spans really scored, and for each entropy weight, rewards in which the rest rank last."""
    first, last = space.spans
    rng = np.random.default_rng(seed)
    asked = np.zeros(len(first), dtype=bool)
    plan = _plan(space)
    budget = np.clip(SHARE * cost.sum(), plan.least, plan.most)

    def ask(order: Ints, allowance: float) -> None:
        order = order[~asked[order]]
        fitting = np.searchsorted(np.cumsum(cost[order]) - cost[order] / 2, allowance)
        asked[order[: max(fitting, 1)]] = True

    if plan is WORDS:
        asked |= _tiles(space)
    else:  # short spans first: they cost least, and say most about single words
        order = np.argsort((last - first) ** 3.0 * rng.exponential(size=len(first)))
        ask(order, FIRST_SHARE * budget)
    each_round = (budget - cost[asked].sum()) / plan.rounds
    for done in range(plan.rounds + 1):
        scores.fill(first[asked], last[asked])
        if progress:
            progress(FIRST_SHARE + (1 - FIRST_SHARE) * done / plan.rounds)
        stress, spread = guessing.guess(space, scores, asked)
        guesses = [stress + weight * spread for weight in weights]
        if done < plan.rounds:
            for rewards, share in zip(guesses, (plan.dependent, 1 - plan.dependent), strict=True):
                ask(_promising(space, rewards, seed), share * each_round)
    return asked, [np.where(asked, guess, guess - UNCHECKED * np.ptp(guess)) for guess in guesses]


def _tiles(space: Space) -> Bools:
    """Spans of one length, which batch well, that cover each word two or three times."""
    first, last = space.spans
    length = int(np.clip(TILE, space.min_length, (last - first).max()))
    on_grid = (first % max(2 * length // 5, 1) == 0) | (last == space.size)
    return np.asarray(on_grid & (last - first == length))


def _promising(space: Space, rewards: Floats, seed: int) -> Ints:
    """Spans, best first, by the reward of an explanation that they could be part of."""
    first, last = space.spans
    state = mcts.search(space, rewards, seed, _plan(space).rollouts)
    proposed = [int(np.flatnonzero((first == start) & (last == end))[0]) for start, end in state]
    all_but_one = [[other for other in proposed if other != dropped] for dropped in proposed]
    companions = [[], *all_but_one, *([proposed] if len(proposed) < space.max_phrases else [])]
    promise = np.max([_reward_beside(space, rewards, kept) for kept in companions], axis=0)
    promise[proposed] = np.inf
    return np.argsort(-promise, kind="stable")


def _reward_beside(space: Space, rewards: Floats, kept: list[int]) -> Floats:
    """For each span, the reward of it and the ``kept`` ones together, or −∞ if they do not fit."""
    first, last = space.spans
    words = last - first + (last - first)[kept].sum()
    fits = (words >= space.fewest - 1) & (words <= space.most)
    for other in kept:
        fits &= (last < first[other]) | (first > last[other])
    return np.where(fits, (rewards + rewards[kept].sum()) / (len(kept) + 1), -np.inf)
