"""Finding a ranker by name or folder."""

from pathlib import Path

from ..registry.kinds import Role
from ..registry.load import load
from .ranker import Ranker


def load_ranker(model: str | Path | Ranker | None = None) -> Ranker:
    """A ranker by name (``eating-disorder``, the default, or ``suicide-risk``) or folder."""
    return model if isinstance(model, Ranker) else load(model, Role.RANKER)
