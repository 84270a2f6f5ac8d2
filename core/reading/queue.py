"""Reading posts on a thread, so that a page can show what has been found so far."""

import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from .pipeline import Pipeline
from .record import Records


@dataclass(eq=False)
class Task:
    """Texts to read, in order. Their records can be looked at while they fill."""

    pipeline: Pipeline
    texts: Sequence[str] = field(repr=False)
    records: Records = field(repr=False)
    share: float = 0.0
    done: bool = False
    error: Exception | None = None


@dataclass(eq=False)
class Queue:
    """Works on its first unfinished task.

    Its thread ends when no task is left, when the work is no longer wanted, or when the queue is
    closed or dropped.
    """

    tasks: Sequence[Task] = ()
    wanted: Callable[[], bool] = lambda: True
    """Asked after every step."""
    closed: bool = False
    working: bool = False
    _changed: threading.Condition = field(default_factory=threading.Condition)

    def work_on(self, tasks: Sequence[Task]) -> None:
        """Take these tasks in this order, in place of any others. One put back loses nothing."""
        with self._changed:
            self.tasks = tasks
            if self._next_task() and not self.working:
                self.working = True
                threading.Thread(target=_work, args=(weakref.ref(self),), daemon=True).start()

    def wait(self, until: Callable[[], object], seconds: float) -> bool:
        """Whether the wait is over: the condition holds, or nothing is being read any more."""
        with self._changed:
            return bool(self._changed.wait_for(lambda: until() or not self.working, seconds))

    def turn(self, *, between_tasks: bool) -> Task | None:
        """For the thread: wake those who wait, and say what to work on."""
        with self._changed:
            self._changed.notify_all()
            task = self._next_task()
            self.working = bool(task) or not between_tasks
            return task

    def _next_task(self) -> Task | None:
        wanted = not self.closed and self.wanted()
        return next((task for task in self.tasks if not task.done), None) if wanted else None


def _work(held: Callable[[], Queue | None]) -> None:
    def turn(*, between_tasks: bool) -> Task | None:
        return queue.turn(between_tasks=between_tasks) if (queue := held()) else None

    while task := turn(between_tasks=True):
        steps, start = task.pipeline.fill(task.records, task.texts), task.share
        try:
            with closing(steps):
                for share in steps:
                    task.share = start + (1 - start) * share
                    if turn(between_tasks=False) is not task:
                        break
                else:
                    task.share, task.done = 1.0, True
        except Exception as error:  # whoever waits for the task raises it
            task.error, task.done = error, True
