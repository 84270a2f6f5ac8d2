"""The Evidence page's experiments on phrases."""

from pathlib import Path
from typing import Any

import streamlit as st

from core.evaluation.phrases import charts
from core.evaluation.phrases.charts import SOURCES
from core.evaluation.phrases.claims import paper_claims, runs_of, standings
from core.phrases.result import PHRASE_SETS
from core.registry import catalogue
from core.registry.kinds import Role
from pages.widgets.evidence.facts import figure
from pages.widgets.evidence.models import stored
from pages.widgets.phrases.result import PROPOSED_ALPHA
from pages.widgets.phrases.settings import BOUNDARIES, SEARCHES, USUAL, model_title
from pages.widgets.shared.tables import table

DEFAULT = catalogue.find(None, Role.STRESS).key
METRICS = ("precision", "recall", "f1", "accuracy")
NOT_RUN = "Not measured. `phraselens evaluate {} FILE --store` fills this section."


def phrase_headlines() -> list[str]:
    """The default model's accuracy, and whether its phrases are in fact stressed."""
    lines = []
    if (facts := stored("classifier").get(DEFAULT)) and facts["stress"]:
        lines.append(
            f"**The stress score agrees with crowd readers on {facts['stress']['accuracy']:.0%} of "
            f"{facts['stress']['count']:,} Reddit posts** that the model never saw. It has not "
            "been tested on patients, or against any clinical measure."
        )
    result = stored("explanations").get(DEFAULT, {"runs": []})
    runs = {run["alpha"]: run for run in runs_of(result, USUAL["boundaries"], USUAL["search"])}
    if {USUAL["alpha"], PROPOSED_ALPHA} <= runs.keys():
        usual, proposed = (
            [_share(runs[alpha][kind]["stressed_phrases"]) for kind in PHRASE_SETS]
            for alpha in (USUAL["alpha"], PROPOSED_ALPHA)
        )
        lines.append(
            f"**Not every highlighted phrase is stressed on its own.** With the paper's setting, "
            f"{usual[0]} of those tied to the situation are, and {usual[1]} of the others. The "
            f"button “Favour stressed phrases” (α = {PROPOSED_ALPHA:g}) raises that to "
            f"{proposed[0]} and {proposed[1]}."
        )
    return lines


def paper_evidence() -> None:
    """Swanson et al.'s claims, then their tables and figures."""
    classifiers, explanations = stored("classifier"), stored("explanations")
    st.header("Did Swanson, Hsu and Suzgun's claims hold?", anchor=False)
    shipped = (
        {m: r for m, r in each.items() if Path(m).name == m} for each in (classifiers, explanations)
    )
    table(("Claim", "Verdict", "Why"), paper_claims(*shipped))
    for task, title in (("stress", "Stress"), ("context", "Context (averaged over the classes)")):
        st.subheader(title, anchor=False)
        table(
            ("Model", "Posts", "Precision", "Recall", "F1", "Accuracy"),
            [
                (model_title(model), found["count"], *(figure(found[m]) for m in METRICS))
                for model, result in classifiers.items()
                if (found := result[task])
            ],
        )
    st.header("Stress and entropy of the explanations", anchor=False)
    if not explanations:
        st.info(NOT_RUN.format("explanations"))
        return
    with st.container(horizontal=True):
        result = explanations[st.selectbox("Model", explanations, format_func=model_title)]
        boundaries = _pick("Phrases break at", result["runs"], "boundaries", BOUNDARIES)
        runs = [run for run in result["runs"] if run["boundaries"] == boundaries]
        runs = runs_of(result, boundaries, _pick("Search", runs, "search", SEARCHES))
    table(
        ("α", "Text", "Mean stress", "Mean entropy", "Phrases stressed alone"),
        [
            (
                alpha,
                SOURCES[source],
                *_means(run[source]),
                _share(run[source].get("stressed_phrases")),
            )
            for alpha, run, source in [
                ("–", runs[0], "original"),
                *((f"{run['alpha']:g}", run, kind) for run in runs for kind in PHRASE_SETS),
            ]
        ],
    )
    st.caption(
        f"Mean ± standard deviation over {runs[0]['explained']} posts labelled as stressed. The "
        f"last column counts the {runs[0]['flagged']} of them that the model flags. Entropy is 0 "
        f"when the situation is certain and {result['most_entropy']:.2f} when it is unknown."
    )
    for column, measure in zip(st.columns(2), ("stress", "entropy"), strict=True):
        column.altair_chart(charts.by_alpha(runs, measure), alt=f"Mean {measure} at each α")
    _distributions(runs, result["most_entropy"])


