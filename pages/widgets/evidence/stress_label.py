"""A stress model's facts label."""

import streamlit as st

from core.evaluation.phrases.records import ClassifierEvidence, ContextFacts
from core.registry.catalogue import Entry
from pages.widgets.evidence.facts import behaviour, measured_facts
from pages.widgets.evidence.models import not_measured, stored
from pages.widgets.evidence.text import counted, figure, say, span
from pages.widgets.shared.tables import table


def stress_label(model: Entry) -> None:
    """What the model says of itself, then what was measured."""
    table(None, model.about.items())
    if not (results := stored(model, ClassifierEvidence)):
        not_measured(model, ClassifierEvidence)
        return
    main = next((result for result in results if result.stress), results[0])
    if main.stress:
        measured_facts(main, main.stress, model.facts.unit or "posts")
    else:
        st.write(model.label.say("Stress was not measured: the test data had no stress labels."))
    behaviour(main.checks)
    for result in results:
        if result.context:
            _contexts(result, result.context)


def _contexts(result: ClassifierEvidence, figures: ContextFacts) -> None:
    st.subheader("Telling situations apart", anchor=False)
    say(
        f"The set “{result.context_set}”: accuracy {figure(figures.accuracy)} on "
        f"{counted(result, figures.count, 'texts')} (95% interval "
        f"{span(figures.intervals.get('accuracy'))}). {result.source}"
    )
    table(
        ("Situation", "Texts", "Precision", "Recall", "F1"),
        [
            (row.context, row.count, *(figure(value if row.count else None) for value in values))
            for row in figures.classes
            for values in [(row.precision, row.recall, row.f1)]
        ],
    )
