"""Everyone who is open, in one table."""

from collections.abc import Sequence

import streamlit as st

from core.caseload.case import Case
from core.caseload.overview import Glance, glance
from core.ranking.result import Ranking
from core.registry import catalogue
from core.registry.kinds import Role
from core.reports.ranking.wording import UNREAD
from core.review.background import Job
from pages.widgets.history.choice import name_of, pick
from pages.widgets.history.ranking_state import chosen_ranker, ranked
from pages.widgets.shared.tabs import open_fold

DAYS = ("Latest read-first", "Last post", "Last appointment")
WAITING = "still reading"


def draw_overview(cases: Sequence[Case], jobs: Sequence[Job], place: int) -> None:
    glances = [glance(case, job.findings) for case, job in zip(cases, jobs, strict=True)]
    label = f"Overview of {len(cases):,} people"
    if urgent := sum(bool(seen.read_first) for seen in glances):
        so_far = " so far" * any(seen.waiting for seen in glances)
        label += f" · {urgent:,} with posts to read first{so_far}"
    # A hidden table would miss a change of person, and send its old tick back.
    if fold := open_fold(label, "everyone", look="compact"):
        with fold:
            rows = zip(cases, glances, ranked(cases, jobs), strict=True)
            _table(cases, [_row(*row) for row in rows], place)


def _table(cases: Sequence[Case], rows: list[dict[str, object]], place: int) -> None:
    key = f"overview-{hash(tuple(case.id for case in cases))}"

    def ticked() -> list[int]:
        rows: list[int] = st.session_state.get(key, {}).get("selection", {}).get("rows", [])
        return rows

    def pick_row() -> None:
        for row in set(ticked()) - {place}:
            pick(cases[row])

    if ticked() != [place]:
        st.session_state[key] = {"selection": {"rows": [place]}}
    score = f"Score: {catalogue.offered(Role.RANKER)[chosen_ranker()].title}"
    days = dict.fromkeys(DAYS, st.column_config.DateColumn(format="D MMM YYYY"))
    st.dataframe(
        rows,
        hide_index=True,
        column_config={**days, "Score": score},
        placeholder="–",
        key=key,
        on_select=pick_row,
        selection_mode="single-row",
        alt="Each person's posts to read first, latest date and unread posts",
    )
    st.caption(
        "Tick a row to read that person's posts. Each row obeys that person's dates. A count says "
        "how much there is to read, not who is most at risk. **Attention ranking** says what the "
        "score means, and has the choice of its model."
    )


def _score_cell(seen: Glance, ranking: Ranking | None) -> str:
    """Text, since words sort above every figure, where an empty cell would sort below them."""
    if not ranking:
        return WAITING if seen.posts else "no posts"
    return f"{min(max(ranking.score, 0.01), 0.99):.2f}" if ranking.readable else UNREAD


def _row(case: Case, seen: Glance, ranking: Ranking | None) -> dict[str, object]:
    """Where nothing was read, the count is blank, since a nought would reassure."""
    nothing_read = seen.waiting + seen.unreadable == seen.posts
    unknown = not seen.read_first and (seen.waiting or nothing_read)
    return {
        "Person": name_of(case),
        "Read first": None if unknown else seen.read_first,
        "Latest read-first": seen.last_read_first,
        "Last post": seen.last_post,
        "Posts": seen.posts,
        "Could not be read": seen.unreadable,
        "Skipped": len(case.history.skipped),
        "Last appointment": case.dates.since,
        "Read first, outside the dates": seen.outside,
        "Score": _score_cell(seen, ranking),
    }
