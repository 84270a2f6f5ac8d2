"""The tab on a ranker's attention."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import streamlit as st

from core.evaluation.charts import METRICS, ORDERS, erasure_chart, top_n_chart
from core.evaluation.ranking.claims import critics_claims, network_tested, paper_claims
from core.evaluation.ranking.records import (
    FAR,
    TOLERANCE,
    Agreement,
    AttentionEvidence,
    EarlyDetection,
)
from core.registry.catalogue import ModelEntry
from pages.widgets.evidence.parts import (
    claims_table,
    counted,
    figures,
    measured,
    note,
    say,
)
from pages.widgets.shared.controls import switch
from pages.widgets.shared.messages import table

CALLS = {
    "all": "All with two posts or more",
    "called_positive": "Of those, called positive",
    "called_negative": "Of those, called negative",
}


def attention_evidence(model: ModelEntry) -> None:
    """What held in each of its tests, then each experiment on the test that the reader chooses."""
    st.header("Did Amini and Kosseim's claims hold?", anchor=False)
    if not (results := measured(model, AttentionEvidence)):
        return
    tests = dict(_tests(results, model.facts.unit or "people"))
    say(network_tested(results[0]))
    _claims(tests, results)
    st.header("The experiments", anchor=False)
    first = next((place for place, result in enumerate(results) if result.rival), 0)
    result = (
        tests[st.selectbox("Show the detail for", tests, first)] if len(tests) > 1 else results[0]
    )
    note(result.source)
    _top_posts(result)
    if result.agreement:
        _order(result.agreement)
    if result.faithfulness:
        _critics(result)
    _early(result.early_detection)


def _tests(
    results: Sequence[AttentionEvidence], unit: str
) -> Iterator[tuple[str, AttentionEvidence]]:
    """Each test under a title. A rival that was measured on the same people follows its test."""
    for number, result in enumerate(results, 1):
        people, posts = counted(result, result.facts.count, unit), result.posts / result.facts.count
        yield f"Test {number}: {people}, {posts:,.0f} posts each on average", result
        if rival := result.rival:
            name = "the published network" if rival.settings.network == "paper" else rival.model
            yield f"Test {number}, with {name}", replace(rival, about=result.source, held_out=True)


def _claims(tests: Mapping[str, AttentionEvidence], results: Sequence[AttentionEvidence]) -> None:
    claims_table({title: paper_claims(result) for title, result in tests.items()})
    with st.container(gap="xxsmall"):
        for number, result in enumerate(results, 1):
            also = f" {network_tested(result.rival, 'Also tested on')}" if result.rival else ""
            note(f"Test {number}: {result.source}{also}")
        note(
            "A person is called positive at a score of 0.5. “Not shown” means that the control "
            "did about as well. The paper's own figures come from the eRisk anorexia collection "
            "and ELMo, and are not reproduced here."
        )
    st.subheader("Does the attention answer its critics?", anchor=False)
    claims_table({title: critics_claims(result) for title, result in tests.items()})


def _top_posts(result: AttentionEvidence) -> None:
    curves, weights = st.columns([3, 2], gap="large")
    with curves:
        st.subheader("Given only the top posts", anchor=False)
        metric = switch("Figure", "attention-metric", METRICS)
        st.altair_chart(top_n_chart(result, metric), alt="The figure by number of posts used")
        note(
            "“Equal weights” keeps the threshold that was fitted for attention, so it is no fair "
            "rival. The claim above is judged against a model trained without attention."
        )
    with weights:
        st.subheader("The n-th highest weight", anchor=False)
        figures(
            ("n", "Called positive", "Called negative", "Ratio"),
            [(w.n, w.positive, w.negative, w.ratio) for w in result.nth_weights],
        )


def _order(found: Agreement) -> None:
    st.subheader("Do the right posts come first?", anchor=False)
    note(f"For the {found.people:,} people with both kinds of labelled post.")
    orders = {"attention": found.attention, "longest": found.longest, "random": found.random}
    figures(
        ("Order", "Agreement with post labels (AUC)", "95% interval", "A positive post is first"),
        [
            (ORDERS[name], order.auc, order.auc_interval, f"{order.first:.0%}")
            for name, order in orders.items()
        ],
    )


def _critics(result: AttentionEvidence) -> None:
    st.subheader("Would other weights do as well? (Jain and Wallace)", anchor=False)
    table(
        ("People", "Weights shuffled", "Weights given longest first", "An adversary's weights"),
        [
            (
                f"{CALLS[name]} ({group.people:,})",
                *(
                    f"score moves {swap.median_change:.2f}; {swap.flipped:.0%} of calls change"
                    for swap in (group.swaps.shuffled, group.swaps.longest)
                ),
                f"succeed for {group.swaps.adversarial.far:.0%}",
            )
            for name, group in result.faithfulness.items()
        ],
    )
    lone = result.facts.count - max(group.people for group in result.faithfulness.values())
    left_out = f"Left out: {lone:,} with one post, whose weight cannot move. " if lone else ""
    note(
        f"{left_out}Moves are medians. An adversary succeeds with quite different weights "
        f"(Jensen-Shannon divergence above {FAR} of at most 0.69) that keep the score within "
        f"{TOLERANCE}. Where it does, the top posts are one explanation of the score among several."
    )
    if positive := result.faithfulness.get("called_positive"):
        st.subheader("Erasing posts (Serrano and Smith)", anchor=False)
        chart, values = st.columns(2, gap="large")
        chart.altair_chart(erasure_chart(result), alt="Posts erased before the call changes")
        with values:
            figures(
                ("Order", "One post erased: score moves", "and undoes the call"),
                [
                    (ORDERS[order], erased.first_change, f"{erased.first_flips:.0%}")
                    for order, erased in vars(positive.erasure).items()
                ],
            )


def _early(found: EarlyDetection | None) -> None:
    st.subheader("Early detection (eRisk)", anchor=False)
    if not found:
        st.write("Not measured: it needs positive histories whose posts are all dated.")
        return
    figures(
        ("People with dated posts", "ERDE 5", "ERDE 50", "Speed", "Latency-weighted F1"),
        [(found.people, found.erde_5, found.erde_50, found.speed, found.latency_weighted_f1)],
    )
