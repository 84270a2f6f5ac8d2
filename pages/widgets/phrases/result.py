"""Drawing a post's result, and the details of its search."""

import streamlit as st

from core.classifiers.classifier import Classifier
from core.phrases.constraints import Settings
from core.phrases.explain import Explainer
from core.phrases.result import Result
from core.reports.phrases import html as post_html
from core.reports.phrases import wording
from pages.widgets.phrases.settings import model_title
from pages.widgets.phrases.work import PostFindings
from pages.widgets.shared.messages import literal, table

VIEWS = ("The two sets of phrases", wording.TITLES["drivers"])


def choose_drivers() -> bool:
    """Whether to mark what drives the score, in place of the two sets."""
    view = st.radio(
        "Highlight",
        VIEWS,
        horizontal=True,
        label_visibility="collapsed",
        key="view",
        persist_state="session",
    )
    return view == VIEWS[1]


def show_result(
    work: PostFindings, model: Classifier, settings: Settings, name: str | None
) -> Result:
    """One model's reading of the post, under the model's title if a ``name`` is given."""
    with st.container(gap=None):
        if name:
            st.header(literal(model_title(name)), anchor=False)
        result = work.result(model, settings)
        drivers, previous = bool(settings.drivers), work.previous_score(model)
        st.html(post_html.overview(result, drivers=drivers, previous=previous))
    return result


def show_details(explainer: Explainer, result: Result) -> None:
    """Every situation's probability, and the search against the exact solver, once unfolded."""
    fold = st.expander("Details for researchers", key="details", on_change="rerun")
    if not fold.open:
        return
    with fold:
        if result.readable and wording.has_situations(result):
            st.html(post_html.context_bars(result.context))
        if wording.evidence(result):
            _search(result, explainer.best_possible(result))
        st.text(wording.describe_settings(result))


def _search(result: Result, best: Result | None) -> None:
    found, optimal = wording.explanations(result), wording.explanations(best) if best else {}
    if not optimal:
        st.caption("There are too many possible phrases to check quickly that these are the best.")
    elif abs(sum(optimal[kind].reward - found[kind].reward for kind in found)) < 1e-9:
        st.caption("The search reached the best possible phrases for these settings.")
    else:
        st.caption("The search fell short of the best possible phrases. An exact one finds them.")
    table(
        ("Set", "Share", f"Mean {result.label.name}", "Mean entropy", "Reward", "Best possible"),
        [
            (
                wording.title(result, kind),
                f"{each.share:.0%}",
                *(
                    "–" if x is None else f"{x:.3f}"
                    for x in (each.stress, each.entropy, each.reward)
                ),
                f"{optimal[kind].reward:.3f}" if optimal else "not checked",
            )
            for kind, each in found.items()
        ],
    )
