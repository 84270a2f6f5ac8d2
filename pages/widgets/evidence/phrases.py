"""The tabs on phrases: Swanson et al.'s experiments, and ours against SHAP, LIME and chance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import streamlit as st

from core.evaluation import charts
from core.evaluation.phrases.claims import model_claims, phrase_claims, standings
from core.evaluation.phrases.records import (
    MEASURES,
    SOURCES,
    CauseEvidence,
    ClassifierEvidence,
    ComparisonEvidence,
    ExplanationEvidence,
    MethodRow,
    Run,
    Spread,
)
from core.label import ScoreLabel
from core.phrases.result import PHRASE_SETS
from core.registry import catalogue
from core.registry.catalogue import ModelEntry
from core.registry.kinds import Role
from core.reports.phrases.wording import TITLES, context_set_title
from pages.widgets.evidence.parts import (
    choose_context_set,
    claims_table,
    counted,
    figures,
    measured,
    note,
    say,
    share,
    stored,
)
from pages.widgets.phrases.settings import BOUNDARIES, SEARCHES
from pages.widgets.shared.controls import choose
from pages.widgets.shared.messages import table

CAUSES = ("Highlights", "Of the marked text", "Of all text", "Times chance", "95% interval")
CONTEXT_TABLE = "Situations (averaged over them)"
RIVALS = ("Method", *(measure.capitalize() for measure in MEASURES))


def phrase_evidence(model: ModelEntry) -> None:
    """People's marks first. Then the paper's claims, above the very runs that they rest on."""
    _causes(model)
    st.header("Did Swanson, Hsu and Suzgun's claims hold?", anchor=False)
    if results := measured(model, ExplanationEvidence):
        _explanations(results, model.label)
    _classifiers()


def _causes(model: ModelEntry) -> None:
    """Few have such marks for their own posts, so a model without this result gets no section."""
    label = model.label
    if results := stored(model, CauseEvidence):
        st.header("Do people mark the same words?", anchor=False)
    for result in results:
        rows = [
            (label.say(r.method), share(r.of_marked), share(r.of_all), f"{r.lift:.2f}", r.interval)
            for r in result.rows
        ]
        figures(CAUSES, rows)
        note(
            f"People marked the words that give the cause of the writer's distress, in "
            f"{counted(result, result.posts, 'posts')}. {result.source} Times chance is the share "
            "of the marked characters that is highlighted, over the share of all. Situations: "
            f"{context_set_title(result.context_set)}. {result.constraints}, "
            f"α = {result.alpha:g}."
            + " These are the phrase page's settings, with both sets found together."
            * bool(result.preset)
        )


def _explanations(results: Sequence[ExplanationEvidence], label: ScoreLabel) -> None:
    with st.container(horizontal=True):
        result = choose_context_set(results)
        boundaries = _pick("Phrases break at", (run.boundaries for run in result.runs), BOUNDARIES)
        searches = (run.search for run in result.runs if run.boundaries == boundaries)
        runs = result.sweep(boundaries, _pick("Search", searches, SEARCHES))
    note(
        f"{counted(result, runs[0].explained, 'posts')} {label.say('labelled as stressed')}. "
        f"{result.source} {result.constraints}. As in the paper, each set is found alone. "
        "The paper breaks at any word, with α = 10."
    )
    findings = {
        label.say(claim): replace(found, reason=label.say(found.reason))
        for claim, found in phrase_claims(runs).items()
    }
    claims_table({"With this model and these settings": findings})
    st.subheader(label.say("Stress and entropy of the explanations"), anchor=False)
    table(
        ("α", "Text", *map(label.say, ("Mean stress", "Mean entropy", "Phrases stressed alone"))),
        [
            ("–", SOURCES["original"], *_cells(runs[0].original)),
            *(
                (f"{run.alpha:g}", label.say(SOURCES[kind]), *_cells(run.spreads[kind]))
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
        chart = charts.by_alpha(runs, measure, label)
        column.altair_chart(chart, alt=label.say(f"Mean {measure} at each α"))
    _distributions(runs, result.most_entropy, label)


def _distributions(runs: Sequence[Run], most_entropy: float, label: ScoreLabel) -> None:
    st.subheader("Post by post", anchor=False)
    by_alpha = {f"{run.alpha:g}": run for run in runs}
    run = by_alpha[st.radio("At α =", by_alpha, len(by_alpha) - 1, horizontal=True)]
    tops = {"stress": 1.0, "entropy": most_entropy}
    for column, (measure, top) in zip(st.columns(2), tops.items(), strict=True):
        chart = charts.distribution(run, measure, top, label)
        column.altair_chart(chart, alt=label.say(f"How many posts have each {measure}"))
    table(
        ("Wilcoxon signed-rank test", "Measure", "p"),
        [
            (
                " against ".join(label.say(SOURCES[side]) for side in test.between),
                label.say(test.measure),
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
    claims_table({"With the shipped models": model_claims(shipped)})
    tables: dict[str, list[tuple[object, ...]]] = {}
    for task in ("stress", "context"):  # a table for each label: their figures do not compare
        for model, result in results.items():
            if found := getattr(result, task):
                title = model.label.say("Stress") if task == "stress" else CONTEXT_TABLE
                data = f"{counted(result, found.count, 'posts')} of {result.data or 'unnamed data'}"
                row = (model.title, data, found.precision, found.recall, found.f1, found.accuracy)
                tables.setdefault(title, []).append(row)
    for title, rows in tables.items():
        st.subheader(title, anchor=False)
        figures(("Model", "Data", "Precision", "Recall", "F1", "Accuracy"), rows)


def _pick(label: str, present: Iterable[str], titles: Mapping[str, str]) -> str:
    found = dict.fromkeys(present)
    options = {value: titles.get(value, value) for value in {**titles, **found} if value in found}
    return choose(label, f"evidence-{label}", options)


def _cells(spread: Spread) -> tuple[str, str, str]:
    return (
        f"{spread.stress:.2f} ± {spread.stress_sd:.2f}",
        f"{spread.entropy:.2f} ± {spread.entropy_sd:.2f}",
        share(spread.stressed_phrases),
    )


def rival_evidence(model: ModelEntry) -> None:
    st.header("Would SHAP or LIME do better?", anchor=False)
    if not (results := measured(model, ComparisonEvidence)):
        return
    label = model.label
    st.write(
        "Each method highlights the same number of words in the same posts. SHAP and LIME pick "
        f"single words for {label.name} alone. “What drives the score” asks the same question of a "
        "few readable phrases. The paper's two sets ask another: they also serve the situation."
    )
    with st.container(horizontal=True):
        result = choose_context_set(results)
        contests = {
            f"{TITLES[kind]}, at most {result.driver_share or 1:.0%} of the words"
            if kind == "drivers"
            else f"{label.say(TITLES[kind])}, α = {alpha:g}, breaking at {boundaries}": rows
            for (alpha, boundaries, kind), rows in result.contests().items()
        }
        chosen = choose("Our phrases", "contest", list(contests))
    rows = contests[chosen]
    with st.container(gap="xxsmall"):
        for sentence in standings(rows):
            say(sentence)
    figures(RIVALS, [(row.method, *(getattr(row, m) for m in MEASURES)) for row in rows])
    note(
        f"Means over {counted(result, result.posts, 'posts')}. {result.source} LIME drew "
        f"{result.lime_samples:,} samples; with fewer than its default of 5,000 it does worse. "
        "Sufficiency: how far the score falls when only the highlights are kept. "
        "Comprehensiveness: how far it falls when they are removed. Stability: the overlap of two "
        "seeds' highlights. Fragments: separate pieces to read. Seconds: processor time for a post."
    )
    _intervals(rows[1:])
    columns = st.columns(2)
    for place, measure in enumerate(MEASURES):
        chart = charts.comparison(rows, measure)
        columns[place % 2].altair_chart(chart, alt=f"{measure.capitalize()} of each method")


def _intervals(rivals: Sequence[MethodRow]) -> None:
    st.subheader("How sure is each difference?", anchor=False)
    figures(RIVALS, [(row.method, *(row.difference[m] for m in MEASURES)) for row in rivals])
    note(
        "95% intervals for the rival's figure less ours. Where one takes in zero, these posts show "
        "no clear difference, which is not to say that there is none."
    )
