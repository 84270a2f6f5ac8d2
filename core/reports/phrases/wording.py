"""The words for a post's result that the page, the reports and the terminal share."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from ...label import STRESS, Label
from ...phrases.result import PHRASE_SETS, Explanation, Passage, Result
from ...registry import catalogue
from ...registry.kinds import Role

TITLES = {"dependent": "Tied to the situation", "independent": "Stress in any situation"}
TERMS = {"dependent": "context-dependent", "independent": "context-independent"}
CLEAR_CONTEXT = 0.6


def percent(share: float) -> str:
    """A probability, never rounded to certainty."""
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


def passage_stress(passage: Passage) -> str:
    return percent(passage.stress) if passage.readable else "no score"


def title(result: Result, kind: str) -> str:
    """Of a kind of explanation, with the name of the model's label."""
    return result.label.say(TITLES[kind])


def has_situations(result: Result) -> bool:
    """False for a model that was trained without contexts."""
    return len(result.context) > 1


def clear_context(context: Mapping[str, float]) -> str | None:
    """The likeliest context, where the model is fairly sure of it."""
    name = max(context, key=context.__getitem__)
    return name if len(context) > 1 and context[name] >= CLEAR_CONTEXT else None


def describe_context(context: Mapping[str, float]) -> str:
    """Such as "work, 92%"."""
    name = clear_context(context)
    return f"{name}, {percent(context[name])}" if name else "no clear situation"


def subjects(explanation: Explanation) -> list[str]:
    """What an explanation's phrases are clearly about, in reading order."""
    names = (clear_context(phrase.context) for phrase in explanation.phrases)
    return list(dict.fromkeys(name for name in names if name))


def explanations(result: Result) -> dict[str, Explanation]:
    """The explanations that a result has, by kind. With no situations, the two are the same."""
    kinds = PHRASE_SETS if has_situations(result) else ("independent",)
    return {kind: found for kind in kinds if (found := getattr(result, kind))}


def evidence(result: Result) -> dict[str, Explanation]:
    """The explanations that may be shown as evidence: none where the model finds no stress."""
    return explanations(result) if result.stressed else {}


def segments(result: Result, shown: Mapping[str, Explanation]) -> Iterator[tuple[str, list[str]]]:
    """The passage in pieces, each with the kinds of explanation that cover it."""
    passage = result.passages[result.passage]
    spans = [(kind, p.start, p.end) for kind, found in shown.items() for p in found.phrases]
    cuts = {passage.start, passage.end, *(cut for _, *ends in spans for cut in ends)}
    for left, right in pairwise(sorted(cuts)):
        yield result.text[left:right], [kind for kind, start, end in spans if start <= left < end]


def describe_settings(result: Result) -> str:
    """The model and settings, in one sentence."""
    settings, limits = result.settings, result.settings.constraints
    budget = f", {settings.budget} rollouts" if settings.budget else ""
    return (
        f"Model {result.model} ({result.model_checksum}), contexts: {result.context_set}; "
        f"search {settings.search}, seed {settings.seed}{budget}; at most {limits.max_phrases} "
        f"phrases of at least {limits.min_length} words, {limits.min_share:.0%} to "
        f"{limits.max_share:.0%} of the text, breaking at {result.boundaries}; "
        f"α = {settings.alpha:g}."
    )


def label_meaning(result: Result) -> str:
    """What the stress score is the probability of."""
    return model_meaning(result.model, result.label)


def model_meaning(model: str, label: Label) -> str:
    if model in catalogue.names(Role.STRESS):
        return catalogue.find(model, Role.STRESS).facts.meaning
    if label != STRESS:
        return label.meaning
    return "The model's estimate that this text has the stress label of its training data."
