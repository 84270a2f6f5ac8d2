"""What one visitor has computed for the post in the paste box."""

import time
from dataclasses import dataclass, field

import streamlit as st

from core.classifiers.classifier import Classifier
from core.phrases.constraints import Settings
from core.phrases.explain import Explainer
from core.phrases.result import Result
from core.phrases.sheet import Sheet
from core.reading.pipeline import find_signs
from core.signs.result import Signs

QUIET_SECONDS = 0.4
WORK = "post-work"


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

    def previous_score(self, model: Classifier) -> float | None:
        """The previous wording's score, if the page showed one by this model."""
        return self.sheet.previous.scores.get(model.checksum) if self.sheet.previous else None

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
