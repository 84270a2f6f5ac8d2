"""One visitor's table, and every analysis of it. An interrupted one goes on where it stopped."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from core.batch.analyser import Analyser, RowResult
from core.classifiers.classifier import Classifier
from core.histories.preview import Preview
from core.histories.sources import HeldFile
from core.study.analyse import beside
from core.study.files import as_csv
from core.study.groups import compare
from core.study.results import GroupComparison
from core.study.table import PostTable
from pages.widgets.shared.messages import plain
from pages.widgets.shared.session import fresh_key, held

STEP = 6_000
"""The work between two redraws of the bar, as ``Analyser.cost`` counts it."""


@dataclass
class Analysis:
    """One column of posts under one choice of model, situations and phrases."""

    table: PostTable
    text: str
    analyser: Analyser
    choices: str
    """The choices in words, for when the sidebar no longer shows them."""
    running: bool = False
    results: dict[int, RowResult] = field(default_factory=dict)
    """By row, from 0. An interrupted run may finish its step after the next has begun."""
    _frame: pd.DataFrame | None = None
    _comparisons: dict[str, GroupComparison] = field(default_factory=dict)

    @property
    def model(self) -> Classifier:
        assert self.analyser.model
        return self.analyser.model

    @property
    def finished(self) -> bool:
        return len(self.results) == len(self.table.rows)

    @property
    def frame(self) -> pd.DataFrame:
        """The user's columns and the results."""
        if self._frame is None:
            self._frame = beside(self.table.to_frame(), self._in_order(), self.analyser)
        return self._frame

    def as_csv(self, *, masked: bool) -> str:
        if not masked:
            return as_csv(self.frame)
        table = self.table.masked()
        results = map(RowResult.masked, self._in_order(), map(str, table.rows))
        return as_csv(beside(table.to_frame(), results, self.analyser))

    def comparison(self, by: str) -> GroupComparison:
        known = self._comparisons  # not the dict of a later choice of people
        if by not in known:
            known[by] = compare(self.table, by, self._in_order(), self.analyser)
        return known[by]

    def go_on(self) -> Iterator[int]:
        """Analyse the rows that have no result, and yield how many are done after each step."""
        waiting = ((at, row) for at, row in enumerate(self.table.rows) if at not in self.results)
        for step in self.analyser.steps(waiting, STEP):
            self.results.update(zip(step, self.analyser(list(step.values())), strict=True))
            yield len(self.results)

    def use(self, table: PostTable) -> None:
        """Take the same rows, read with another column of people."""
        if table is not self.table:
            self.table, self._comparisons = table, {}

    def _in_order(self) -> list[RowResult]:
        return [self.results[row] for row in range(len(self.table.rows))]


@dataclass
class Study:
    """The open table, and its analyses."""

    file: HeldFile | None = None
    offered: list[HeldFile | None] = field(default_factory=list)
    """A new file, or ``None`` to close it, while the user is asked whether ``file`` may go."""
    top: Preview | None = None
    tables: dict[tuple[str, str | None], PostTable] = field(default_factory=dict)
    """By the columns of posts and of people: the latest reading, and the same with no people."""
    analyses: list[Analysis] = field(default_factory=list)
    """The one that was chosen last comes last."""

    @property
    def has_work(self) -> bool:
        return any(analysis.results or analysis.running for analysis in self.analyses)

    def offer(self, file: HeldFile | None) -> None:
        """Open the file, unless the user must first agree to lose an analysis."""
        self.offered = [file] * (file != self.file)
        if self.offered and not self.has_work:
            self.open(file)

    def open(self, file: HeldFile | None) -> None:
        self.file, self.offered = file, []
        self.top, self.tables, self.analyses = None, {}, []

    def key(self, name: str) -> str:
        """A control's key, so that each file has controls of its own."""
        return fresh_key(f"study-{name}-{hash(self.file)}")

    def choose(self, wanted: Analysis) -> Analysis:
        """The analysis that has the same choices as this new one, or else the new one."""
        chosen = next((a for a in self.analyses if _request(a) == _request(wanted)), wanted)
        chosen.use(wanted.table)
        others = [each for each in self.analyses if each is not chosen and each.results]
        for each in others:
            each.running = False
        self.analyses = [*others, chosen]
        return chosen


def _request(analysis: Analysis) -> tuple[object, ...]:
    model, settings = analysis.model, analysis.analyser.settings
    return analysis.text, model.checksum, model.context_set, settings, analysis.table.rows


def finish(wanted: Analysis) -> Analysis | None:
    """Work through the rows that are left, once asked. Return the analysis to show, if any."""
    place = st.empty()
    if wanted.running and not wanted.finished:
        with place.container():
            _run(wanted)
        place.empty()
    if wanted.finished:
        return wanted
    done, total = len(wanted.results), len(wanted.table.rows)
    with place.container(horizontal=True, vertical_alignment="center"):
        # A count in the label would make it another button, and lose its click, when a step ends.
        st.button(
            "Go on" if done else f"Analyse {total:,} rows",
            key="study-start",
            type="primary",
            on_click=setattr,
            args=(wanted, "running", True),
        )
        if done:
            st.caption(f"Paused, with {done:,} of {total:,} rows done.")
    earlier = next((each for each in reversed(held(Study).analyses) if each.finished), None)
    if earlier:
        st.info("These choices have not been analysed yet. Your last finished analysis is below.")
        plain(earlier.choices)
        if earlier.table.rows == wanted.table.rows:
            earlier.use(wanted.table)
    return earlier


def _run(analysis: Analysis) -> None:
    results, rows = analysis.results, analysis.table.rows
    bar = st.progress(len(results) / len(rows), "Starting…")
    st.button("Pause", key="study-pause", on_click=setattr, args=(analysis, "running", False))
    before, started = len(results), time.monotonic()
    for done in analysis.go_on():
        minutes = (time.monotonic() - started) / (done - before) * (len(rows) - done) / 60
        left = f"about {minutes:.0f} minutes" if minutes > 1.5 else "a minute or less"
        bar.progress(done / len(rows), f"Row {done:,} of {len(rows):,}, {left} to go")
