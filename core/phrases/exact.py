"""The best phrases, provably. The tree search is checked against these."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .space import Space, Span, State
from .together import Choice, Chosen

TIE = 1e-12


def solve(space: Space, rewards: Floats) -> State:
    """One set's optimum, by dynamic programming. Ties go to the fewest words.

    ``rewards`` has one entry for each of ``space.spans``. The reward is
    a mean over phrases, so for each number of phrases the best sum wins.
    """
    size, most = space.size, space.most
    first, last = space.spans
    table = np.full((size + 1, most + 1), -np.inf)  # [first, length]
    table[first, last - first] = rewards
    lengths = np.unique(last - first)

    # best[r, p, w]: the highest sum of r phrases that start at p or later and hold w words.
    best = np.full((space.max_phrases + 1, size + 2, most + 1), -np.inf)
    best[0, :, 0] = 0
    for count in range(1, space.max_phrases + 1):
        for length in lengths:
            rest = best[count - 1, length + 1 :, : most + 1 - length]
            here = best[count, : len(rest), length:]
            np.maximum(here, table[: len(rest), length, None] + rest, out=here)
        best[count] = np.maximum.accumulate(best[count, ::-1])[::-1]

    means = best[1:, 0, space.fewest :].T / np.arange(1, space.max_phrases + 1)
    extra_words, extra_phrases = np.argwhere(means >= means.max() - TIE)[0]
    words, place = space.fewest + int(extra_words), 0
    state: list[Span] = []
    for left in range(int(extra_phrases), -1, -1):
        fits = np.flatnonzero((first >= place) & (last - first <= words))
        sums = rewards[fits] + best[left, last[fits] + 1, words - (last - first)[fits]]
        chosen = fits[sums.argmax()]
        state.append((int(first[chosen]), int(last[chosen])))
        words, place = words - int(last[chosen] - first[chosen]), int(last[chosen]) + 1
    return tuple(state)


def solve_together(choice: Choice) -> Chosen:
    """Both sets' optimum, as an integer program.

    Each candidate has a variable that is 0 or 1, and each side one for the words that it lacks.
    """
    from scipy.optimize import Bounds, LinearConstraint, milp  # slow to import

    count = len(choice.first)
    starts = np.unique(choice.first)[:, None]  # phrases that overlap share the later one's start
    covers = (choice.first <= starts) & (starts < choice.last)
    on_side = choice.side == np.arange(2)[:, None]

    def at_most(rows: Floats | Bools | Ints, limit: object) -> LinearConstraint:
        return LinearConstraint(np.pad(rows, ((0, 0), (0, 2))), ub=limit)

    answer = milp(
        np.append(-choice.gain, [choice.price] * 2),
        integrality=1,  # with a continuous variable, or with presolve, HiGHS can print to stdout
        bounds=Bounds(0, [1] * count + [choice.fewest] * 2),
        constraints=[
            at_most(covers, 1),
            at_most(on_side, choice.max_phrases),
            at_most(on_side * choice.length, choice.most),
            LinearConstraint(np.hstack([on_side * choice.length, np.eye(2)]), lb=choice.fewest),
        ],
        options={"mip_rel_gap": 0, "presolve": False},
    )
    return frozenset(np.flatnonzero(answer.x[:count] > 0.5).tolist())
