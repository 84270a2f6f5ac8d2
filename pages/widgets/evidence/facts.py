"""The parts of a facts label, for any model."""

from collections.abc import Sequence

import streamlit as st

from core.evaluation.charts import calibration_chart
from core.evaluation.checks import CheckResult
from core.evaluation.facts import BinaryFacts, true_alert_share
from core.registry.evidence import Evidence
from pages.widgets.evidence.text import counted, figure, note, say, span
from pages.widgets.shared.messages import literal, table

FIGURES = {
    "accuracy": "Right answers (accuracy)",
    "recall": "Real cases found (recall, sensitivity)",
    "specificity": "Others left alone (specificity)",
    "precision": "Alerts that were true (precision)",
    "f1": "F1",
    "auc": "AUC",
    "calibration_error": "Calibration error",
}


def measured_facts(result: Evidence, facts: BinaryFacts, unit: str) -> None:
    """Figures with intervals, calibration, what an alert is worth, and results by group."""
    figures, calibration = st.columns(2, gap="large")
    with figures:
        st.subheader(literal(f"On {counted(result, facts.count, unit)}"), anchor=False)
        note(result.source)
        table(
            ("Figure", "Value", "95% interval"),
            [
                (title, figure(getattr(facts, name)), span(facts.intervals.get(name)))
                for name, title in FIGURES.items()
            ],
        )
        note("Resampling adds noise, so the calibration error's interval runs high.")
    with calibration:
        st.subheader("Does 70% mean 70%?", anchor=False)
        st.altair_chart(calibration_chart(facts), alt="Observed share at each score")
        note(f"On the dashed line, it does. Larger dots hold more {unit}.")
    _alerts(facts, unit)
    for name, groups in facts.groups.items():
        name = "situation" if name == "context" else name
        st.subheader(literal(f"By {name}"), anchor=False)
        table(
            (name.capitalize(), unit.capitalize(), "Accuracy", "Recall", "Specificity", "F1"),
            [
                (g.group, g.count, *map(figure, (g.accuracy, g.recall, g.specificity, g.f1)))
                for g in groups
            ],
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
    percent = st.slider(label, 1, 60, 10, format="%d%%", key="prevalence", persist_state="session")
    share = percent / 100
    true, false = 1000 * share * recall, 1000 * (1 - share) * (1 - specificity)
    say(
        f"Of 1,000 {unit}, the model would flag {true:.0f} rightly and {false:.0f} wrongly, and "
        f"miss {1000 * share - true:.0f}. This assumes that it does as well there as on its test "
        "data.",
        lead=f"{true_alert_share(recall, specificity, share):.0%} of alerts would be true.",
    )
