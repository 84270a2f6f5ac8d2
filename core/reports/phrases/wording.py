"""The words for a post's result that the page, the reports and the terminal share."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from ...label import STRESS, Label
from ...phrases.result import PHRASE_SETS, STRESSED, Drivers, Explanation, Passage, Phrase, Result
from ...registry import catalogue
from ...registry.kinds import Role

TITLES = {
    "dependent": "Tied to the situation",
    "independent": "Stress in any situation",
    "drivers": "What drives the score",
}
TERMS = {"dependent": "context-dependent", "independent": "context-independent"}
CLEAR_CONTEXT = 0.6
SAME_WORDS = "Both sets are the same words here: the model found no better choice for either."

Shown = Mapping[str, Explanation | Drivers]
"""The phrases to mark in one passage, by kind."""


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


def subjects(phrases: Iterable[Phrase]) -> list[str]:
    """What these phrases are clearly about, in reading order."""
    names = (clear_context(phrase.context) for phrase in phrases)
    return list(dict.fromkeys(name for name in names if name))


def explanations(result: Result) -> dict[str, Explanation]:
    """The explanations that a result has, by kind. With no situations, the two are the same."""
    kinds = PHRASE_SETS if has_situations(result) else ("independent",)
    return {kind: found for kind in kinds if (found := getattr(result, kind))}


def evidence(result: Result) -> dict[str, Explanation]:
    """The explanations that may be shown as evidence: none where the model finds no stress."""
    return explanations(result) if result.stressed else {}


def driver_evidence(result: Result) -> dict[str, Drivers]:
    """As ``evidence``, for the drivers."""
    found = result.drivers
    return {"drivers": found} if found and found.phrases and result.stressed else {}


def same_words(shown: Shown) -> bool:
    """Whether there are two sets of phrases, and no difference between them."""
    places = [[(p.start, p.end) for p in found.phrases] for found in shown.values()]
    return len(places) == 2 and places[0] == places[1]


def counterfactual(found: Drivers) -> str:
    """What the model makes of the text without the phrases, and of the phrases alone."""
    before, after = percent(found.stress), percent(found.stress_without)
    change = f"the score stays {after}" if before == after else f"{before} becomes {after}"
    rest = " The rest still reads as stressed." * (found.stress_without >= STRESSED)
    return found.label.say(
        f"Without these, {change}. Alone, they score {percent(found.stress_alone)}.{rest}"
    )


def segments(
    text: str, passage: Passage | Drivers, shown: Shown
) -> Iterator[tuple[str, list[str]]]:
    """A passage in pieces, each with the kinds of phrase that cover it."""
    spans = [(kind, p.start, p.end) for kind, found in shown.items() for p in found.phrases]
    cuts = {passage.start, passage.end, *(cut for _, *ends in spans for cut in ends)}
    for left, right in pairwise(sorted(cuts)):
        yield text[left:right], [kind for kind, start, end in spans if start <= left < end]


def describe_settings(result: Result) -> str:
    """The model and settings, in one sentence."""
    settings, limits = result.settings, result.settings.constraints
    budget = f", {settings.budget} rollouts" if settings.budget else ""
    longest = limits.max_length
    length = f"{limits.min_length} to {longest}" if longest else f"at least {limits.min_length}"
    drivers = f"; drivers hold at most {settings.drivers:.0%}" if settings.drivers else ""
    return (
        f"Model {result.model} ({result.model_checksum}), contexts: {result.context_set}; "
        f"search {settings.search}, seed {settings.seed}{budget}; at most {limits.max_phrases} "
        f"phrases of {length} words, {limits.min_share:.0%} to "
        f"{limits.max_share:.0%} of the text, breaking at {result.boundaries}; "
        f"α = {settings.alpha:g}{drivers}."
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
