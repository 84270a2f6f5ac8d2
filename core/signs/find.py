"""Finding the signs in a post."""

from pathlib import Path

from ..registry.kinds import Role
from ..registry.load import load
from ..text.limits import check_post
from .reader import SignReader
from .result import Signs


def find_signs(text: str, model: str | Path | SignReader | None = None) -> Signs:
    """The sentences that state a sign, each with its concept and status, in text order.

    ``model`` is a folder written by ``phraselens train signs``. Look at ``readable`` before
    making anything of an empty result.
    """
    check_post(text)
    return next(load_reader(model).read([text]))


def load_reader(model: str | Path | SignReader | None = None) -> SignReader:
    """The shipped reader, or the one in a folder."""
    return model if isinstance(model, SignReader) else load(model, Role.SIGNS)
