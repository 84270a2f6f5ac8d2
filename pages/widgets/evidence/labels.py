"""The facts label of each kind of model: what it says of itself, and what was measured."""

from collections.abc import Sequence

import streamlit as st

from core.evaluation.charts import calibration_chart
from core.evaluation.checks import CheckResult
from core.evaluation.facts import BinaryFacts, true_alert_share
from core.evaluation.phrases.records import ClassifierEvidence, ContextFacts
from core.evaluation.ranking.records import AttentionEvidence
from core.evaluation.signs.records import SignEvidence
from core.registry.catalogue import ModelEntry
from core.registry.evidence import Evidence
from core.reports.phrases.wording import context_set_title
from core.signs.concepts import title
from pages.widgets.evidence.parts import (
    counted,
    figure,
    figures,
    measured,
    note,
    say,
    share,
)
from pages.widgets.shared.controls import kept
from pages.widgets.shared.messages import literal, table

RARE = 0.01
FIGURES = {
    "accuracy": "Right answers (accuracy)",
    "recall": "Real cases found (recall, sensitivity)",
    "specificity": "Others left alone (specificity)",
    "precision": "Alerts that were true (precision)",
    "f1": "F1",
    "auc": "AUC",
    "calibration_error": "Calibration error",
}


def stress_label(model: ModelEntry) -> None:
    """What the model says of itself, then what was measured."""
    table(None, model.about.items())
    if not (results := measured(model, ClassifierEvidence)):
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


def _contexts(result: ClassifierEvidence, found: ContextFacts) -> None:
    st.subheader("Telling situations apart", anchor=False)
    say(
        f"{context_set_title(result.context_set)}: accuracy {figure(found.accuracy)} on "
        f"{counted(result, found.count, 'texts')} (95% interval "
        f"{figure(found.intervals.get('accuracy'))}). {result.source}"
    )
    rows = [
        (c.context, c.count, *((c.precision, c.recall, c.f1) if c.count else [None] * 3))
        for c in found.classes
    ]
    figures(("Situation", "Texts", "Precision", "Recall", "F1"), rows)


def signs_label(model: ModelEntry) -> None:
    """What the reader says of itself, then what was measured."""
    table(None, model.about.items())
    results = sorted(measured(model, SignEvidence), key=lambda result: not result.real)
    for result in results:
        _sign_figures(result)
    for result in results[:1]:
        behaviour(result.checks)


def _sign_figures(result: SignEvidence) -> None:
    rates = {figure.name: figure.reader.value for figure in result.figures}
    kind = "whole posts" if "no-crisis" in rates else "real passages"
    st.subheader(f"On {kind if result.real else 'labelled sentences'}", anchor=False)
    note(result.source)
    figures(
        ("Figure", "Texts", "Sign reader (95% interval)", "A word list"),
        [(f.title, f.count, f.reader, f.lexicon) for f in result.figures],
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
    about, results = st.container(), measured(model, AttentionEvidence)
    meaning = [("What the score means", main.meaning) for main in results[:1]]
    others = [("Also tested on", _in_brief(other)) for other in results[1:]]
    with about:
        table(None, [*meaning, *model.about.items(), *others])
    for main in results[:1]:
        measured_facts(main, main.facts, model.facts.unit or "people")
        behaviour(main.checks)


def _in_brief(result: AttentionEvidence) -> str:
    facts = result.facts
    return (
        f"{result.source} AUC {figure(facts.auc)}, recall {figure(facts.recall)}, "
        f"specificity {figure(facts.specificity)}."
    )


def measured_facts(result: Evidence, facts: BinaryFacts, unit: str) -> None:
    """Figures with intervals, calibration, what an alert is worth, and results by group."""
    values, calibration = st.columns(2, gap="large")
    with values:
        st.subheader(literal(f"On {counted(result, facts.count, unit)}"), anchor=False)
        note(result.source)
        rows = [(FIGURES[n], getattr(facts, n), facts.intervals.get(n)) for n in FIGURES]
        figures(("Figure", "Value", "95% interval"), rows)
        note("Resampling adds noise, so the calibration error's interval runs high.")
    with calibration:
        st.subheader("Does 70% mean 70%?", anchor=False)
        st.altair_chart(calibration_chart(facts), alt="Observed share at each score")
        note(f"On the dashed line, it does. Larger dots hold more {unit}.")
    _alerts(facts, unit)
    for name, groups in facts.groups.items():
        name = "situation" if name == "context" else name
        st.subheader(literal(f"By {name}"), anchor=False)
        figures(
            (name.capitalize(), unit.capitalize(), "Accuracy", "Recall", "Specificity", "F1"),
            [(g.group, g.count, g.accuracy, g.recall, g.specificity, g.f1) for g in groups],
        )


def behaviour(checks: Sequence[CheckResult]) -> None:
    """How each check went, with its sentences folded away."""
    if not checks:
        return
    st.subheader("Behaviour checks", anchor=False)
    st.caption("A few model-written sentences for each. They show habits, not rates.")
    table(
        ("Check", "What should happen", "Result"),
        [(check.check, check.expected, _outcome(check)) for check in checks],
    )
    cases = [
        (check.check, c.text, c.answer or figure(c.score), "Passed" if c.passed else "Failed")
        for check in checks
        for c in check.cases
    ]
    if cases:
        with st.expander("Every sentence, with the model's answer"):
            table(("Check", "Model-written sentence", "Answer", "Result"), cases)


def _outcome(check: CheckResult) -> str:
    failed = check.total - check.passed
    return f"Failed {failed} of {check.total}" if failed else f"Passed all {check.total}"


@st.fragment
def _alerts(facts: BinaryFacts, unit: str) -> None:
    st.subheader("What would an alert be worth in your clinic?", anchor=False)
    recall, specificity = facts.recall, facts.specificity
    if recall is None or specificity is None:
        st.write("Not measured: the test data had only one of the two labels.")
        return
    label = literal(f"Share of {unit} that really have the label")
    percent = st.slider(label, 1, 60, 10, format="%d%%", **kept("prevalence"))
    share = percent / 100
    true, false = 1000 * share * recall, 1000 * (1 - share) * (1 - specificity)
    say(
        f"Of 1,000 {unit}, the model would flag {true:.0f} rightly and {false:.0f} wrongly, and "
        f"miss {1000 * share - true:.0f}. This assumes that it does as well there as on its test "
        "data.",
        lead=f"{true_alert_share(recall, specificity, share):.0%} of alerts would be true.",
    )
