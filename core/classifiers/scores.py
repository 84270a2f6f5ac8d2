"""What a classifier answers. The searches know this, and no more of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..arrays import Floats, Ints


@dataclass(frozen=True)
class Scores:
    """Probabilities for n texts: ``stress`` is (n,), and ``context`` (n, contexts)."""

    stress: Floats
    context: Floats

    def to_dict(self) -> dict[str, Any]:
        """Plain lists, ready for JSON."""
        return {"stress": self.stress.tolist(), "context": self.context.tolist()}


SpanScorer = Callable[[Ints, Ints], Scores]
"""Scores for the runs of words [first, last), each read on its own."""
