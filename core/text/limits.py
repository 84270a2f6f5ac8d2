"""What a post must be for any model to be given it."""

import re

from ..errors import InputError

POST_CHARACTERS = 500_000
"""The longest post that is read. All its token vectors must be in memory at once."""
EXPLAINED_CHARACTERS = 100_000
"""The longest post that is searched for phrases."""


def check_text(text: object) -> str:
    """Refuse what is not text that a tokenizer can take."""
    if not isinstance(text, str):
        raise InputError(f"A post must be text, not {type(text).__name__}.")
    if broken := re.search("[\ud800-\udfff]", text):
        raise InputError(
            f"Character {broken.start() + 1} of the post is broken: half of an emoji, "
            "or a byte in another encoding. Remove it, or save the text as UTF-8."
        )
    return text


def check_length(text: str, limit: int = POST_CHARACTERS) -> None:
    """Refuse a post that is past the limit."""
    if len(text) > limit:
        raise InputError(too_long(limit))


def check_post(text: str, limit: int = POST_CHARACTERS) -> None:
    """Refuse a single post that is broken, too long or empty, before any model is loaded."""
    check_length(check_text(text), limit)
    if not text.strip():
        raise InputError("The post is empty: there is nothing to read.")


def too_long(limit: int) -> str:
    """The message for a post that is past this limit."""
    return f"A post is past the limit of {limit:,} characters. Split it into several posts."
