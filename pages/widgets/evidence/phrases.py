"""The tab on Swanson et al.'s experiments."""

from collections.abc import Iterable, Mapping, Sequence

import streamlit as st

from core.evaluation.claims import judge
from core.evaluation.phrases import charts
from core.evaluation.phrases.charts import SOURCES
from core.evaluation.phrases.claims import MODEL_CLAIMS, PHRASE_CLAIMS
from core.evaluation.phrases.records import ClassifierEvidence, ExplanationEvidence, Run, Spread
from core.phrases.result import PHRASE_SETS
from core.registry import catalogue
from core.registry.catalogue import Entry
from core.registry.kinds import Role
from pages.widgets.evidence.models import choose_context_set, not_measured, stored
from pages.widgets.evidence.text import claims_table, counted, figure, note, share
from pages.widgets.phrases.settings import BOUNDARIES, SEARCHES
from pages.widgets.shared.tables import table


def phrase_evidence(model: Entry) -> None:
    """The claims on phrases, from the very runs that stand under them; then those on models."""
    st.header("Did Swanson, Hsu and Suzgun's claims hold?", anchor=False)
    if results := stored(model, ExplanationEvidence):
        _explanations(results)
    else:
        not_measured(model, ExplanationEvidence)
    _classifiers()


def _explanations(results: Sequence[ExplanationEvidence]) -> None:
    with st.container(horizontal=True):
        result = choose_context_set(results)
        boundaries = _pick("Phrases break at", (run.boundaries for run in result.runs), BOUNDARIES)
        searches = (run.search for run in result.runs if run.boundaries == boundaries)
        runs = result.sweep(boundaries, _pick("Search", searches, SEARCHES))
    sizes = result.constraints
    note(
        f"{counted(result, runs[0].explained, 'posts')} labelled as stressed. {result.source} At "
        f"most {sizes.max_phrases} phrases of at least {sizes.min_length} words, "
        f"{sizes.min_share:.0%} to {sizes.max_share:.0%} of the post. The paper breaks at any "
        "word, with α = 10; our default breaks at clauses."
    )
    claims_table({"With this model and these settings": judge(PHRASE_CLAIMS, runs)})
    st.subheader("Stress and entropy of the explanations", anchor=False)
    table(
        ("α", "Text", "Mean stress", "Mean entropy", "Phrases stressed alone"),
        [
            ("–", SOURCES["original"], *_cells(runs[0].original)),
            *(
                (f"{run.alpha:g}", SOURCES[kind], *_cells(run.spreads[kind]))
                for run in runs
                for kind in PHRASE_SETS
            ),
        ],
    )
    note(
        f"Mean ± standard deviation. The last column counts the {runs[0].flagged} posts that the "
        f"model flags. Entropy is 0 when the situation is certain and {result.most_entropy:.2f} "
        "when it is unknown."
    )
    for column, measure in zip(st.columns(2), ("stress", "entropy"), strict=True):
        column.altair_chart(charts.by_alpha(runs, measure), alt=f"Mean {measure} at each α")
    _distributions(runs, result.most_entropy)


def _distributions(runs: Sequence[Run], most_entropy: float) -> None:
    st.subheader("Post by post", anchor=False)
    by_alpha = {f"{run.alpha:g}": run for run in runs}
    run = by_alpha[st.radio("At α =", by_alpha, len(by_alpha) - 1, horizontal=True)]
    tops = {"stress": 1.0, "entropy": most_entropy}
    for column, (measure, top) in zip(st.columns(2), tops.items(), strict=True):
        chart = charts.distribution(run, measure, top)
        column.altair_chart(chart, alt=f"How many posts have each {measure}")
    table(
        ("Wilcoxon signed-rank test", "Measure", "p"),
        [
            (
                " against ".join(SOURCES[side] for side in test.between),
                test.measure,
                f"{test.p:.1e}",
            )
            for test in run.wilcoxon
        ],
    )


def _classifiers() -> None:
    st.header("The models side by side", anchor=False)
    models = catalogue.offered(Role.STRESS).values()
    results = {model: each[0] for model in models if (each := stored(model, ClassifierEvidence))}
    shipped = [result for model, result in results.items() if model.shipped]
    claims_table({"With the shipped models": judge(MODEL_CLAIMS, shipped)})
    for task, title in (("stress", "Stress"), ("context", "Context (averaged over the classes)")):
        st.subheader(title, anchor=False)
        table(
            ("Model", "Data", "Precision", "Recall", "F1", "Accuracy"),
            [
                (
                    model.title,
                    f"{counted(result, found.count, 'posts')} of {result.data or 'unnamed data'}",
                    *map(figure, (found.precision, found.recall, found.f1, found.accuracy)),
                )
                for model, result in results.items()
                if (found := result.stress if task == "stress" else result.context)
            ],
        )


def _pick(label: str, present: Iterable[str], titles: Mapping[str, str]) -> str:
    found = dict.fromkeys(present)
    options = [value for value in {**titles, **found} if value in found]
    return st.selectbox(
        label,
        options,
        format_func=lambda value: titles.get(value, value),
        key=f"evidence-{label}",
        persist_state="session",
    )


def _cells(spread: Spread) -> tuple[str, str, str]:
    return (
        f"{spread.stress:.2f} ± {spread.stress_sd:.2f}",
        f"{spread.entropy:.2f} ± {spread.entropy_sd:.2f}",
        share(spread.stressed_phrases),
    )
