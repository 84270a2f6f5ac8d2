"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Called with the share of the work that is done."""


def part_of(progress: Progress | None, done: float, total: float, size: float = 1) -> Progress:
    """For one part of some work. The part has this ``size``, and ``done`` came before it."""
    return lambda share: progress and progress((done + share * size) / total)
