"""The few sentences that open the Evidence page. They are about the default models."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from core.errors import InputError
from core.evaluation.phrases.records import ClassifierEvidence, ExplanationEvidence, Run, Sizes
from core.evaluation.signs.records import SignEvidence
from core.phrases.constraints import READABLE, Settings
from core.registry import catalogue
from core.registry.evidence import read_evidence, stored_names
from core.registry.kinds import Role
from pages.widgets.evidence.text import counted, say, share


def headlines() -> None:
    """A result that cannot be read is left out here. Its tab says why."""
    folder = catalogue.find(None, Role.STRESS).path
    with st.container(border=True):
        with suppress(InputError):
            reader = catalogue.find(None, Role.SIGNS).path
            _signs(read_evidence(reader, SignEvidence, "signs-real"))
        with suppress(InputError):
            _accuracy(read_evidence(folder, ClassifierEvidence))
        with suppress(InputError):
            names = stored_names(folder, ExplanationEvidence)
            _phrases([read_evidence(folder, ExplanationEvidence, name) for name in names])
        say(
            "not what caused anyone's distress. The eating-disorder model was trained and tested "
            "on composed histories, never on diagnosed people.",
            lead="Highlights and rankings show what the model used,",
        )


def _signs(result: SignEvidence | None) -> None:
    rates = {figure.name: figure for figure in result.figures} if result else {}
    if (urgent := rates.get("urgent")) and (alike := rates.get("look-alikes")):
        say(
            f"It also marks {alike.reader.value:.0%} of their look-alikes. A language model gave "
            "these labels, and no clinician has reviewed them.",
            lead=f"The sign reader misses {1 - urgent.reader.value:.0%} of {urgent.count:,} urgent "
            "passages from real posts.",
        )


def _accuracy(result: ClassifierEvidence | None) -> None:
    if result and (facts := result.stress):
        say(
            f"{result.source} It has not been tested on patients, or against any clinical measure.",
            lead=f"The default model's stress score matches the label on {facts.accuracy:.0%} of "
            f"{counted(result, facts.count, 'posts')}.",
        )


def _phrases(results: Sequence[ExplanationEvidence | None]) -> None:
    """From the run with the page's own sizes, if there is one."""
    sizes, paper = Sizes.of(READABLE.constraints), Settings().alpha
    for result in (each for each in results if each and each.constraints == sizes):
        sweep = result.sweep(READABLE.constraints.boundaries, READABLE.search)
        runs = {run.alpha: run for run in sweep}
        if {READABLE.alpha, paper} <= runs.keys():
            now, theirs = _stressed(runs[READABLE.alpha]), _stressed(runs[paper])
            say(
                f"With the page's default settings (α = {READABLE.alpha:g}, breaking at clauses), "
                f"{now[0]} of those tied to the situation are, and {now[1]} of the others, in "
                f"{counted(result, runs[paper].flagged, 'posts')} that the model flags. The "
                f"paper's α = {paper:g} makes that {theirs[0]} and {theirs[1]}.",
                lead="Not every highlighted phrase is stressed on its own.",
            )


def _stressed(run: Run) -> tuple[str, str]:
    return share(run.dependent.stressed_phrases), share(run.independent.stressed_phrases)
