"""The rankers' part of the Evidence page, drawn from the results stored beside them."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from core.evaluation.ranking.charts import METRICS, ORDERS, erasure_chart, top_n_chart
from core.evaluation.ranking.claims import Claim, critics_claims, paper_claims
from core.evaluation.ranking.swaps import FAR, TOLERANCE
from core.registry import catalogue
from core.registry.evidence import read_evidence
from core.registry.folders import SHIPPED
from core.registry.kinds import Role
from pages.widgets.evidence.facts import facts_label, figure
from pages.widgets.shared.tables import table

Result = Mapping[str, Any]

TESTS = {
    "Eating disorder, 20-post composed histories": ("eating-disorder", "attention"),
    "Eating disorder, long composed histories": ("eating-disorder", "attention-long"),
    "Suicide risk, real users": ("suicide-risk", "attention"),
}
_NOT_STORED = "No results are stored. `phraselens evaluate attention --store` writes them."


def attention_evidence() -> None:
    """A few sentences on what held, then each experiment on the test that the reader chooses."""
    stored = {title: read_evidence(SHIPPED / model, name) for title, (model, name) in TESTS.items()}
    results = {title: result for title, result in stored.items() if result}
    if not results:
        st.info(_NOT_STORED)
        return
    papers = [paper_claims(result) for result in results.values()]
    critics = [critics_claims(result) for result in results.values()]
    st.write(
        f"We put Amini and Kosseim's claims to {len(results)} tests, on people whom the rankers "
        f"had not seen. {_verdicts(papers)}"
    )
    st.write(f"We also ran the checks proposed by critics of attention. {_verdicts(critics)}")
    st.write(
        "**Not tested:** the paper's own figures. They need the eRisk anorexia collection and "
        "ELMo, and we have neither. Our eating-disorder histories are composed from forum posts, "
        "so nothing here is about people with a diagnosis."
    )
    table(
        ("Claim", *results),
        [
            (_sentence(row[0].claim), *(f"{claim.verdict}: {claim.evidence}" for claim in row))
            for claims in (papers, critics)
            for row in zip(*claims, strict=False)
        ],
    )
    st.caption(
        "A person is called positive at a score of 0.5. The plain mean keeps the head and the "
        "threshold that were fitted for attention, so its AUC is the fairer comparison."
    )
    result = results[st.selectbox("Show the detail for", list(results), key="attention-test")]
    st.text(f"{result['about']} {result['facts']['count']:,} people, {result['posts']:,} posts.")
    _top_posts(result)
    _order(result)
    _critics(result)
    _early(result["early_detection"])


def ranker_facts(name: str) -> None:
    """The facts label of a shipped ranker, or of one in a folder."""
    entry = catalogue.find(name, Role.RANKER)
    folder = entry.path
    if not (result := read_evidence(folder, "attention")):
        st.info(_NOT_STORED)
        return
    about = {"What the score means": result["meaning"], **entry.facts.about}
    about["Tested on"] = result["about"] or "Not stated."
    if longer := read_evidence(folder, "attention-long"):
        facts = longer["facts"]
        about["Longer histories"] = (
            f"{longer['about']} AUC {figure(facts['auc'])}, recall {figure(facts['recall'])}, "
            f"specificity {figure(facts['specificity'])}."
        )
    unit = entry.facts.unit or "people"
    facts_label(folder.name, result["facts"], about, unit, result["checks"])
    if not result["checks"]:
        return
    with st.expander("Every behaviour check, with its score"):
        table(
            ("Check", "Model-written sentence", "Score", "Result"),
            [
                (
                    check["check"],
                    c["text"],
                    figure(c["score"]),
                    "Passed" if c["passed"] else "Failed",
                )
                for check in result["checks"]
                for c in check["cases"]
            ],
        )


def _verdicts(tests: Sequence[Sequence[Claim]]) -> str:
    groups: dict[str, list[str]] = {"Held every time": [], "Held in some": [], "Never held": []}
    for row in zip(*tests, strict=False):
        held = sum(bool(claim.held) for claim in row)
        if held == len(row):
            groups["Held every time"].append(row[0].claim)
        elif held:
            groups["Held in some"].append(f"{row[0].claim} ({held} of {len(row)})")
        else:
            groups["Never held"].append(row[0].claim)
    return " ".join(f"**{name}:** {'; '.join(found)}." for name, found in groups.items() if found)


def _sentence(clause: str) -> str:
    return clause[0].upper() + clause[1:]


def _top_posts(result: Result) -> None:
    curves, weights = st.columns([3, 2], gap="large")
    with curves:
        st.subheader("Given only the top posts", anchor=False)
        metric = st.segmented_control(
            "Figure",
            list(METRICS),
            default="f1",
            required=True,
            format_func=METRICS.__getitem__,
            key="attention-metric",
        )
        st.altair_chart(top_n_chart(result, metric), alt="The figure by number of posts used")
    with weights:
        st.subheader("The n-th highest weight", anchor=False)
        table(
            ("n", "Called positive", "Called negative", "Ratio"),
            [
                (row["n"], *(figure(row[name]) for name in ("positive", "negative", "ratio")))
                for row in result["nth_weights"]
            ],
        )


def _order(result: Result) -> None:
    if not (found := result["agreement"]):
        return
    st.subheader("Do the right posts come first?", anchor=False)
    st.caption(f"For the {found['people']:,} people with both kinds of labelled post.")
    table(
        ("Order", "Agreement with post labels (AUC)", "95% interval", "A positive post is first"),
        [
            (
                title,
                figure(row["auc"]),
                " to ".join(map(figure, row["auc_interval"])),
                f"{row['first']:.0%}",
            )
            for order, title in ORDERS.items()
            if (row := found.get(order))
        ],
    )


def _critics(result: Result) -> None:
    groups = result["faithfulness"]
    st.subheader("Would other weights do as well? (Jain and Wallace)", anchor=False)
    table(
        ("People", "Weights shuffled", "Weights given longest first", "An adversary's weights"),
        [
            (
                f"{_sentence(name.replace('_', ' '))} ({group['people']:,})",
                *(
                    f"score moves {row['median_change']:.2f}; {row['flipped']:.0%} of calls change"
                    for row in (group["swaps"]["shuffled"], group["swaps"]["longest"])
                ),
                f"succeed for {group['swaps']['adversarial']['far']:.0%}",
            )
            for name, group in groups.items()
        ],
    )
    st.caption(
        f"Moves are medians. An adversary succeeds with quite different weights (Jensen-Shannon "
        f"divergence above {FAR} of at most 0.69) that keep the score within {TOLERANCE}. Where it "
        "does, the top posts are one explanation of the score among several."
    )
    if positive := groups.get("called_positive"):
        st.subheader("Erasing posts (Serrano and Smith)", anchor=False)
        chart, figures = st.columns(2, gap="large")
        chart.altair_chart(erasure_chart(result), alt="Posts erased before the call changes")
        with figures:
            table(
                ("Order", "One post erased: score moves", "and undoes the call"),
                [
                    (ORDERS[order], figure(row["first_change"]), f"{row['first_flips']:.0%}")
                    for order, row in positive["erasure"].items()
                ],
            )


def _early(found: Result | None) -> None:
    st.subheader("Early detection (eRisk)", anchor=False)
    if not found:
        st.write(
            "Not measured: these histories have no dates. `phraselens evaluate attention` gives "
            "ERDE, speed and latency-weighted F1 for histories that do."
        )
        return
    names = ("erde_5", "erde_50", "speed", "latency_weighted_f1")
    table(
        ("ERDE 5", "ERDE 50", "Speed", "Latency-weighted F1"), [[figure(found[n]) for n in names]]
    )
