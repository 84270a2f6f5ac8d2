"""The phrase page's sidebar: three sliders, and the research settings folded away."""

import sys
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.classifiers.classifier import Classifier
from core.label import ScoreLabel
from core.phrases.constraints import AREAS_OF_LIFE, PLAIN, Constraints, Settings
from core.registry import catalogue
from core.registry.kinds import Role
from core.reports.phrases.wording import context_set_title
from pages.widgets.shared.controls import choose, kept

ANY_LENGTH = 1000
LENGTHS = (*range(1, 11), 12, 14, 17, 20, 25, 30, 40, ANY_LENGTH)
ALPHAS = (0.0, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0)
SEARCHES = {"mcts": "Tree search", "exact": "Exact", "paper": "The paper's search"}
METHODS = {
    "together": ("plain", "mcts", "Together: tree search"),
    "together-exact": ("plain", "exact", "Together: exact"),
    "mcts": (None, "mcts", "Each alone: tree search"),
    "exact": (None, "exact", "Each alone: exact (slow)"),
    "paper": (None, "paper", "Each alone: the paper's (slow)"),
}
"""Each choice's preset, search and title. One menu holds both, so that they cannot conflict."""
BOUNDARIES = {"clauses": "Clauses and sentences", "words": "Any word"}
WHOSE_PAPER = (
    "The paper is Swanson, Hsu and Suzgun (2022), *Monte Carlo Tree Search for Interpreting Stress "
    "in Natural Language*."
)


@dataclass(frozen=True)
class Chosen:
    """What the sidebar says. ``contexts_slot`` is filled once the model has loaded."""

    model: str
    rival: str | None
    label: ScoreLabel
    settings: Settings
    contexts_slot: DeltaGenerator


def positions(settings: Settings, method: str) -> dict[str, Any]:
    """Where the controls stand for these settings, by their keys."""
    limits = settings.constraints
    return {
        "phrases": limits.max_phrases,
        "length": (limits.min_length, limits.max_length or ANY_LENGTH),
        "share": (round(100 * limits.min_share), round(100 * limits.max_share)),
        "alpha": settings.alpha,
        "boundaries": limits.boundaries,
        "search": method,
    }


USUAL = positions(PLAIN, "together")
PAPER = positions(Settings(Constraints(boundaries="words")), "mcts")


def model_title(name: str) -> str:
    """A shipped model's full name, or a folder's."""
    return catalogue.offered(Role.STRESS)[name].title


def sidebar() -> Chosen:
    for key, value in USUAL.items():
        st.session_state.setdefault(key, value)
    with st.sidebar:
        sizes = _choose_sizes()
        st.button("Reset", on_click=st.session_state.update, args=(USUAL,))
        with st.expander("Research settings"):
            models = catalogue.offered(Role.STRESS)
            name = choose_model()
            rivals, label = [each for each in models if each != name], models[name].label
            rival = choose(
                "Compare with", "rival", rivals, None, format_func=model_title, placeholder="None"
            )
            slot = st.container()
            return Chosen(name, rival, label, _choose_search(sizes, label), slot)


def choose_model() -> str:
    """The name or folder of the chosen model."""
    return choose("Model", "model", list(catalogue.offered(Role.STRESS)), format_func=model_title)


def choose_contexts(model: Classifier) -> Classifier:
    """The model with the chosen context set."""
    chosen = choose(
        "Situations",
        f"contexts-{model.checksum}",
        sorted(model.context_sets, key=lambda name: name != AREAS_OF_LIFE),
        format_func=context_set_title,
        disabled=len(model.context_sets) == 1,
        help="What the model tells apart. The paper's forums are anxiety, assistance (money and "
        "housing) and relationships. The transformer also knows areas of life, such as work, "
        "money, family and health. A model that knows one set offers no choice.",
    )
    return model.using(chosen)


def _choose_sizes() -> dict[str, Any]:
    phrases = st.slider("Phrases in each set, at most", 1, 8, **kept("phrases"))
    length: Any = st.select_slider(
        "Words in a phrase",
        LENGTHS,
        USUAL["length"],
        format_func=lambda words: "any" if words == ANY_LENGTH else str(words),
        **kept("length"),
    )
    share: Any = st.slider("Share of the post in each set", 0, 100, format="%d%%", **kept("share"))
    return {
        "max_phrases": phrases,
        "min_length": length[0],
        "max_length": None if length[1] == ANY_LENGTH else length[1],
        "min_share": share[0] / 100,
        # At 0% no word fits. The post is still scored, and a note says why nothing is marked.
        "max_share": max(share[1] / 100, sys.float_info.min),
    }


def _choose_search(sizes: dict[str, Any], label: ScoreLabel) -> Settings:
    titles = {key: title for key, (_, _, title) in METHODS.items()}
    about = "Found together, the two sets share no word. The paper finds each alone, so they can."
    method = choose("How the sets are found", "search", titles, help=about)
    boundaries: Any = choose("Phrases break at", "boundaries", BOUNDARIES)
    alpha: Any = st.select_slider(
        "Weight of the situation (α)",
        ALPHAS,
        format_func="{:g}".format,
        help=label.say(
            "Low: choose phrases for their stress. High: choose them for how clearly they do, or "
            "do not, reveal the situation."
        ),
        **kept("alpha"),
    )
    st.button(
        "The paper's settings",
        on_click=st.session_state.update,
        args=(PAPER,),
        help="Each set alone: 3 phrases of 5 words or more, 20% to 50%, α = 10, at any word.",
    )
    st.caption(WHOSE_PAPER if label.is_stress else "The paper is Swanson, Hsu and Suzgun (2022).")
    preset, search, _ = METHODS[method]
    limits = Constraints(**sizes, boundaries=boundaries)
    return Settings(limits, alpha, search, relax=True, preset=preset)
