"""What a clinician asks first, answered for the default models."""

from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from core.errors import InputError
from core.evaluation.phrases.records import ClassifierEvidence
from core.evaluation.signs.records import SignEvidence
from core.registry import catalogue
from core.registry.catalogue import ModelEntry
from core.registry.evidence import read_evidence
from core.registry.kinds import Role
from pages.widgets.evidence.parts import counted, note, say, share
from pages.widgets.shared.messages import heading

EVERYDAY = "classifier-everyday"
"""A result on ordinary texts, none labelled stressed, with their kinds as contexts."""


class Answers(NamedTuple):
    """A sentence or two of one model, for each question at the head of the page."""

    misses: str
    false_alarms: str
    measured_on: str


NOT_MEASURED = Answers("Not measured.", "Not measured.", "Not measured.")
QUESTIONS = Answers(
    "How often does it miss?",
    "How often is it wrong about a well person?",
    "What was that measured on?",
)


def headlines() -> None:
    """A result that cannot be read counts as not measured here. Its tab says why."""
    asked = {"Signs.": (Role.SIGNS, sign_answers), "Stress score.": (Role.STRESS, stress_answers)}
    answers = dict.fromkeys(asked, NOT_MEASURED)
    for name, (role, answer) in asked.items():
        with suppress(InputError):
            answers[name] = answer(catalogue.find(None, role))
    for place, column in enumerate(st.columns(len(QUESTIONS), border=True)):
        with column:
            heading(QUESTIONS[place])
            for name, said in answers.items():
                say(said[place], lead=name)
    note(
        "Nothing here has been tested on patients. Highlights and rankings show what a model used, "
        "not what caused anyone's distress. The tabs below give each model's facts label, and the "
        "experiments for researchers."
    )


def sign_answers(model: ModelEntry) -> Answers:
    result = read_evidence(model.path, SignEvidence, "signs-posts")
    rates = {figure.name: figure.reader.value for figure in result.figures} if result else {}
    if not result or not rates.keys() >= {"crisis-shown", "urgent", "everyday", "everyday-long"}:
        return NOT_MEASURED
    return Answers(
        f"It shows nothing for {1 - rates['crisis-shown']:.0%} of the posts that tell of the "
        f"writer's own suicide, self-harm or abuse. It puts {rates['urgent']:.0%} of urgent posts "
        "under “Read first”.",
        f"Of 1,000 ordinary posts, it puts {1000 * rates['everyday']:.1f} short ones or "
        f"{1000 * rates['everyday-long']:.1f} longer ones under “Read first”.",
        result.source,
    )


def stress_answers(model: ModelEntry) -> Answers:
    result = read_evidence(model.path, ClassifierEvidence)
    facts = result.stress if result else None
    if not result or not facts or facts.recall is None or facts.specificity is None:
        return NOT_MEASURED
    missed = f"It misses {1 - facts.recall:.0%} of the posts that readers called stressed."
    alarms = f"{1 - facts.specificity:.0%} of posts stressed that readers did not."
    measured = f"{counted(result, facts.count, 'posts')}. {result.source}"
    everyday = read_evidence(model.path, ClassifierEvidence, EVERYDAY)
    if not (everyday and everyday.stress and (kinds := everyday.stress.groups.get("context"))):
        return Answers(missed, f"It calls {alarms}", measured)
    each = ", ".join(f"{share(1 - kind.accuracy)} of {kind.group}" for kind in kinds)
    return Answers(
        missed,
        f"Called stressed: {each}. In forums about hardship, it calls {alarms}",
        f"{measured} Also {counted(everyday, everyday.stress.count, 'texts')}. {everyday.source}",
    )
