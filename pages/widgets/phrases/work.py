"""What one visitor has computed for the post in the paste box."""

import time
from dataclasses import dataclass, field

import streamlit as st

from core.classifiers.classifier import Classifier
from core.phrases.constraints import Settings
from core.phrases.explain import Explainer
from core.phrases.result import Result
from pages.widgets.shared.handoff import WORK

QUIET_SECONDS = 0.4


@dataclass
class Work:
    """The post, the wording before it, and the scores of both under each model tried."""

    text: str
    previous: str | None = None
    explainers: dict[tuple[str, str, str], Explainer] = field(default_factory=dict)
    latest: tuple[object, Result] | None = None

    def explainer(self, model: Classifier, text: str | None = None) -> Explainer:
        """The one explainer of this text and model, so that no span is scored twice."""
        key = (text or self.text, model.checksum, model.context_set)
        if key not in self.explainers:
            self.explainers[key] = Explainer(key[0], model)
        return self.explainers[key]

    def result(self, explainer: Explainer, settings: Settings, passage: int) -> Result:
        """Explain, with a progress bar once it is slow. Moving a control interrupts it."""
        request = (explainer, settings, passage)
        place = st.container()
        if self.latest is None or self.latest[0] != request:
            bar, started = place.empty(), time.monotonic()

            def progress(share: float) -> None:
                if time.monotonic() - started > QUIET_SECONDS:
                    bar.progress(share, "Scoring phrases…")

            with place, st.spinner("Searching…"):
                self.latest = request, explainer.explain(settings, passage, progress)
            bar.empty()
        return self.latest[1]


def work_on(text: str) -> Work:
    """This visitor's work, begun anew when the text has changed."""
    work: Work = st.session_state.get(WORK) or Work(text)
    if work.text != text:
        kept = {key: old for key, old in work.explainers.items() if key[0] == work.text}
        work = Work(text, work.text, kept)
    st.session_state[WORK] = work
    return work
