"""Feeding workers, and writing their answers in input order."""

import hashlib
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import writing
from ..reports.shared.spreadsheet import BOM, csv_lines
from .inputs import People, Posts
from .jobs import Job
from .output import resumable

TASKS_AHEAD = 4
"""For each worker. It bounds memory, while one slow task leaves the others busy."""


@dataclass(frozen=True)
class Outcome:
    """Counts of rows."""

    earlier: int
    written: int
    bad: int


def run_batch(
    job: Job,
    items: Posts | People,
    source: str,
    out: Path,
    workers: AbstractContextManager[tuple[Executor, int]],
    *,
    overwrite: bool = False,
) -> Outcome:
    """Write what ``out`` still lacks. ``source`` identifies the input and how it is read."""
    identity = hashlib.sha256(repr((replace(job, model=""), source)).encode()).hexdigest()
    header = (BOM + csv_lines([job.columns])).encode() if job.csv else b""
    bad = 0
    with (
        writing(out),
        workers as (executor, width),
        resumable(out, identity, header, overwrite=overwrite) as (stream, done),
        tqdm(total=len(items), initial=done, unit="row", mininterval=1) as bar,
    ):
        rows = enumerate(items.after(done), done + 1)
        for size, future in _in_order(executor, job, rows, width * TASKS_AHEAD):
            lines, failed = future.result()
            stream.write(lines)
            stream.flush()
            bad += failed
            bar.update(size)
    return Outcome(done, len(items) - done, bad)


def _in_order(
    executor: Executor, job: Job, rows: Iterator[tuple[int, Any]], ahead: int
) -> Iterator[tuple[int, Future[tuple[bytes, int]]]]:
    waiting: deque[tuple[int, Future[tuple[bytes, int]]]] = deque()
    while task := list(islice(rows, job.rows_per_task)):
        waiting.append((len(task), executor.submit(job, task)))
        if len(waiting) >= ahead:
            yield waiting.popleft()
    yield from waiting
