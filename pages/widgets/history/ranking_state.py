"""The attention rankings, and how one is shown. No clinician's work is here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import streamlit as st

from core.caseload.case import Case
from core.errors import InputError
from core.histories.history import History
from core.ranking.result import Ranking
from core.ranking.what_if import leave_out
from core.reading.rank import rank_each
from core.registry import catalogue
from core.registry.kinds import Role
from core.review.assemble import ranking_from, within
from core.review.background import Job
from pages.widgets.shared.messages import stop_with
from pages.widgets.shared.session import fresh_key, held, workspace

BAR_STEPS = 100
RANKER = "people_ranker"


class View:
    """One person as one ranker sees them."""

    def __init__(self, case: Case, whole: Ranking) -> None:
        self.case, self.whole = case, whole
        self.left_out = case.left_out_in_view()
        self.ranking = leave_out(whole, self.left_out)
        self.places = {post.index: place for place, post in enumerate(whole.posts, 1)}
        """A post keeps its number when others are left out, here and in the reports."""


@dataclass
class _Rankings:
    done: dict[tuple[str, str], tuple[History, Ranking]] = field(default_factory=dict)
    """By case and ranker."""

    def of(self, case: Case, model: str) -> Ranking | None:
        """Another file beside a person's can change their name and skips, which cost no work."""
        history, ranking = self.done.get((case.id, model), (None, None))
        if not (history and ranking and history.posts == case.history.posts):
            return None
        self.done[case.id, model] = case.history, ranking
        return replace(ranking, person=case.history.person, skipped=case.history.skipped)


def chosen_ranker() -> str:
    """Its name or folder."""
    return st.session_state.get(fresh_key(RANKER)) or catalogue.names(Role.RANKER)[0]


def ranked(cases: Sequence[Case], jobs: Sequence[Job]) -> list[Ranking | None]:
    """Each one's ranking within their dates: None with no posts, or while they are being read.

    A shipped ranker's readings are among the findings. A user's own reads the posts now.
    """
    known, still_open, model = held(_Rankings), workspace().cases, chosen_ranker()
    known.done = {key: done for key, done in known.done.items() if key[0] in still_open}
    waiting = []
    for case, job in zip(cases, jobs, strict=True):
        if case.history.posts and not known.of(case, model):
            ranker = next((used for used in job.findings.rankers if used.name == model), None)
            if not ranker:
                waiting.append(case)
            elif all(post.text in job.findings.posts for post in case.history.posts):
                ranking = ranking_from(case.history, job.findings, ranker)
                known.done[case.id, model] = case.history, ranking
    if waiting:
        _rank(waiting, model)
    rankings = ((case, known.of(case, model)) for case in cases)
    return [ranking and within(ranking, case.dates) for case, ranking in rankings]


def _rank(cases: Sequence[Case], model: str) -> None:
    place, shown = st.empty(), 0
    place.progress(0, "Loading the model…")

    def report(share: float) -> None:
        nonlocal shown
        if shown < (shown := max(shown, int(BAR_STEPS * share))):
            place.progress(shown, f"Reading the posts… {shown}%")

    try:
        rankings = rank_each([case.history for case in cases], model, report)
        for case, ranking in zip(cases, rankings, strict=True):
            held(_Rankings).done[case.id, model] = case.history, ranking
    except InputError as error:
        place.empty()
        stop_with(error)
    place.empty()
