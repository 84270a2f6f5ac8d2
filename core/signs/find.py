"""Finding the signs in a post."""

from pathlib import Path

from ..errors import InputError
from ..registry.kinds import Role
from ..registry.load import load
from ..text.language import check_text
from .reader import SignReader
from .result import Signs

MOST_CHARACTERS = 500_000
"""In one post, whose token vectors must all be in memory at once."""
TOO_LONG = f"The post is past the limit of {MOST_CHARACTERS:,} characters. Read it in parts."


def find_signs(text: str, model: str | Path | SignReader | None = None) -> Signs:
    """The sentences that state a sign, each with its concept and status, in text order.

    ``model`` is a folder written by ``phraselens train signs``. Look at ``readable`` before
    making anything of an empty result.
    """
    check_post(text)
    return next(load_reader(model).read([text]))


def check_post(text: str) -> None:
    """Refuse a post that cannot be read, before any model is loaded."""
    if len(check_text(text)) > MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    if not text.strip():
        raise InputError("The post is empty: there is nothing to read.")


def load_reader(model: str | Path | SignReader | None = None) -> SignReader:
    """The shipped reader, or the one in a folder."""
    return model if isinstance(model, SignReader) else load(model, Role.SIGNS)
