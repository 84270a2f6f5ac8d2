"""The Evidence page's facts labels for the stress models."""

from pathlib import Path
from typing import Any

import streamlit as st

from core.registry import catalogue
from core.registry.evidence import evidence_name, read_evidence
from core.registry.kinds import Role
from pages.widgets.evidence.facts import facts_label, figure
from pages.widgets.shared.tables import table


def stored(name: str) -> dict[str, dict[str, Any]]:
    """Each offered model's stored result of this name, for those that have one."""
    offered = catalogue.offered(Role.STRESS).items()
    return {key: found for key, entry in offered if (found := read_evidence(entry.path, name))}


def model_facts(model: str) -> None:
    """What the model says of itself, then what was measured."""
    about = catalogue.find(model, Role.STRESS).facts.about
    result = stored("classifier").get(model)
    if not result or not result["stress"]:
        table(None, about.items())
        st.info("Not measured. `phraselens evaluate classifier FILE --store` fills this label.")
        return
    facts_label(Path(model).name, result["stress"], about, "posts", result["checks"])
    for each in (result, stored(evidence_name("classifier", 1)).get(model)):
        if each and each["context"]:
            _contexts(each["context_set"], each["context"])


def _contexts(name: str, figures: dict[str, Any]) -> None:
    st.subheader("Telling situations apart", anchor=False)
    low, high = figures["intervals"]["accuracy"]
    st.text(
        f"The set “{name}”: right on {figures['accuracy']:.1%} of {figures['count']:,} held-out "
        f"texts (95% interval {low:.1%} to {high:.1%})."
    )
    table(
        ("Situation", "Texts", "Precision", "Recall", "F1"),
        [
            (row["context"], row["count"], *(figure(row[m]) for m in ("precision", "recall", "f1")))
            for row in figures["classes"]
        ],
    )
