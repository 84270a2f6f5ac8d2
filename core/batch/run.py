"""Feeding workers, and writing their answers in input order."""

import hashlib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import SpooledTemporaryFile

from tqdm import tqdm

from ..cores import ahead
from ..errors import InputError, writing
from ..reports.shared.spreadsheet import BOM, csv_lines
from .inputs import Items
from .jobs import Job
from .origin import Origin
from .output import Offset, ResumableFile, ledger_of, resumable
from .workers import Workers

TASKS_AHEAD = 4
"""For each worker. It bounds memory, while one slow task leaves the others busy."""
CHECK_SHARE = 0.02
"""Of the time, spent on seeing that nothing else has touched the input or the output."""
BYTES_IN_MEMORY = 16_000_000
"""A larger cohort waits in a nameless file beside the output."""


def run_batch(
    job: Job,
    origin: Origin,
    out: Path,
    workers: AbstractContextManager[Workers],
    say: Callable[[str], None],
    *,
    overwrite: bool = False,
) -> None:
    """Write what ``out`` still lacks. ``say`` takes each remark for the user, and the outcome."""
    header = (BOM + csv_lines([job.header])).encode() if job.form == "csv" else b""
    with writing(out), SpooledTemporaryFile(BYTES_IN_MEMORY, dir=str(out.parent)) as scratch:
        out.parent.mkdir(parents=True, exist_ok=True)
        items = job.items(origin.path, origin.options, scratch)
        for remark in items.remarks():
            say(remark)
        named = repr((replace(job, model=""), job.header, origin.identify()))
        identity, draft = hashlib.sha256(named.encode()).hexdigest(), out
        if job.form == "parquet":
            from . import parquet

            if not overwrite and (done := parquet.finished(out, identity)):
                return say(_outcome(out, done.rows, done))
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
    return say(_outcome(out, earlier, output.end))


def _outcome(out: Path, earlier: int, end: Offset) -> str:
    after = f", after {earlier:,} from an earlier run" if earlier else ""
    bad = f" Rows with an error in place of a result: {end.bad:,}." if end.bad else ""
    return f"Wrote {end.rows - earlier:,} rows to {out}{after}.{bad}"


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
