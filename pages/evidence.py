"""Why should I believe this? The stored results of ``phraselens evaluate``."""

import streamlit as st

from core.errors import InputError
from core.registry import catalogue
from core.registry.kinds import Role
from pages.widgets.evidence.models import model_facts
from pages.widgets.evidence.phrases import paper_evidence, phrase_headlines, rival_evidence
from pages.widgets.evidence.ranking import attention_evidence, ranker_facts
from pages.widgets.shared.frame import frame
from pages.widgets.shared.messages import stop_with

frame("Evidence", "How well the models do, and how far their explanations can be trusted.")

LABELS = {Role.STRESS: ("Stress", model_facts), Role.RANKER: ("Histories", ranker_facts)}


def facts() -> None:
    """One model's facts label."""
    entries = catalogue.offered(Role.STRESS) | catalogue.offered(Role.RANKER)
    name = st.selectbox(
        "Facts label for",
        entries,
        format_func=lambda key: f"{LABELS[entries[key].role][0]}: {entries[key].title}",
        width=420,
    )
    LABELS[entries[name].role][1](name)


SECTIONS = {
    "Facts labels": facts,
    "Phrases": paper_evidence,
    "Against SHAP and LIME": rival_evidence,
    "Post ranking": attention_evidence,
}
try:
    with st.container(border=True):
        for line in phrase_headlines():
            st.write(line)
        st.write(
            "**Highlights and rankings show what the model used,** not what caused anyone's "
            "distress. The eating-disorder model was trained and tested on composed histories, "
            "never on diagnosed people."
        )
    tabs = st.tabs(list(SECTIONS), key="evidence", on_change="rerun")
    for tab, draw in zip(tabs, SECTIONS.values(), strict=True):
        if tab.open:
            with tab:
                draw()
except InputError as error:
    stop_with(error)
