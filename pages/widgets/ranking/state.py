"""What the history page has computed, and how it shows one person. No clinician's work is here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import streamlit as st

from core.errors import InputError
from core.histories.history import History
from core.ranking.rank import Ranking, rank_each
from core.ranking.what_if import leave_out
from core.review.case import Case
from pages.widgets.shared.messages import stop_with
from pages.widgets.shared.session import held, workspace

BAR_STEPS = 100


class View:
    """One person as one ranker sees them."""

    def __init__(self, case: Case, whole: Ranking) -> None:
        self.case, self.whole = case, whole
        self.left_out = case.review().left_out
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


def ranked(cases: Sequence[Case], model: str) -> list[Ranking | None]:
    """Everyone's ranking, None for someone with no posts. Only new posts' people are read."""
    known, still_open = held(_Rankings), workspace().cases
    known.done = {key: done for key, done in known.done.items() if key[0] in still_open}
    waiting = [case for case in cases if case.history.posts and not known.of(case, model)]
    place = st.empty()
    if waiting:
        place.progress(0, "Loading the model…")
        shown = 0

        def report(share: float) -> None:
            nonlocal shown
            if shown < (shown := max(shown, int(BAR_STEPS * share))):
                place.progress(shown, f"Reading the posts… {shown}%")

        try:
            rankings = rank_each([case.history for case in waiting], model, report)
            for case, ranking in zip(waiting, rankings, strict=True):
                known.done[case.id, model] = case.history, ranking
        except InputError as error:
            place.empty()
            stop_with(error)
        place.empty()
    return [known.of(case, model) for case in cases]
