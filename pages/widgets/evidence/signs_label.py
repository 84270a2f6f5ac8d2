"""A sign reader's facts label."""

import streamlit as st

from core.evaluation.facts.records import true_alert_share
from core.evaluation.signs.records import SignEvidence
from core.registry.catalogue import ModelEntry
from core.registry.evidence import read_evidence
from core.reports.signs.wording import title
from pages.widgets.evidence.facts import behaviour
from pages.widgets.evidence.models import not_measured, stored
from pages.widgets.evidence.text import NOT_MEASURED, Answers, note, say, share
from pages.widgets.shared.tables import table

RARE = 0.01


def sign_answers(model: ModelEntry) -> Answers:
    """For the head of the page."""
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
