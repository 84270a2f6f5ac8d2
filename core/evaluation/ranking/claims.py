"""What a stored result says of each published claim. The rules are fixed; no verdict is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .swaps import FAR, TOLERANCE

CLOSE = 0.02
"""F1s this near each other count as the same."""
PAPER_RATIO = 6.96
CLEAR_RATIO = 1.5
RARELY = 0.25


@dataclass(frozen=True)
class Claim:
    """``held`` is None where the data could not test it."""

    claim: str
    held: bool | None
    evidence: str

    @property
    def verdict(self) -> str:
        return {True: "Held", False: "Did not hold", None: "Not tested"}[self.held]


def paper_claims(result: Mapping[str, Any]) -> list[Claim]:
    """Amini and Kosseim's findings."""
    at = {(row["curve"], row["n"]): row for row in result["top_n"]}
    whole, mean, one = at["attention", None], at["mean", None], at["attention", 1]
    ten, chance = at["attention", 10]["f1"], at["random", 10]["f1"]
    ratio = result["nth_weights"][0]["ratio"]
    return [
        Claim(
            "the ten top posts are enough to make the call",
            ten >= whole["f1"] - CLOSE,
            f"F1 {ten:.2f} from the top ten, {whole['f1']:.2f} from all, {chance:.2f} from ten "
            "at random",
        ),
        Claim(
            "attention beats a plain mean of all the posts",
            whole["f1"] > mean["f1"] + CLOSE,
            f"F1 {whole['f1']:.2f} against {mean['f1']:.2f}; AUC {whole['auc']:.2f} against "
            f"{mean['auc']:.2f}",
        ),
        Claim(
            "more posts raise precision and lower recall",
            whole["precision"] > one["precision"] and whole["recall"] < one["recall"],
            f"from one post to all, precision goes from {one['precision']:.2f} to "
            f"{whole['precision']:.2f} "
            f"and recall from {one['recall']:.2f} to {whole['recall']:.2f}",
        ),
        Claim(
            "the top post weighs much more in people called positive",
            ratio and ratio >= CLEAR_RATIO,
            f"{ratio:.2f} times as much; the paper found {PAPER_RATIO}"
            if ratio
            else "everyone got the same call",
        ),
    ]


def critics_claims(result: Mapping[str, Any]) -> list[Claim]:
    """What attention must do to answer its critics, among the people called positive."""
    if not (found := result["faithfulness"].get("called_positive")):
        return []
    shuffled, adversarial = found["swaps"]["shuffled"], found["swaps"]["adversarial"]
    share = {order: row["share_to_flip"] for order, row in found["erasure"].items()}
    return [
        Claim(
            "shuffling the weights changes the score",
            shuffled["median_change"] > 10 * TOLERANCE,
            f"by a median of {shuffled['median_change']:.2f}, undoing {shuffled['flipped']:.0%} "
            "of positive calls",
        ),
        Claim(
            "quite different weights rarely give the same score",
            adversarial["far"] < RARELY,
            f"such weights (divergence above {FAR}) exist for {adversarial['far']:.0%} of people "
            "called positive",
        ),
        Claim(
            "erasing the top posts undoes a positive call soonest",
            share["attention"] < min(share["longest"], share["random"]),
            f"after {share['attention']:.0%} of the posts, against {share['longest']:.0%} longest "
            f"first and {share['random']:.0%} at random",
        ),
    ]
