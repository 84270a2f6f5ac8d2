"""The search of Swanson, Hsu and Suzgun, as their program runs it.

One thing differs: the answer must also reach the smallest share, which theirs can miss by a word.
"""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from ..progress import Progress
from .space import Space, State

ROLLOUTS = 20
MOST_CHILDREN = 10
EXPLORATION = 10

Rewards = Callable[[Ints, Ints], Floats]


@dataclass(slots=True)
class _PaperNode:
    state: State
    words: int
    reward: float
    children: list["_PaperNode"] | None = None
    visits: int = 0
    total: float = 0.0


def search(
    space: Space,
    rewards: Rewards,
    seed: int,
    rollouts: int,
    progress: Progress | None = None,
) -> State | None:
    """The best legal state seen, or ``None`` if the rollouts met none."""
    rng = random.Random(seed)
    nodes: dict[State, _PaperNode] = {}
    cuts = np.flatnonzero(space.cuts).tolist()

    def visit(states: Sequence[State]) -> list[_PaperNode]:
        if new := [state for state in states if state not in nodes]:
            first, last = np.array([span for state in new for span in state]).T
            values = iter(rewards(first, last).tolist())
            for state in new:
                reward = sum(next(values) for _ in state) / len(state)
                nodes[state] = _PaperNode(state, sum(end - start for start, end in state), reward)
        return [nodes[state] for state in states]

    (root,) = visit([((0, space.size),)])
    for done in range(rollouts):
        path = [root]
        while (node := path[-1]).words / space.size > space.min_share:
            if node.children is None:
                moves = legal_moves(node.state, cuts, space)
                node.children = visit(rng.sample(moves, min(len(moves), MOST_CHILDREN)))
            if not node.children:
                break
            path.append(_select(node.children))
        for step in path:
            step.visits += 1
            step.total += path[-1].reward
        if progress:
            progress((done + 1) / rollouts)
    legal = [node for node in nodes.values() if space.allows(node.state)]
    return max(legal, key=lambda node: (node.reward, -node.words)).state if legal else None


def legal_moves(state: State, cuts: list[int], space: Space) -> list[State]:
    """Drop a word (or a clause) from either end of a phrase, or from its middle."""
    moves: list[State] = []
    for index, (first, last) in enumerate(state):
        before, after = state[:index], state[index + 1 :]
        inside = cuts[cuts.index(first) : cuts.index(last) + 1]
        if last - inside[1] >= space.min_length:
            moves.append((*before, (inside[1], last), *after))
        if inside[-2] - first >= space.min_length:
            moves.append((*before, (first, inside[-2]), *after))
        if len(state) < space.max_phrases:
            moves += [
                (*before, (first, stop), (resume, last), *after)
                for stop, resume in pairwise(inside)
                if stop - first >= space.min_length <= last - resume
            ]
    return moves


def _select(children: list[_PaperNode]) -> _PaperNode:
    """Q + c·P·√(visits of all siblings)/(1 + visits), with P the child's own reward."""
    urge = EXPLORATION * math.sqrt(sum(child.visits for child in children))
    return max(
        children,
        key=lambda child: (
            child.total / (child.visits or 1) + urge * child.reward / (1 + child.visits)
        ),
    )
