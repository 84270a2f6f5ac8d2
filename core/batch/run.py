"""Feeding workers, and writing their answers in input order."""

import hashlib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from ..cores import ahead
from ..errors import InputError, writing
from ..reports.shared.spreadsheet import BOM, csv_lines
from .inputs import Items
from .jobs import Job
from .origin import Origin
from .output import ResumableFile, ledger_of, resumable
from .workers import Workers

TASKS_AHEAD = 4
"""For each worker. It bounds memory, while one slow task leaves the others busy."""
CHECK_SHARE = 0.02
"""Of the time, spent on seeing that nothing else has touched the input or the output."""


@dataclass(frozen=True)
class Outcome:
    """Counts of rows. ``bad`` includes those of earlier runs."""

    earlier: int
    written: int
    bad: int


def run_batch(
    job: Job,
    origin: Origin,
    out: Path,
    workers: AbstractContextManager[Workers],
    say: Callable[[str], None],
    *,
    overwrite: bool = False,
) -> Outcome:
    """Write what ``out`` still lacks. ``say`` takes each remark for the user."""
    header = (BOM + csv_lines([job.header])).encode() if job.form == "csv" else b""
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with closing(job.items(origin.path, origin.options, out.parent)) as items:
            for remark in items.remarks():
                say(remark)
            named = repr((replace(job, model=""), job.header, origin.identify()))
            identity = hashlib.sha256(named.encode()).hexdigest()
            draft = out
            if job.form == "parquet":
                from . import parquet

                if not overwrite and (done := parquet.finished(out, identity)):
                    return Outcome(done[0], 0, done[1])
                draft = parquet.draft_of(out)
            with workers as pool, resumable(draft, identity, header, overwrite=overwrite) as output:
                earlier = output.end.rows
                if output.set_aside:
                    say(
                        f"{draft} was changed or damaged, and is written again from row "
                        f"{earlier + 1:,}. It is kept as it was in {output.set_aside}."
                    )
                _fill(output, job, items, origin, pool)
                if draft != out:
                    types = parquet.source_types(origin.path, job.kept_names)
                    parquet.convert(out, job.header, types, identity, output.end.bad)
            if draft != out:
                draft.unlink()
                ledger_of(draft).unlink()
    return Outcome(earlier, output.end.rows - earlier, output.end.bad)


def _fill(output: ResumableFile, job: Job, items: Items, origin: Origin, pool: Workers) -> None:
    """Rows that may have come from a changed input are taken back, however the run ends."""
    trusted, next_check = output.end, 0.0
    rows = enumerate(items.after(trusted.rows), trusted.rows + 1)
    tasks = iter(lambda: list(islice(rows, job.rows_per_task)), [])
    futures = (pool.executor.submit(job, task) for task in tasks)
    try:
        with tqdm(total=len(items), initial=trusted.rows, unit="row", mininterval=1) as bar:
            for future in ahead(futures, pool.width * TASKS_AHEAD):
                lines = pool.result(future)
                output.add(lines)
                bar.update(len(lines))
                if (started := time.monotonic()) >= next_check:
                    output.check()
                    if not origin.is_same():
                        break
                    trusted = output.end
                    next_check = started + (time.monotonic() - started) / CHECK_SHARE
    finally:
        if not origin.is_same():
            output.cut(trusted)
            raise origin.changed()
    output.check(every_byte=True)
    if output.end.rows != len(items):
        raise InputError(f"{origin.path} gave {output.end.rows:,} of its {len(items):,} rows.")
