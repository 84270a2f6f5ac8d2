"""A stress model's facts label."""

import streamlit as st

from core.evaluation.phrases.records import ClassifierEvidence, ContextFacts
from core.registry.catalogue import ModelEntry
from core.registry.evidence import read_evidence
from core.reports.phrases.wording import context_set_title
from pages.widgets.evidence.facts import behaviour, measured_facts
from pages.widgets.evidence.models import not_measured, stored
from pages.widgets.evidence.text import NOT_MEASURED, Answers, counted, figure, say, share, span
from pages.widgets.shared.tables import table

EVERYDAY = "classifier-everyday"
"""A result on ordinary texts, none labelled stressed, with their kinds as contexts."""


def stress_answers(model: ModelEntry) -> Answers:
    """For the head of the page."""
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


def stress_label(model: ModelEntry) -> None:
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
        f"{context_set_title(result.context_set)}: accuracy {figure(figures.accuracy)} on "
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