def _distributions(runs: list[dict[str, Any]], most_entropy: float) -> None:
    st.subheader("Post by post", anchor=False)
    by_alpha = {f"{run['alpha']:g}": run for run in runs}
    run = by_alpha[st.radio("At α =", by_alpha, len(runs) - 1, horizontal=True)]
    tops = {"stress": 1.0, "entropy": most_entropy}
    for column, (measure, top) in zip(st.columns(2), tops.items(), strict=True):
        chart = charts.distribution(run, measure, top)
        column.altair_chart(chart, alt=f"How many posts have each {measure}")
    table(
        ("Wilcoxon signed-rank test", "Measure", "p"),
        [
            (
                " against ".join(SOURCES[side] for side in t["between"]),
                t["measure"],
                f"{t['p']:.1e}",
            )
            for t in run["wilcoxon"]
        ],
    )


def rival_evidence() -> None:
    """Our phrases against SHAP, LIME and chance."""
    st.header("Would SHAP or LIME do better?", anchor=False)
    results = stored("comparison")
    if not results:
        st.info(NOT_RUN.format("comparison"))
        return
    st.write(
        "Each method highlights the same number of words in the same posts. SHAP and LIME pick "
        "single words for stress alone; our phrases must also be readable, and say something "
        "about the situation."
    )
    with st.container(horizontal=True):
        result = results[st.selectbox("Model", results, format_func=model_title, key="rival-model")]
        settings = st.selectbox(
            "Our settings",
            dict.fromkeys((row["alpha"], row["boundaries"]) for row in result["rows"]),
            format_func=lambda pair: f"α = {pair[0]:g}, {pair[1]}",
        )
        kind = st.selectbox("Explanation", PHRASE_SETS, format_func=SOURCES.__getitem__)
    rows = [
        r for r in result["rows"] if (r["alpha"], r["boundaries"], r["kind"]) == (*settings, kind)
    ]
    st.markdown("\n".join(f"- {sentence}" for sentence in standings(rows)))
    measures = list(charts.BETTER)
    table(
        ("Method", *(measure.capitalize() for measure in measures)),
        [(row["method"], *(f"{row[measure]:.3f}" for measure in measures)) for row in rows],
    )
    st.caption(
        f"Means over {result['posts']} posts; LIME drew {result['lime_samples']:,} samples. "
        "Sufficiency: how far stress falls when only the highlights are kept. Comprehensiveness: "
        "how far it falls when they are removed. Stability: the overlap of two seeds' highlights. "
        "Fragments: separate pieces to read. Seconds: processor time for a post."
    )
    columns = st.columns(2)
    for place, measure in enumerate(measures):
        chart = charts.comparison(rows, measure)
        columns[place % 2].altair_chart(chart, alt=f"{measure.capitalize()} of each method")


def _pick(label: str, runs: list[dict[str, Any]], field: str, titles: dict[str, str]) -> str:
    present = [value for value in titles if any(run[field] == value for run in runs)]
    return st.selectbox(label, present, format_func=titles.__getitem__)


def _means(figures: dict[str, Any]) -> list[str]:
    return [f"{figures[m]:.2f} ± {figures[f'{m}_sd']:.2f}" for m in ("stress", "entropy")]


def _share(value: float | None) -> str:
    return "–" if value is None else f"{value:.0%}"
