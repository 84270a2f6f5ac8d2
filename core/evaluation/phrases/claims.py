"""Swanson et al.'s claims, and where our phrases stand against their rivals."""

from collections.abc import Sequence

from ...phrases.result import PHRASE_SETS, STRESSED
from ..claims import Finding, Verdict, against_control, held_if, untested
from .records import MEASURES, ClassifierEvidence, MethodRow, Run

SIGNIFICANT = 0.001
Sweep = Sequence[Run]
"""One model's runs with one search and one kind of boundary, by rising α."""


def _sets_differ(sweep: Sweep) -> Finding:
    run = sweep[-1]
    tests = (t.p for t in run.wilcoxon if (t.measure, t.between) == ("entropy", PHRASE_SETS))
    p = next(tests, 1.0)
    return held_if(
        _gap(run) > 0 and p < SIGNIFICANT,
        f"At α = {run.alpha:g}, mean entropy is {run.dependent.entropy:.2f} for phrases tied to "
        f"the situation and {run.independent.entropy:.2f} for the others (p = {p:.0e}).",
    )


def _both_stressed(sweep: Sweep) -> Finding:
    run = sweep[-1]
    return held_if(
        min(run.dependent.stress, run.independent.stress) >= STRESSED,
        f"At α = {run.alpha:g}, mean stress is {_stresses(run)}; {STRESSED} counts as stressed.",
    )


def _alpha_trades(sweep: Sweep) -> Finding:
    if len(sweep) < 2:
        return untested("Only one α was run.")
    low, high = sweep[0], sweep[-1]
    before, after = (run.dependent.stress + run.independent.stress for run in (low, high))
    return held_if(
        _gap(high) > _gap(low) and after < before,
        f"From α = {low.alpha:g} to {high.alpha:g}, the gap in entropy goes from {_gap(low):.2f} "
        f"to {_gap(high):.2f}, and mean stress from {_stresses(low)} to {_stresses(high)}.",
    )


def _transformer_wins(results: Sequence[ClassifierEvidence]) -> Finding:
    measured = {r.model: (r.data, r.stress) for r in results if r.stress}
    data, ours = measured.pop("transformer", ("", None))
    others = [facts.accuracy for their_data, facts in measured.values() if their_data == data]
    if not ours or not others or not (span := ours.intervals.get("accuracy")):
        return untested("The models were not measured on the same posts.")
    low, high = span
    return against_control(
        low - max(others),
        high - max(others),
        f"Stress accuracy is {ours.accuracy:.3f} (95% interval {low:.3f} to {high:.3f}), against "
        f"{max(others):.3f} at best.",
    )


def phrase_claims(sweep: Sweep) -> dict[str, Finding]:
    """What these runs say of each of the paper's claims about phrases."""
    return {
        "One set of phrases reveals the situation, and the other does not.": _sets_differ(sweep),
        "Both sets stay stressed on average.": _both_stressed(sweep),
        "A higher α widens the gap between the sets, and costs stress.": _alpha_trades(sweep),
    }


def model_claims(results: Sequence[ClassifierEvidence]) -> dict[str, Finding]:
    """What these results say of each of the paper's claims about classifiers."""
    return {
        "A fine-tuned transformer beats the count models.": _transformer_wins(results),
        "Pre-training on mental-health text helps.": untested(
            "MentalRoBERTa is gated and was not available. A smaller transformer stands in."
        ),
    }


_SIDES = {
    Verdict.HELD: "better on",
    Verdict.FAILED: "worse on",
    Verdict.UNCLEAR: "no clear difference in",
}


def standings(rows: Sequence[MethodRow]) -> list[str]:
    """A sentence for each rival, on where our phrases win, lose or tie (by 95% intervals)."""
    sentences = []
    for row in rows[1:]:
        sides: dict[Verdict, list[str]] = {verdict: [] for verdict in _SIDES}
        for measure, better in MEASURES.items():
            low, high = row.difference[measure]
            lead = (low, high) if better == "lower" else (-high, -low)
            verdict = against_control(*lead, measure).verdict
            sides[verdict].append("time" if measure == "seconds" else measure)
        parts = (f"{_SIDES[side]} {', '.join(found)}" for side, found in sides.items() if found)
        sentences.append(f"Against {row.method}: {'; '.join(parts)}.")
    return sentences


def _gap(run: Run) -> float:
    return run.independent.entropy - run.dependent.entropy


def _stresses(run: Run) -> str:
    return f"{run.dependent.stress:.2f} and {run.independent.stress:.2f}"
