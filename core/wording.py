"""Dates and counts, as every sentence for a reader spells them."""

from datetime import date


def date_text(when: date | None) -> str:
    return f"{when.day} {when:%b %Y}" if when else "undated"


def count_text(posts: int) -> str:
    return f"{posts:,} {'post' if posts == 1 else 'posts'}"
