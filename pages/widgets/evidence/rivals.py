"""The tab on our phrases against SHAP, LIME and chance."""

from collections.abc import Sequence

import streamlit as st

from core.evaluation import charts
from core.evaluation.phrases.claims import standings
from core.evaluation.phrases.records import MEASURES, ComparisonEvidence, MethodRow
from core.registry.catalogue import ModelEntry
from core.reports.phrases.wording import TITLES
from pages.widgets.evidence.models import choose_context_set, not_measured, stored
from pages.widgets.evidence.text import counted, figure, note, say, span
from pages.widgets.shared.messages import table

HEADER = ("Method", *(measure.capitalize() for measure in MEASURES))


def rival_evidence(model: ModelEntry) -> None:
    st.header("Would SHAP or LIME do better?", anchor=False)
    if not (results := stored(model, ComparisonEvidence)):
        not_measured(model, ComparisonEvidence)
        return
    label = model.label
    st.write(
        "Each method highlights the same number of words in the same posts. SHAP and LIME pick "
        f"single words for {label.name} alone. “What drives the score” asks the same question of a "
        "few readable phrases. The paper's two sets ask another: they also serve the situation."
    )
    with st.container(horizontal=True):
        result = choose_context_set(results)
        contests = {
            f"{TITLES[kind]}, at most {result.driver_share or 1:.0%} of the words"
            if kind == "drivers"
            else f"{label.say(TITLES[kind])}, α = {alpha:g}, breaking at {boundaries}": rows
            for (alpha, boundaries, kind), rows in result.contests().items()
        }
        chosen = st.selectbox("Our phrases", contests, key="contest", persist_state="session")
    rows = contests[chosen]
    with st.container(gap="xxsmall"):
        for sentence in standings(rows):
            say(sentence)
    table(HEADER, [(row.method, *(figure(getattr(row, m)) for m in MEASURES)) for row in rows])
    note(
        f"Means over {counted(result, result.posts, 'posts')}. {result.source} LIME drew "
        f"{result.lime_samples:,} samples; with fewer than its default of 5,000 it does worse. "
        "Sufficiency: how far the score falls when only the highlights are kept. "
        "Comprehensiveness: how far it falls when they are removed. Stability: the overlap of two "
        "seeds' highlights. Fragments: separate pieces to read. Seconds: processor time for a post."
    )
    _intervals(rows[1:])
    columns = st.columns(2)
    for place, measure in enumerate(MEASURES):
        chart = charts.comparison(rows, measure)
        columns[place % 2].altair_chart(chart, alt=f"{measure.capitalize()} of each method")


def _intervals(rivals: Sequence[MethodRow]) -> None:
    st.subheader("How sure is each difference?", anchor=False)
    table(HEADER, [(row.method, *(span(row.difference[m]) for m in MEASURES)) for row in rivals])
    note(
        "95% intervals for the rival's figure less ours. Where one takes in zero, these posts show "
        "no clear difference, which is not to say that there is none."
    )
