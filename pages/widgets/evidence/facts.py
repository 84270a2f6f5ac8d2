"""A model's facts label, drawn from what ``binary_facts`` measured."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from core.evaluation.facts.charts import calibration_chart
from core.evaluation.facts.prevalence import true_alert_share
from pages.widgets.shared.tables import table

FIGURES = {
    "accuracy": "Right answers (accuracy)",
    "recall": "Real cases found (recall, sensitivity)",
    "specificity": "Others left alone (specificity)",
    "precision": "Alerts that were true (precision)",
    "f1": "F1",
    "auc": "AUC",
    "calibration_error": "Calibration error",
}


def facts_label(
    key: str,
    facts: Mapping[str, Any],
    about: Mapping[str, str],
    unit: str = "posts",
    checks: Sequence[Mapping[str, Any]] = (),
) -> None:
    """``about`` holds rows such as Use, Not for, Label and Data.

    Each of ``checks`` has ``check``, ``expected``, ``passed`` and ``total``.
    """
    table(None, about.items())
    figures, calibration = st.columns(2, gap="large")
    with figures:
        st.subheader(f"On {facts['count']:,} held-out {unit}", anchor=False)
        table(
            ("Figure", "Value", "95% interval"),
            [
                (
                    title,
                    figure(facts[name]),
                    " to ".join(map(figure, facts["intervals"][name] or ())),
                )
                for name, title in FIGURES.items()
            ],
        )
        st.caption("Resampling adds noise, so the calibration error's interval runs high.")
    with calibration:
        st.subheader("Does 70% mean 70%?", anchor=False)
        st.altair_chart(calibration_chart(facts), alt="Observed share at each score")
        st.caption(f"On the dashed line, it does. Larger dots hold more {unit}.")
    _alerts(key, facts, unit)
    for name, rows in facts["groups"].items():
        st.subheader(f"By {name}", anchor=False)
        shown = ("accuracy", "recall", "specificity", "f1")
        table(
            (name.capitalize(), unit.capitalize(), "Accuracy", "Recall", "Specificity", "F1"),
            [(row["group"], row["count"], *(figure(row[m]) for m in shown)) for row in rows],
        )
    if checks:
        st.subheader("Behaviour checks", anchor=False)
        st.caption("A few model-written sentences for each. They show habits, not rates.")
        table(
            ("Check", "What should happen", "Result"),
            [(c["check"], c["expected"], _outcome(c["passed"], c["total"])) for c in checks],
        )


def figure(value: float | None) -> str:
    """A metric, or that it could not be measured."""
    return "not measured" if value is None else f"{value:.3f}"


def _outcome(passed: int, total: int) -> str:
    return f"Passed all {total}" if passed == total else f"Failed {total - passed} of {total}"


@st.fragment
def _alerts(key: str, facts: Mapping[str, Any], unit: str) -> None:
    st.subheader("What would an alert be worth in your clinic?", anchor=False)
    recall, specificity = facts["recall"], facts["specificity"]
    if recall is None or specificity is None:
        st.write("Not measured: the test data had only one of the two labels.")
        return
    label = f"Share of {unit} that really have the label"
    share = st.slider(label, 1, 60, 10, format="%d%%", key=f"prevalence-{key}") / 100
    true, false = 1000 * share * recall, 1000 * (1 - share) * (1 - specificity)
    st.write(
        f"**{true_alert_share(recall, specificity, share):.0%} of alerts would be true.** Of 1,000 "
        f"{unit}, the model would flag {true:.0f} rightly and {false:.0f} wrongly, and miss "
        f"{1000 * share - true:.0f}. This assumes that it does as well there as on its test data."
    )
