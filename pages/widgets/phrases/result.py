"""Working out a pasted post's result, and drawing it with the details of its search."""

import time
from dataclasses import dataclass, field

import streamlit as st

from core.classifiers.classifier import Classifier
from core.phrases.constraints import Settings
from core.phrases.explain import Explainer
from core.phrases.result import Result
from core.phrases.sheet import Sheet
from core.reading.pipeline import find_signs
from core.reports.phrases import wording
from core.reports.phrases.html import POST
from core.signs.result import Signs
from pages.widgets.phrases.settings import model_title
from pages.widgets.shared.controls import kept, open_fold
from pages.widgets.shared.messages import literal, table

QUIET_SECONDS = 0.4
WORK = "post-work"
VIEWS = ("The two sets of phrases", wording.TITLES["drivers"])


@dataclass
class PostFindings:
    """The post's signs, and its scores under each model tried."""

    sheet: Sheet
    text: str
    signs: Signs
    explainers: dict[tuple[str, str], Explainer] = field(default_factory=dict)
    latest: dict[Explainer, tuple[Settings, Result]] = field(default_factory=dict)

    def explainer(self, model: Classifier) -> Explainer:
        """The one explainer of this text and model, so that no span is scored twice."""
        key = (model.checksum, model.context_set)
        if key not in self.explainers:
            self.explainers[key] = Explainer(self.text, model, self.signs)
        return self.explainers[key]

    def result(self, model: Classifier, settings: Settings) -> Result:
        """Explain, with a progress bar once it is slow. Moving a control interrupts it."""
        place = st.container()
        with place, st.spinner("Reading the post…"):
            explainer = self.explainer(model)
        if explainer not in self.latest or self.latest[explainer][0] != settings:
            bar, started = place.empty(), time.monotonic()

            def progress(share: float) -> None:
                if time.monotonic() - started > QUIET_SECONDS:
                    bar.progress(share, "Scoring phrases…")

            with place, st.spinner("Searching…"):
                self.latest[explainer] = settings, explainer.explain_all(settings, None, progress)
            bar.empty()
        result = self.latest[explainer][1]
        if result.readable:
            self.sheet.wording.scores[result.model_checksum] = result.stress
        return result


def work_on(sheet: Sheet) -> PostFindings:
    """This visitor's work, begun anew when the text has changed."""
    work: PostFindings | None = st.session_state.get(WORK)
    if work is None or work.sheet is not sheet or work.text != sheet.text:
        with st.spinner("Reading the post…"):
            st.session_state[WORK] = work = PostFindings(sheet, sheet.text, find_signs(sheet.text))
    return work


def previous_score(sheet: Sheet, result: Result) -> float | None:
    """The previous wording's score, if the page showed one by this result's model."""
    return sheet.previous.scores.get(result.model_checksum) if sheet.previous else None


def choose_drivers() -> bool:
    """Whether to mark what drives the score, in place of the two sets."""
    view = st.radio(
        "Highlight", VIEWS, horizontal=True, label_visibility="collapsed", **kept("view")
    )
    return bool(view == VIEWS[1])


def show_result(
    work: PostFindings, model: Classifier, settings: Settings, name: str | None
) -> Result:
    """One model's reading of the post, under the model's title if a ``name`` is given."""
    with st.container(gap=None):
        if name:
            st.header(literal(model_title(name)), anchor=False)
        result = work.result(model, settings)
        drivers, previous = bool(settings.drivers), previous_score(work.sheet, result)
        st.html(POST.overview(result, drivers=drivers, previous=previous))
    return result


def show_details(explainer: Explainer, result: Result) -> None:
    """Every situation's probability, and the search against the exact solver, once unfolded."""
    if not (fold := open_fold("Details for researchers", "details")):
        return
    with fold:
        if result.readable and wording.has_situations(result):
            st.html(POST.context_bars(result.context))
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
