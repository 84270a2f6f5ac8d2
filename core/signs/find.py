"""Loading a sign reader."""

from pathlib import Path

from ..registry.kinds import Role
from ..registry.load import load
from .reader import SignReader


def load_reader(model: str | Path | SignReader | None = None) -> SignReader:
    """The shipped reader, or the one in a folder."""
    return model if isinstance(model, SignReader) else load(model, Role.SIGNS)
