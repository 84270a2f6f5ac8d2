"""What the models have found for this visitor. No clinician's work is here."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

import streamlit as st

from core.caseload.case import Case
from core.errors import InputError
from core.ranking.demos import DEMOS
from core.review.assemble import assemble
from core.review.background import Job, Queue
from core.review.findings import Findings
from core.review.read import check_history
from core.review.readers import Readers, load_readers
from core.review.result import ReadingList
from pages.widgets.shared.messages import stop_with
from pages.widgets.shared.session import held, workspace

QUICK = 12_000
"""Characters. With less than this to read for someone, the page waits for all of it."""
GRACE = 0.7
"""Seconds for which it waits for more, once it has the first findings."""
REDRAW, REDRAW_OTHERS = 4, 10
"""Seconds between redraws while the person in view is being read, and while others are."""

_OF_DEMOS: dict[object, Findings] = {}
"""The demos are nobody's writing, so all visitors share their findings."""


@dataclass(frozen=True)
class Person:
    """The person in view."""

    case: Case
    job: Job
    reading: ReadingList


@dataclass
class _Desk:
    queue: Queue | None = None
    jobs: dict[str, Job] = field(default_factory=dict)
    last: tuple[object, ReadingList] | None = None
    """The last reading list, after all that it depends on."""


def readers() -> Readers:
    return _queue().readers


def start_reading(cases: Sequence[Case], place: int) -> list[Job]:
    """Everyone's job. The person in view goes first, and has some findings when this returns."""
    desk, still_open = held(_Desk), workspace().cases
    desk.jobs = {name: job for name, job in desk.jobs.items() if name in still_open}
    try:
        with st.spinner("Reading the newest posts…"):
            queue, before = _queue(), set(desk.jobs.values())
            jobs = [_job(case) for case in cases]
            job = jobs[place]
            queue.work_on([job, *jobs])
            if job not in before or not job.findings.posts:
                _wait(queue, job, [other for other in jobs if not other.done])
        for error in filter(None, (job.error for job in jobs)):
            desk.jobs = {name: job for name, job in desk.jobs.items() if not job.error}
            raise error
    except InputError as error:
        stop_with(error)
    return jobs


def stop_reading() -> None:
    """Nobody is in view."""
    desk, still_open = held(_Desk), workspace().cases
    desk.jobs = {name: job for name, job in desk.jobs.items() if name in still_open}
    desk.last = None
    if desk.queue:
        desk.queue.work_on(())


def read_all_for_stress(case: Case) -> None:
    jobs = held(_Desk).jobs
    jobs[case.id] = Job(case.history, jobs[case.id].findings, all_stress=True)


def person_in_view(case: Case, job: Job) -> Person:
    desk, findings = held(_Desk), job.findings
    corrections, left_out = case.corrections_by_place(), case.left_out_in_view()
    found = len(findings.posts), len(findings.stress)
    basis = job, found, case.history, case.dates, corrections, left_out
    if not desk.last or desk.last[0] != basis:
        desk.last = basis, assemble(case.history, findings, case.dates, corrections, left_out)
    return Person(case, job, desk.last[1])


def progress_bar(job: Job, unfinished: Sequence[Job]) -> None:
    """It redraws the page as findings come. ``unfinished`` is as before the page was drawn."""
    drawn, own, ticks = time.monotonic(), job in unfinished, count()

    @st.fragment(run_every=0.5)
    def bar() -> None:
        finished = job.done if own else all(other.done for other in unfinished)
        due = finished or time.monotonic() - drawn > (REDRAW if own else REDRAW_OTHERS)
        if next(ticks) and due:  # the first call is part of the page's own run
            st.rerun()
        if own:
            st.progress(job.share, "Still reading, the newest posts first. The list may grow.")
        else:
            left = sum(not other.done for other in unfinished)
            share = sum(other.share for other in unfinished) / len(unfinished)
            st.progress(share, f"Reading the others for the overview: {left:,} to go.")

    if unfinished:
        bar()


def _queue() -> Queue:
    desk = held(_Desk)
    desk.queue = desk.queue or Queue(load_readers())
    return desk.queue


def _job(case: Case) -> Job:
    """A changed history keeps the findings of the posts that it still has."""
    jobs = held(_Desk).jobs
    old = jobs.get(case.id)
    if not old or old.history.posts != case.history.posts:
        check_history(case.history)
        findings = readers().no_findings()
        if old:
            texts, found = (post.text for post in case.history.posts), old.findings.posts
            findings.posts = {text: found[text] for text in texts if text in found}
        elif any(case.history is demo for demo in DEMOS):
            findings = _OF_DEMOS.setdefault((case.history.person, findings.models), findings)
        jobs[case.id] = Job(case.history, findings)
    return jobs[case.id]


def _wait(queue: Queue, job: Job, unfinished: Sequence[Job]) -> None:
    def all_done() -> bool:
        return not queue.next_job()

    if sum(other.size for other in unfinished) <= QUICK:
        queue.wait(all_done)
    elif job.size <= QUICK:
        queue.wait(lambda: job.done)
    else:
        queue.wait(lambda: job.done or job.findings.posts)
        queue.wait(all_done, GRACE)
