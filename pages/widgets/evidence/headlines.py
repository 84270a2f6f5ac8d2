"""The few sentences that open the Evidence page. They are about the default stress model."""

from contextlib import suppress

import streamlit as st

from core.errors import InputError
from core.evaluation.phrases.records import ClassifierEvidence, ExplanationEvidence, Run
from core.phrases.constraints import Settings
from core.registry import catalogue
from core.registry.evidence import read_evidence
from core.registry.kinds import Role
from pages.widgets.evidence.text import counted, say, share
from pages.widgets.phrases.result import PROPOSED_ALPHA


def headlines() -> None:
    """A result that cannot be read is left out here. Its tab says why."""
    folder = catalogue.find(None, Role.STRESS).path
    with st.container(border=True):
        with suppress(InputError):
            _accuracy(read_evidence(folder, ClassifierEvidence))
        with suppress(InputError):
            _phrases(read_evidence(folder, ExplanationEvidence))
        say(
            "not what caused anyone's distress. The eating-disorder model was trained and tested "
            "on composed histories, never on diagnosed people.",
            lead="Highlights and rankings show what the model used,",
        )


def _accuracy(result: ClassifierEvidence | None) -> None:
    if result and (facts := result.stress):
        say(
            f"{result.source} It has not been tested on patients, or against any clinical measure.",
            lead=f"The default model's stress score matches the label on {facts.accuracy:.0%} of "
            f"{counted(result, facts.count, 'posts')}.",
        )


def _phrases(result: ExplanationEvidence | None) -> None:
    usual = Settings()
    sweep = result.sweep(usual.constraints.boundaries, usual.search) if result else []
    runs = {run.alpha: run for run in sweep}
    if result and {usual.alpha, PROPOSED_ALPHA} <= runs.keys():
        now, proposed = _stressed(runs[usual.alpha]), _stressed(runs[PROPOSED_ALPHA])
        say(
            f"With our default settings (α = {usual.alpha:g}, breaking at clauses), {now[0]} of "
            f"those tied to the situation are, and {now[1]} of the others, in "
            f"{counted(result, runs[usual.alpha].flagged, 'posts')} that the model flags. The "
            f"button “Favour stressed phrases” (α = {PROPOSED_ALPHA:g}) makes that {proposed[0]} "
            f"and {proposed[1]}.",
            lead="Not every highlighted phrase is stressed on its own.",
        )


def _stressed(run: Run) -> tuple[str, str]:
    return share(run.dependent.stressed_phrases), share(run.independent.stressed_phrases)
