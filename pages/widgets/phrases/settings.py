"""The phrase page's sidebar."""

import sys
from typing import Any

import streamlit as st

from core.classifiers.classifier import Classifier
from core.label import Label
from core.phrases.constraints import READABLE, Constraints, Settings
from core.registry import catalogue
from core.registry.kinds import Role

ANY_LENGTH = 1000
LENGTHS = (*range(1, 11), 12, 14, 17, 20, 25, 30, 40, ANY_LENGTH)
PAPER: dict[str, Any] = {
    "phrases": 3,
    "length": (5, ANY_LENGTH),
    "share": (20, 50),
    "alpha": 10.0,
    "boundaries": "words",
}
USUAL: dict[str, Any] = {
    "phrases": READABLE.constraints.max_phrases,
    "length": (READABLE.constraints.min_length, READABLE.constraints.max_length),
    "share": (
        round(100 * READABLE.constraints.min_share),
        round(100 * READABLE.constraints.max_share),
    ),
    "alpha": READABLE.alpha,
    "boundaries": READABLE.constraints.boundaries,
    "search": READABLE.search,
}
ALPHAS = (0.0, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0)
SEARCHES = {"mcts": "Tree search", "exact": "Exact (can be slow)", "paper": "The paper's (slow)"}
BOUNDARIES = {"clauses": "Clauses and sentences", "words": "Any word"}
AREAS_OF_LIFE = "stressors"
CONTEXT_SETS = {AREAS_OF_LIFE: "Areas of life", "subreddits": "The paper's three forums"}
KEPT: dict[str, Any] = {"persist_state": "session"}


def model_title(name: str) -> str:
    """A shipped model's full name, or a folder's."""
    return catalogue.offered(Role.STRESS)[name].title


def model_label(name: str) -> Label:
    """What a model scores, known before it is loaded."""
    return catalogue.offered(Role.STRESS)[name].label


def choose_model() -> str:
    """The name or folder of the chosen model."""
    options = catalogue.offered(Role.STRESS)
    return st.selectbox(
        "Model", options, format_func=model_title, key="model", persist_state="session"
    )


def choose_rival(first: str) -> str | None:
    """A second model to read the same post, if one is chosen."""
    options = [name for name in catalogue.offered(Role.STRESS) if name != first]
    return st.selectbox(
        "Compare with", options, None, model_title, "rival", placeholder="No second model", **KEPT
    )


def choose_contexts(model: Classifier) -> Classifier:
    """The model with the chosen context set."""
    chosen = st.selectbox(
        "Situations",
        sorted(model.context_sets, key=lambda name: name != AREAS_OF_LIFE),
        format_func=lambda name: CONTEXT_SETS.get(name, name),
        key=f"contexts-{model.checksum}",
        disabled=len(model.context_sets) == 1,
        help="What the model tells apart. The paper's forums are anxiety, assistance (money and "
        "housing) and relationships. The transformer also knows areas of life: work, school, "
        "money, family, relationships, health, everyday decisions, abuse, loss and loneliness.",
        **KEPT,
    )
    return model.using(chosen)


def choose_settings(label: Label) -> Settings:
    """The sliders, the search, and the buttons that reset them."""
    for key, value in USUAL.items():
        st.session_state.setdefault(key, value)
    phrases = st.slider("Most phrases", 1, 8, key="phrases", **KEPT)
    length: Any = st.select_slider(
        "Words in a phrase",
        LENGTHS,
        USUAL["length"],
        format_func=lambda words: "any" if words == ANY_LENGTH else str(words),
        key="length",
        **KEPT,
    )
    share: Any = st.slider(
        "Share of the post to highlight", 0, 100, format="%d%%", key="share", **KEPT
    )
    alpha: Any = st.select_slider(
        "Weight of the situation (α)",
        ALPHAS,
        format_func="{:g}".format,
        key="alpha",
        help=label.say(
            "Low: choose phrases for their stress. High: choose them for how clearly they do, or "
            "do not, reveal the situation. A phrase's reward is its stress, minus or plus α times "
            "the entropy of its context probabilities."
        ),
        **KEPT,
    )
    boundaries: Any = st.selectbox(
        "Phrases break at", BOUNDARIES, format_func=BOUNDARIES.__getitem__, key="boundaries", **KEPT
    )
    search = st.selectbox(
        "Search", SEARCHES, format_func=SEARCHES.__getitem__, key="search", **KEPT
    )
    with st.container(horizontal=True):
        st.button("Reset", on_click=apply, args=(USUAL,))
        st.button(
            "Paper's settings",
            on_click=apply,
            args=(PAPER,),
            help="3 phrases of at least 5 words, 20% to 50%, α = 10, breaking at any word.",
        )
    # At 0% no word fits. The post is still scored, with a note of a share that would do.
    most = max(share[1] / 100, sys.float_info.min)
    longest = None if length[1] == ANY_LENGTH else length[1]
    constraints = Constraints(phrases, length[0], share[0] / 100, most, boundaries, longest)
    return Settings(constraints, alpha, search, relax=True)


def apply(values: dict[str, Any]) -> None:
    """Move the controls, from a button's callback."""
    st.session_state.update(values)
