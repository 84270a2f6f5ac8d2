"""What one visitor has computed for the post in the paste box."""

import time
from dataclasses import dataclass, field

import streamlit as st

from core.classifiers.classifier import Classifier
from core.phrases.constraints import Settings
from core.phrases.explain import Explainer
from core.phrases.result import Result
from core.phrases.rewording import Rewording
from core.review.sheet import Sheet
from core.text.language import readable
from pages.widgets.phrases.signs import signs_of

QUIET_SECONDS = 0.4
WORK = "post-work"


@dataclass
class Work:
    """The post's scores under each model tried, and those of the wording before it."""

    text: str
    rewording: Rewording | None = None
    explainers: dict[tuple[str, str], Explainer] = field(default_factory=dict)
    before: dict[tuple[str, int], float | None] = field(default_factory=dict)
    latest: dict[Explainer, tuple[object, Result]] = field(default_factory=dict)

    def explainer(self, model: Classifier) -> Explainer:
        """The one explainer of this text and model, so that no span is scored twice."""
        key = (model.checksum, model.context_set)
        if key not in self.explainers:
            self.explainers[key] = Explainer(self.text, model, signs_of(self.text))
        return self.explainers[key]

    def stress_before(self, model: Classifier, result: Result) -> float | None:
        """The stress of the words that stood in this passage's place, if they can be read."""
        key, passage = (model.checksum, result.passage), result.passages[result.passage]
        if self.rewording and key not in self.before:
            text = self.rewording.earlier(passage)
            known = readable([model.spell(text)], model.knows)
            self.before[key] = float(model.predict([text]).stress[0]) if known else None
        return self.before.get(key)

    def result(self, explainer: Explainer, settings: Settings, passage: int) -> Result:
        """Explain, with a progress bar once it is slow. Moving a control interrupts it."""
        request, place = (settings, passage), st.container()
        if explainer not in self.latest or self.latest[explainer][0] != request:
            bar, started = place.empty(), time.monotonic()

            def progress(share: float) -> None:
                if time.monotonic() - started > QUIET_SECONDS:
                    bar.progress(share, "Scoring phrases…")

            with place, st.spinner("Searching…"):
                self.latest[explainer] = request, explainer.explain_all(settings, passage, progress)
            bar.empty()
        return self.latest[explainer][1]


def work_on(sheet: Sheet) -> Work:
    """This visitor's work, begun anew when the text has changed."""
    rewording = Rewording(sheet.previous, sheet.text) if sheet.previous else None
    work: Work | None = st.session_state.get(WORK)
    if work is None or (work.text, work.rewording) != (sheet.text, rewording):
        st.session_state[WORK] = work = Work(sheet.text, rewording)
    return work
