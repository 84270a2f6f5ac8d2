"""Reading people's posts on a thread, so that a page can show what has been found so far."""

import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from ..histories.history import History
from .findings import Findings
from .read import read_into
from .readers import Readers


@dataclass(eq=False)
class Job:
    """One history. Its findings can be looked at while they fill."""

    history: History
    findings: Findings
    all_stress: bool = False
    share: float = 0.0
    done: bool = False
    error: Exception | None = None

    @property
    def size(self) -> int:
        return sum(len(post.text) for post in self.history.posts)


@dataclass(eq=False)
class Queue:
    """Works on its first unfinished job. Its thread ends when none is left, or nobody holds it."""

    readers: Readers
    jobs: Sequence[Job] = ()
    _working: bool = False
    _changed: threading.Condition = field(default_factory=threading.Condition)

    def work_on(self, jobs: Sequence[Job]) -> None:
        """In this order, in place of any others. One that is put back loses nothing."""
        with self._changed:
            self.jobs = jobs
            if self.next_job() and not self._working:
                self._working = True
                threading.Thread(target=_work, args=(weakref.ref(self),), daemon=True).start()

    def next_job(self) -> Job | None:
        return next((job for job in self.jobs if not job.done), None)

    def wait(self, until: Callable[[], object], seconds: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(until, seconds)

    def turn(self, *, between_jobs: bool) -> Job | None:
        """For the thread: wake those who wait, and say what to work on."""
        with self._changed:
            self._changed.notify_all()
            job = self.next_job()
            self._working = bool(job) or not between_jobs
            return job


def _work(held: Callable[[], Queue | None]) -> None:
    def turn(*, between_jobs: bool) -> tuple[Job, Readers] | None:
        queue = held()
        job = queue and queue.turn(between_jobs=between_jobs)
        return (job, queue.readers) if queue and job else None

    while now := turn(between_jobs=True):
        job, readers = now
        steps, start = read_into(job.findings, job.history, readers, job.all_stress), job.share
        try:
            with closing(steps):
                for share in steps:
                    job.share = start + (1 - start) * share
                    if turn(between_jobs=False) != now:
                        break
                else:
                    job.share, job.done = 1.0, True
        except Exception as error:  # whoever waits for the job raises it
            job.error, job.done = error, True
