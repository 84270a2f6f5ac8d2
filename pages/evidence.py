"""Why should I believe this? The stored results of ``phraselens evaluate``."""

import streamlit as st

from core.errors import InputError
from core.registry.kinds import Role
from pages.widgets.evidence.headlines import headlines
from pages.widgets.evidence.labels import ranker_label, signs_label, stress_label
from pages.widgets.evidence.models import choose_model
from pages.widgets.evidence.phrases import phrase_evidence
from pages.widgets.evidence.ranking import attention_evidence
from pages.widgets.evidence.rivals import rival_evidence
from pages.widgets.shared.frame import frame
from pages.widgets.shared.messages import stop_with

# A new tab, or the facts label of a new role, is a file and a line here. Each draws one model.
TABS = {
    "Facts labels": {
        Role.STRESS: stress_label,
        Role.SIGNS: signs_label,
        Role.RANKER: ranker_label,
    },
    "Phrases": {Role.STRESS: phrase_evidence},
    "Against SHAP and LIME": {Role.STRESS: rival_evidence},
    "Post ranking": {Role.RANKER: attention_evidence},
}

frame("Evidence", "How well the models do, and how far their explanations can be trusted.")
headlines()
st.session_state.setdefault("evidence", st.session_state.get("evidence-left-at", next(iter(TABS))))
tabs = st.tabs(list(TABS), key="evidence", on_change="rerun")
for tab, (title, draw) in zip(tabs, TABS.items(), strict=True):
    if tab.open:
        st.session_state["evidence-left-at"] = title  # Streamlit forgets tabs on a page switch
        with tab:
            model = choose_model(title, list(draw))
            try:
                model.check()
                draw[model.role](model)
            except InputError as error:
                stop_with(error)
