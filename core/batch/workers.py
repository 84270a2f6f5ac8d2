"""Running a batch in processes on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from ..errors import InputError
from .output import RESUME, Line

# A worker for each core beats threads within a worker. Libraries read these as they load.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Workers:
    """An executor, how many tasks it runs at once, and how to wait for one."""

    executor: Executor
    width: int
    result: Callable[[Future[list[Line]]], list[Line]] = Future.result


@contextmanager
def local(count: int) -> Iterator[Workers]:
    """So many processes."""
    os.environ.update(ONE_THREAD)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Workers(pool, count)
    except BrokenExecutor:
        raise InputError(f"A worker was stopped, perhaps for lack of memory. {RESUME}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, however that ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
