"""What a clinician asks first, answered for the default models."""

from contextlib import suppress

import streamlit as st

from core.errors import InputError
from core.registry import catalogue
from core.registry.kinds import Role
from core.reports.shared.templates import fill
from pages.widgets.evidence.signs_label import sign_answers
from pages.widgets.evidence.stress_label import stress_answers
from pages.widgets.evidence.text import NOT_MEASURED, Answers, note, say

QUESTIONS = Answers(
    "How often does it miss?",
    "How often is it wrong about a well person?",
    "What was that measured on?",
)
ANSWERED_BY = {"Signs.": (Role.SIGNS, sign_answers), "Stress score.": (Role.STRESS, stress_answers)}


def headlines() -> None:
    """A result that cannot be read counts as not measured here. Its tab says why."""
    answers = dict.fromkeys(ANSWERED_BY, NOT_MEASURED)
    for name, (role, answer) in ANSWERED_BY.items():
        with suppress(InputError):
            answers[name] = answer(catalogue.find(None, role))
    for place, column in enumerate(st.columns(len(QUESTIONS), border=True)):
        with column:
            st.html(fill('<h2 class="pl-set">{{ text }}</h2>', text=QUESTIONS[place]))
            for name, said in answers.items():
                say(said[place], lead=name)
    note(
        "Nothing here has been tested on patients. Highlights and rankings show what a model used, "
        "not what caused anyone's distress. The tabs below give each model's facts label, and the "
        "experiments for researchers."
    )
