"""The facts label of each kind of model: what it says of itself, and what was measured."""

import streamlit as st

from core.evaluation.facts import true_alert_share
from core.evaluation.phrases.records import ClassifierEvidence, ContextFacts
from core.evaluation.ranking.records import AttentionEvidence
from core.evaluation.signs.records import SignEvidence
from core.registry.catalogue import ModelEntry
from core.reports.phrases.wording import context_set_title
from core.signs.concepts import title
from pages.widgets.evidence.facts import behaviour, measured_facts
from pages.widgets.evidence.models import not_measured, stored
from pages.widgets.evidence.text import counted, figure, note, say, share, span
from pages.widgets.shared.messages import table

RARE = 0.01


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


def signs_label(model: ModelEntry) -> None:
    """What the reader says of itself, then what was measured."""
    table(None, model.about.items())
    results = sorted(stored(model, SignEvidence), key=lambda result: not result.real)
    if not results:
        not_measured(model, SignEvidence)
    for result in results:
        _figures(result)
    for result in results[:1]:
        behaviour(result.checks)


def _figures(result: SignEvidence) -> None:
    rates = {figure.name: figure.reader.value for figure in result.figures}
    kind = "whole posts" if "no-crisis" in rates else "real passages"
    st.subheader(f"On {kind if result.real else 'labelled sentences'}", anchor=False)
    note(result.source)
    table(
        ("Figure", "Texts", "Sign reader (95% interval)", "A word list"),
        [(f.title, f"{f.count:,}", f.reader, f.lexicon or "not measured") for f in result.figures],
    )
    if {"urgent", "everyday"} <= rates.keys() and rates["urgent"]:
        true = true_alert_share(rates["urgent"], 1 - rates["everyday"], RARE)
        say(
            "This assumes that the other posts are like the short ordinary ones here. Posts that "
            "talk about these subjects are marked wrongly more often.",
            lead=f"If {RARE:.0%} of a person's posts were urgent, {true:.0%} of the posts marked "
            "“Read first” would be.",
        )
    with st.expander("Each concept, as the writer's own present sign"):
        table(
            ("Concept", "Texts that state it", "Found", "Right when found"),
            [
                (title(c.concept), c.count, share(c.recall), share(c.precision))
                for c in result.concepts
            ],
        )


def ranker_label(model: ModelEntry) -> None:
    """What the ranker says of itself, then its main test. Any other test gets a row."""
    if not (results := stored(model, AttentionEvidence)):
        table(None, model.about.items())
        not_measured(model, AttentionEvidence)
        return
    main, *others = results
    rows = [("What the score means", main.meaning), *model.about.items()]
    rows += [("Also tested on", _in_brief(other)) for other in others]
    table(None, rows)
    measured_facts(main, main.facts, model.facts.unit or "people")
    behaviour(main.checks)


def _in_brief(result: AttentionEvidence) -> str:
    facts = result.facts
    return (
        f"{result.source} AUC {figure(facts.auc)}, recall {figure(facts.recall)}, "
        f"specificity {figure(facts.specificity)}."
    )
