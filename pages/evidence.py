"""Why should I believe this? The stored results of ``phraselens evaluate``."""

from functools import partial

from core.registry.kinds import Role
from pages.widgets.evidence.headlines import headlines
from pages.widgets.evidence.labels import ranker_label, signs_label, stress_label
from pages.widgets.evidence.parts import choose_model
from pages.widgets.evidence.phrases import phrase_evidence, rival_evidence
from pages.widgets.evidence.ranking import attention_evidence
from pages.widgets.shared.controls import draw_tabs
from pages.widgets.shared.frame import frame

# A new tab, or the facts label of a new role, is a function and a line here. Each draws one model.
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


def draw(title: str) -> None:
    model = choose_model(title, list(TABS[title]))
    model.check()
    TABS[title][model.role](model)


frame("Evidence", "How well the models do, and how far their explanations can be trusted.")
headlines()
draw_tabs("evidence", {title: partial(draw, title) for title in TABS})
