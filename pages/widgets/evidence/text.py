"""Figures and sentences on the Evidence page. Stored text is anyone's, so it stays text."""

from collections.abc import Mapping

import streamlit as st

from core.evaluation.claims import Finding
from core.registry.evidence import Evidence
from core.reports.phrases.wording import percent
from core.reports.shared.templates import fill
from core.statistics import Interval
from pages.widgets.shared.messages import table


def figure(value: float | None) -> str:
    """A metric, or that it could not be measured."""
    return "not measured" if value is None else f"{value:.3f}"


def span(interval: Interval | None) -> str:
    return " to ".join(map(figure, interval or (None,)))


def share(value: float | None) -> str:
    """Never rounded to all or none."""
    if value is None:
        return "–"
    return percent(value) if 0 < value < 1 else f"{value:.0%}"


def counted(result: Evidence, count: int, unit: str) -> str:
    """Says "held-out" only where that is known."""
    return f"{count:,} {'held-out ' if result.held_out else ''}{unit}"


def say(text: str, lead: str = "") -> None:
    """A paragraph, which opens with ``lead`` in bold."""
    st.html(fill('<p style="margin: 0"><b>{{ lead }}</b> {{ text }}</p>', lead=lead, text=text))


def note(text: str) -> None:
    """Small print."""
    st.html(fill('<p class="pl-small" style="margin: 0">{{ text }}</p>', text=text))


def claims_table(tests: Mapping[str, Mapping[str, Finding]]) -> None:
    """A row for each claim, and a column for each test's findings."""
    table(
        ("Claim", *tests),
        [
            (claim, *(f"{found[claim].verdict}. {found[claim].reason}" for found in tests.values()))
            for claim in next(iter(tests.values()))
        ],
    )
