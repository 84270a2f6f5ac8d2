"""What the history page remembers. All of it is in the visitor's session, and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from core.errors import InputError
from core.histories.history import History
from core.ranking.rank import Ranking, rank_each
from pages.widgets.shared.messages import stop_with

SOURCES = "people_sources"
BAR_STEPS = 100


@dataclass
class Case:
    """One person under review, whichever ranker is chosen."""

    key: str
    """Part of the key of every widget that belongs to this person."""
    left_out: set[int] = field(default_factory=set)


@dataclass
class Source:
    """The people from the demos, from one upload or from one paste."""

    people: Sequence[History]
    about: Sequence[str] = ()
    """A line on each person, for the demos."""
    key: str = field(default_factory=lambda: uuid4().hex)
    rankings: dict[str, list[Ranking]] = field(default_factory=dict)
    """By ranker, for the people who have posts. It grows as they are ranked."""
    cases: dict[int, Case] = field(default_factory=dict)


def sources() -> dict[str, Source]:
    """The current source of each kind."""
    found: dict[str, Source] = st.session_state.setdefault(SOURCES, {})
    return found


def remember(kind: str, people: Sequence[History] | None, about: Sequence[str] = ()) -> None:
    """Keep a source and its rankings for as long as its people stay the same."""
    known = sources().get(kind)
    if not people:
        sources().pop(kind, None)
    elif known is None or (known.people is not people and known.people != people):
        sources()[kind] = Source(people, about)


def case_of(source: Source, person: int) -> Case:
    return source.cases.setdefault(person, Case(f"{source.key}_{person}"))


def ranked(source: Source, model: str) -> list[Ranking | None]:
    """Everyone's ranking, None for someone with no posts. Only the first call encodes anything."""
    done = source.rankings.setdefault(model, [])
    waiting = [history for history in source.people if history.posts][len(done) :]
    place = st.empty()
    if waiting:
        place.progress(0, "Loading the model…")
        shown = 0

        def report(share: float) -> None:
            nonlocal shown
            if shown < (shown := max(shown, int(BAR_STEPS * share))):
                place.progress(shown, f"Reading the posts… {shown}%")

        try:
            done.extend(rank_each(waiting, model, report))
        except InputError as error:
            place.empty()
            stop_with(error)
        place.empty()
    rankings = iter(done)
    return [next(rankings) if history.posts else None for history in source.people]
