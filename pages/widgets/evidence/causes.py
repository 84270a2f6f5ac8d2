"""Our phrases against the words that people marked as the cause of a writer's distress."""

import streamlit as st

from core.evaluation.phrases.records import CauseEvidence
from core.registry.catalogue import ModelEntry
from core.reports.phrases.wording import context_set_title
from pages.widgets.evidence.models import stored
from pages.widgets.evidence.text import counted, note, share, span
from pages.widgets.shared.tables import table

HEADER = ("Highlights", "Of the marked text", "Of all text", "Times chance", "95% interval")


def cause_evidence(model: ModelEntry) -> None:
    """Few have such marks for their own posts, so a model without this result gets no section."""
    if results := stored(model, CauseEvidence):
        st.header("Do people mark the same words?", anchor=False)
    for result in results:
        rows = [
            (
                model.label.say(row.method),
                share(row.of_marked),
                share(row.of_all),
                f"{row.lift:.2f}",
                span(row.interval),
            )
            for row in result.rows
        ]
        table(HEADER, rows)
        note(
            f"People marked the words that give the cause of the writer's distress, in "
            f"{counted(result, result.posts, 'posts')}. {result.source} Times chance is the share "
            "of the marked characters that is highlighted, over the share of all. Situations: "
            f"{context_set_title(result.context_set)}. {result.constraints}, "
            f"α = {result.alpha:g}."
            + " These are the phrase page's settings, with both sets found together."
            * bool(result.preset)
        )
