"""Amini and Kosseim's claims, and what attention must do to answer its critics."""

from ..claims import Finding, Verdict, against_control, held_if, untested
from ..facts import Contrast
from .records import FAR, FEW, TOLERANCE, AttentionEvidence, Faithfulness

CLOSE = 0.02
"""Figures this near each other count as the same."""
PAPER_RATIO = 6.96
CLEAR_RATIO = 1.5
RARELY = 0.25


def network_tested(result: AttentionEvidence, lead: str = "Tested on") -> str:
    """A verdict is on the network that was measured, which need not be the authors'."""
    settings = result.settings
    if settings.network == "paper":
        encoder = "the sign reader's encoder" if settings.encoder == "signs" else settings.encoder
        said = f"Amini and Kosseim's published network, with {encoder} in place of ELMo."
    elif settings.network == "signs":
        said = (
            "our “signs” network, which is not Amini and Kosseim's. It pools posts as theirs does, "
            "but reads them with the sign reader, in place of ELMo and learned filters."
        )
    else:
        said = (
            f"our “{settings.network}” network, which is not Amini and Kosseim's. It pools posts "
            f"as theirs does, but reads them with {settings.encoder} and word counts, in place of "
            "ELMo and learned filters."
        )
    pooling = " It was trained with mean pooling." if settings.pooling == "mean" else ""
    return f"{lead} {said}{pooling}"


def _ten_suffice(result: AttentionEvidence) -> Finding:
    ten, whole, control = result.top(FEW).f1, result.top(None).f1, result.against_random_posts
    reason = f"F1 is {ten:.2f} from the top ten and {whole:.2f} from all."
    if control:
        reason += f" Ten at random give {control.control:.2f} ({_lead(control)})."
    if ten < whole - CLOSE:
        return Finding(Verdict.FAILED, reason)
    if not control:
        return untested(f"{reason} This result was stored without its control of random posts.")
    if control.control >= whole - CLOSE:
        return Finding(Verdict.UNCLEAR, f"{reason} Any ten would do.")
    return against_control(*control.difference, reason)


def _beats_mean(result: AttentionEvidence) -> Finding:
    if not (control := result.against_mean_pooling):
        return untested("No model trained with mean pooling was measured beside it.")
    low, high = control.difference
    reason = f"AUC is {control.ours:.2f}, against {control.control:.2f} ({_lead(control)})."
    if low <= 0 and high < CLOSE:  # a tie, and no want of data
        return Finding(Verdict.FAILED, reason)
    return against_control(low, high, reason)


def _more_posts(result: AttentionEvidence) -> Finding:
    one, whole = result.top(1), result.top(None)
    return held_if(
        whole.precision > one.precision and whole.recall < one.recall,
        f"From one post to all, precision goes from {one.precision:.2f} to {whole.precision:.2f} "
        f"and recall from {one.recall:.2f} to {whole.recall:.2f}.",
    )


def _top_weight(result: AttentionEvidence) -> Finding:
    if not (ratio := result.nth_weights[0].ratio):
        return untested("Everyone got the same call.")
    return held_if(
        ratio >= CLEAR_RATIO, f"It weighs {ratio:.2f} times as much; the paper found {PAPER_RATIO}."
    )


def _shuffling(found: Faithfulness) -> Finding:
    shuffled = found.swaps.shuffled
    return held_if(
        shuffled.median_change > 10 * TOLERANCE,
        f"It moves by a median of {shuffled.median_change:.2f}, undoing {shuffled.flipped:.0%} of "
        "positive calls.",
    )


def _adversary(found: Faithfulness) -> Finding:
    far = found.swaps.adversarial.far
    return held_if(
        far < RARELY,
        f"Such weights (divergence above {FAR}) exist for {far:.0%} of people called positive.",
    )


def _erasing(found: Faithfulness) -> Finding:
    erased = found.erasure
    ours, longest, chance = (
        order.share_to_flip for order in (erased.attention, erased.longest, erased.random)
    )
    return held_if(
        ours < min(longest, chance),
        f"It takes {ours:.0%} of the posts, against {longest:.0%} longest first and {chance:.0%} "
        "at random.",
    )


def _lead(control: Contrast) -> str:
    low, high = control.difference
    return f"95% interval of the difference {low:+.2f} to {high:+.2f}"


def paper_claims(result: AttentionEvidence) -> dict[str, Finding]:
    """What this result says of each of Amini and Kosseim's claims."""
    return {
        "The ten top posts are enough to make the call.": _ten_suffice(result),
        "Attention beats a model trained on the plain mean of the posts.": _beats_mean(result),
        "More posts raise precision and lower recall.": _more_posts(result),
        "The top post weighs much more in people called positive.": _top_weight(result),
    }


def critics_claims(result: AttentionEvidence) -> dict[str, Finding]:
    """Whether the attention passes each of its critics' tests, among people called positive."""
    rules = {
        "Shuffling the weights changes the score.": _shuffling,
        "Quite different weights rarely give the same score.": _adversary,
        "Erasing the top posts undoes a positive call soonest.": _erasing,
    }
    if not (found := result.faithfulness.get("called_positive")):
        return dict.fromkeys(rules, untested("Nobody with two posts was called positive."))
    return {claim: rule(found) for claim, rule in rules.items()}
