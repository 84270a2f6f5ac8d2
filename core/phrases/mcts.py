"""Our Monte Carlo tree search: PUCT selection, progressive widening, and best-value backup."""

import math
from dataclasses import dataclass, field

from ..arrays import Floats
from .moves import Moves, Position
from .space import Space, State

ROLLOUTS = 200
EXPLORATION = 4.0
WIDENING = 0.8
"""A node visited n times may have n to this power children."""
BEAM = 48
"""Selection looks at no more children than this, so a late rollout costs what an early one does."""


@dataclass(slots=True)
class _Edge:
    move: int
    gain: float
    child: "_Node"
    visits: int = 0

    @property
    def value(self) -> float:
        return self.gain + self.child.value


@dataclass(slots=True)
class _Node:
    position: Position
    untried: list[int]
    edges: list[_Edge] = field(default_factory=list)
    beam: list[_Edge] = field(default_factory=list)
    waiting: list[_Edge] = field(default_factory=list)
    """Children that were pushed out of the beam. They come back as those in it are finished."""
    visits: int = 0
    value: float = -math.inf
    """The best sum of phrase rewards seen from here on: we want one good answer, not a policy."""
    exhausted: bool = False

    def refresh_beam(self) -> None:
        """Drop the finished children, and keep the best of the others."""
        self.beam = [edge for edge in self.beam if not edge.child.exhausted]
        while self.waiting and len(self.beam) < BEAM:
            if not (edge := self.waiting.pop()).child.exhausted:
                self.beam.append(edge)
        if len(self.beam) > BEAM:
            values = [edge.value for edge in self.beam]
            self.waiting.append(self.beam.pop(values.index(min(values))))


class _Tree:
    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self.nodes: dict[Position, _Node] = {}
        self.leaf = _Node(Position(0, 0, 0), [], value=0.0, exhausted=True)

    def node(self, position: Position) -> _Node:
        if not position.phrases:
            return self.leaf
        if position not in self.nodes:
            self.nodes[position] = _Node(position, self.moves.draw(position))
        return self.nodes[position]

    def roll_out(self, node: _Node) -> None:
        """Select or expand down to a finished explanation, and back its reward up."""
        if node.exhausted:
            return
        node.visits += 1
        node.refresh_beam()
        if node.untried and (not node.beam or len(node.edges) < node.visits**WIDENING):
            move = node.untried.pop()
            child = self.node(self.moves.after(node.position, move))
            edge = _Edge(move, float(self.moves.rewards[move]), child)
            node.edges.append(edge)
            node.beam.append(edge)
        elif node.beam:
            edge = node.beam[_select([(edge.value, edge.visits) for edge in node.beam])]
        else:
            node.value, node.exhausted = max(edge.value for edge in node.edges), True
            return
        edge.visits += 1
        self.roll_out(edge.child)
        node.value = max(node.value, edge.value)
        node.exhausted = not (node.untried or node.waiting) and all(
            edge.child.exhausted for edge in node.beam
        )
        if node.exhausted:  # another path may have improved a shared child
            node.value = max(edge.value for edge in node.edges)

    def best_line(self, node: _Node) -> list[int]:
        moves = []
        while node.edges:
            edge = max(node.edges, key=lambda edge: edge.value)
            moves.append(edge.move)
            node = edge.child
        return moves


def search(space: Space, rewards: Floats, seed: int, rollouts: int) -> State:
    """The best explanation found. ``rewards`` has one entry for each of ``space.spans``.

    The first choice is how many phrases to keep. The search stops early once it has seen all.
    """
    moves = Moves(space, rewards, seed, rollouts)
    tree = _Tree(moves)
    roots = [tree.node(Position(0, 0, count)) for count in space.phrase_counts]
    for _ in range(rollouts):
        unfinished = [root for root in roots if not root.exhausted]
        if not unfinished:
            break
        root = min(unfinished, key=lambda root: root.visits)
        if root.visits:
            means = [(root.value / root.position.phrases, root.visits) for root in unfinished]
            root = unfinished[_select(means)]
        tree.roll_out(root)
    lines = [tree.best_line(root) for root in roots if root.visits]
    best = max(lines, key=lambda line: rewards[line].mean())
    return tuple((int(moves.first[move]), int(moves.last[move])) for move in best)


def _select(options: list[tuple[float, int]]) -> int:
    """PUCT over (value, visits). Values are rescaled to 0..1 among siblings, as in mctx.

    So neither the sign of the reward nor the size of α changes how much the search explores.
    """
    low, high = min(options)[0], max(options)[0]
    spread = high - low or 1.0
    urge = EXPLORATION * math.sqrt(sum(visits for _, visits in options)) / len(options)
    scores = [(value - low) / spread + urge / (1 + visits) for value, visits in options]
    return scores.index(max(scores))
