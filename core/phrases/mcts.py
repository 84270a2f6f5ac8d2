"""Our Monte Carlo tree search: PUCT selection, progressive widening, and best-value backup."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from ..arrays import Floats, Ints
from .moves import Moves, Position
from .space import Space, State

ROLLOUTS = 200
EXPLORATION = 4.0
WIDENING = 0.8
"""A node visited n times may have n to this power children."""
BEAM = 48
"""Selection looks at no more children than this, so a late rollout costs what an early one does."""


Where = TypeVar("Where", bound=Hashable)


class Game(Protocol[Where]):
    """What the tree searches: positions, and numbered moves whose gains add up."""

    def draw(self, position: Where, /) -> tuple[Ints, Floats]:
        """The legal moves and their gains, the one to try first at the end. An answer has none."""

    def after(self, position: Where, move: int, /) -> Where:
        """Where a move leads."""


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
    position: Any
    moves: Ints
    gains: Floats
    untried: int
    """How many of the moves, counted from the start, have no edge yet."""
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


class Tree(Generic[Where]):
    """Paths that reach the same position share a node."""

    def __init__(self, game: Game[Where]) -> None:
        self.game = game
        self.nodes: dict[Where, _Node] = {}

    def node(self, position: Where) -> _Node:
        if (node := self.nodes.get(position)) is None:
            moves, gains = self.game.draw(position)
            node = self.nodes[position] = _Node(position, moves, gains, len(moves))
            if not node.untried:
                node.value, node.exhausted = 0.0, True
        return node

    def roll_out(self, node: _Node) -> None:
        """Select or expand down to a finished explanation, and back its reward up."""
        if node.exhausted:
            return
        node.visits += 1
        node.refresh_beam()
        if node.untried and (not node.beam or len(node.edges) < node.visits**WIDENING):
            node.untried -= 1
            move, gain = node.moves.item(node.untried), node.gains.item(node.untried)
            edge = _Edge(move, gain, self.node(self.game.after(node.position, move)))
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
    tree = Tree(moves)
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
