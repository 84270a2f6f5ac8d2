"""The processor's cores, and keeping them busy."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ahead(tasks: Iterable[T], count: int) -> Iterator[T]:
    """The tasks in order, with this many more already taken, and so started. It bounds memory."""
    waiting: deque[T] = deque()
    for task in tasks:
        waiting.append(task)
        if len(waiting) > count:
            yield waiting.popleft()
    yield from waiting
