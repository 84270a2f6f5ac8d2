"""What the stored results say about Swanson et al.'s claims and about ours, in plain sentences."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...phrases.result import PHRASE_SETS, STRESSED
from .charts import BETTER

Results = Mapping[str, Mapping[str, Any]]
SIGNIFICANT = 0.001


def runs_of(result: Mapping[str, Any], boundaries: str, search: str) -> list[dict[str, Any]]:
    """The runs with these settings, by rising α."""
    runs = (r for r in result["runs"] if (r["boundaries"], r["search"]) == (boundaries, search))
    return sorted(runs, key=lambda run: run["alpha"])


def paper_claims(classifiers: Results, explanations: Results) -> list[tuple[str, str, str]]:
    """Each claim, its verdict and the reason. Runs use the paper's search where there is one."""
    sweeps = {
        model: runs
        for model, result in explanations.items()
        if (runs := runs_of(result, "words", "paper") or runs_of(result, "words", "mcts"))
    }
    claims = []
    if sweeps:
        last = {model: runs[-1] for model, runs in sweeps.items()}
        gaps = {model: [_gap(run) for run in runs] for model, runs in sweeps.items()}
        stress = {model: [_stress(run) for run in runs] for model, runs in sweeps.items()}
        lowest = {m: min(run[kind]["stress"] for kind in PHRASE_SETS) for m, run in last.items()}
        claims += [
            (
                "One set of phrases reveals the situation, and the other does not.",
                _verdict({m: _gap(r) > 0 and _p(r) < SIGNIFICANT for m, r in last.items()}),
                _listed("Gap in entropy", {m: f"{_gap(run):.2f}" for m, run in last.items()}),
            ),
            (
                "Both sets stay stressed on average.",
                _verdict({model: value >= STRESSED for model, value in lowest.items()}),
                _listed("The lower mean stress", {m: f"{v:.2f}" for m, v in lowest.items()}),
            ),
            (
                "A higher α widens the gap between the sets, and costs stress.",
                _verdict({m: gaps[m][-1] > gaps[m][0] and s[-1] < s[0] for m, s in stress.items()}),
                _listed(
                    "Mean stress from the lowest α to the highest",
                    {m: f"{s[0]:.2f} to {s[-1]:.2f}" for m, s in stress.items()},
                ),
            ),
        ]
    accuracy = {m: r["stress"]["accuracy"] for m, r in classifiers.items() if r["stress"]}
    if (ours := accuracy.pop("transformer", None)) and accuracy:
        claims.append(
            (
                "A fine-tuned transformer beats the count models.",
                _verdict({"transformer": ours > max(accuracy.values())}),
                f"Stress accuracy {ours:.0%}, against {max(accuracy.values()):.0%} at best.",
            )
        )
    untested = "MentalRoBERTa is gated and was not available. A smaller transformer stands in."
    return [*claims, ("Pre-training on mental-health text helps.", "Not tested", untested)]


def standings(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """Against each rival: where our phrases win, lose, or cannot be told apart (95% intervals)."""
    sentences = []
    for row in rows[1:]:
        sides: dict[str, list[str]] = {"better on": [], "worse on": [], "level on": []}
        for measure, better in BETTER.items():
            low, high = row["difference"][measure]  # the rival's less ours
            ahead = (low > 0) == (better == "lower")
            side = "level on" if low <= 0 <= high else "better on" if ahead else "worse on"
            sides[side].append("time" if measure == "seconds" else measure)
        parts = (f"{side} {', '.join(measures)}" for side, measures in sides.items() if measures)
        sentences.append(f"Against {row['method']}: {'; '.join(parts)}.")
    return sentences


def _gap(run: Mapping[str, Any]) -> float:
    return float(run["independent"]["entropy"] - run["dependent"]["entropy"])


def _stress(run: Mapping[str, Any]) -> float:
    return float(sum(run[kind]["stress"] for kind in PHRASE_SETS) / len(PHRASE_SETS))


def _p(run: Mapping[str, Any]) -> float:
    tests = (
        t for t in run["wilcoxon"] if (t["measure"], *t["between"]) == ("entropy", *PHRASE_SETS)
    )
    return float(next(tests)["p"])


def _verdict(held: Mapping[str, bool]) -> str:
    failed = [model for model, holds in held.items() if not holds]
    if len(failed) == len(held):
        return "Did not hold"
    return f"Held, except for {', '.join(failed)}" if failed else "Held"


def _listed(what: str, values: Mapping[str, str]) -> str:
    return f"{what}: {', '.join(f'{model} {value}' for model, value in values.items())}."
