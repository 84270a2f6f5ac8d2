"""The processor's cores, and keeping them busy."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def portions(
    items: Iterable[T], size_of: Callable[[T], int], enough: int, *, at_first: int | None = None
) -> Iterator[list[T]]:
    """The items in order, in lists that each end as soon as their sizes add up to ``enough``.

    With ``at_first``, the first list ends at that size, and each later one at twice the last's.
    """
    portion, size, goal = [], 0, at_first or enough
    for item in items:
        portion.append(item)
        size += size_of(item)
        if size >= goal:
            yield portion
            portion, size, goal = [], 0, min(2 * goal, enough)
    if portion:
        yield portion


def ahead(tasks: Iterable[T], count: int) -> Iterator[T]:
    """The tasks in order, with this many more already taken, and so started. It bounds memory."""
    waiting: deque[T] = deque()
    for task in tasks:
        waiting.append(task)
        if len(waiting) > count:
            yield waiting.popleft()
    yield from waiting
