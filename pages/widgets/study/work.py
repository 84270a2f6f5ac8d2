"""One visitor's table, and what has been computed for it. An interrupted run goes on."""

import time
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from core.histories.preview import Preview
from core.study.analyse import beside
from core.study.findings import Finder, Finding
from core.study.group_comparison import GroupComparison
from core.study.groups import compare
from core.study.sheet import TableFile, their_columns
from core.study.table import PostTable

REDRAW_SECONDS = 0.2


@dataclass
class Job:
    """A table, read with one choice of columns, and one model."""

    file: TableFile
    table: PostTable
    text: str
    finder: Finder
    by: str | None = None
    running: bool = False
    findings: list[Finding] = field(default_factory=list)
    _frame: pd.DataFrame | None = None
    _comparisons: dict[str, GroupComparison] = field(default_factory=dict)

    @property
    def frame(self) -> pd.DataFrame:
        if self._frame is None:
            self._frame = beside(their_columns(self.table), self.findings, self.finder)
        return self._frame

    def comparison(self, by: str) -> GroupComparison:
        if by not in self._comparisons:
            self._comparisons[by] = compare(self.table, by, self.findings, self.finder.model)
        return self._comparisons[by]


@dataclass
class Study:
    """Streamlit empties the upload box on a visit to another page, which must lose nothing."""

    file: TableFile | None = None
    uploads: int = 0
    """Counts the files opened, so that each gets new pickers."""
    top: Preview | None = None
    reading: tuple[object, PostTable] | None = None
    job: tuple[object, Job] | None = None

    def open(self, file: TableFile | None) -> None:
        self.file, self.uploads = file, self.uploads + 1
        self.top = self.reading = self.job = None


def finish(job: Job) -> bool:
    """Work through the rows that are left, once asked. Gives whether all are done."""
    total, place = len(job.table.rows), st.empty()
    if len(job.findings) == total:
        return True
    if not job.running:
        left = f"the other {total - len(job.findings):,}" if job.findings else f"{total:,}"
        job.running = place.button(f"Analyse {left} rows", type="primary")
    if not job.running:
        return False
    with place.container():
        bar = st.progress(len(job.findings) / total, "Starting…")
        st.button("Pause", on_click=setattr, args=(job, "running", False))
    started = drawn = time.monotonic()
    for count, found in enumerate(job.finder.over(job.table.rows[len(job.findings) :]), 1):
        job.findings.append(found)
        if (now := time.monotonic()) - drawn > REDRAW_SECONDS:
            drawn, done = now, len(job.findings)
            minutes = (now - started) / count * (total - done) / 60
            left = f"about {minutes:.0f} minutes" if minutes > 1.5 else "a minute or less"
            bar.progress(done / total, f"Row {done:,} of {total:,}, {left} to go")
    place.empty()
    return True
