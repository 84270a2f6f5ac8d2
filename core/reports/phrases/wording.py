"""The words for a post's result that the page, the reports and the terminal share."""

from collections.abc import Iterable, Iterator, Mapping

from ...label import STRESS, ScoreLabel
from ...phrases.constraints import AREAS_OF_LIFE
from ...phrases.result import (
    PHRASE_SETS,
    STRESSED,
    Drivers,
    Explanation,
    Phrase,
    Result,
    ScoredPassage,
    clear_context,
)
from ...registry import catalogue
from ...registry.kinds import Role
from ..shared.pieces import Piece, pieces

TITLES = {
    "dependent": "Tied to the situation",
    "independent": "Stress in any situation",
    "drivers": "What drives the score",
}
TERMS = {"dependent": "context-dependent", "independent": "context-independent"}
MEANINGS = {
    "dependent": "Phrases that give away what is going on in the person's life, such as “I am two "
    "weeks behind on rent”. Researchers call them context-dependent.",
    "independent": "Stressed phrases that could have been written in any situation, such as “I "
    "don't know what to do anymore”. Researchers call them context-independent.",
}
ABOUT_DRIVERS = (
    "The model read the shortened texts for these figures. They show what it relies on, not what "
    "troubles the writer most."
)
SAME_WORDS = "Both sets are the same words here: the model found no better choice for either."

Shown = Mapping[str, Explanation | Drivers]
"""The phrases to mark in one passage, by kind."""


def percent(share: float) -> str:
    """A probability, never rounded to certainty."""
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


def passage_stress(passage: ScoredPassage) -> str:
    return percent(passage.stress) if passage.readable else "no score"


def title(result: Result, kind: str) -> str:
    """The title of a kind of explanation, with the name of the model's label in it."""
    return result.label.say(TITLES[kind])


def context_set_title(name: str) -> str:
    """A set of situations, as every page names it."""
    return {AREAS_OF_LIFE: "Areas of life", "subreddits": "The paper's three forums"}.get(
        name, name
    )


def has_situations(result: Result) -> bool:
    """False for a model that was trained without contexts."""
    return len(result.context) > 1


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


def phrases_by_set(result: Result) -> dict[str, list[Phrase]]:
    """The phrases that may be shown as evidence, of every passage that was explained."""
    found: dict[str, list[Phrase]] = {}
    for part in result.parts:
        for kind, explanation in evidence(part).items():
            found.setdefault(kind, []).extend(explanation.phrases)
    return found


def about_set(result: Result, kind: str) -> str:
    """The paper's term for a set, and what is worth knowing of its phrases."""
    if kind == "drivers":
        return "The phrases that the score rests on most"
    phrases, said = phrases_by_set(result)[kind], [TERMS[kind].capitalize()]
    if not phrases:
        said.append("none in this post")
    elif kind == "dependent" and (about := subjects(phrases)):
        said.append(f"about {', '.join(about)}")
    if sum(phrase.stress for phrase in phrases) < STRESSED * len(phrases):
        said.append(result.label.say("read alone, these phrases score as not stressed"))
    return " · ".join(said)


def situation(result: Result) -> str:
    """The post's situation and its phrases' in one statement, since the two can differ."""
    if not has_situations(result):
        return ""
    whole, tied = clear_context(result.context), phrases_by_set(result).get("dependent")
    about, said = subjects(tied or ()), f"Situation: {whole}" if whole else "No clear situation"
    if whole in about and about != [whole]:
        said += f". Single phrases also point to {', '.join(a for a in about if a != whole)}"
    elif about and about != [whole]:
        said += f", taking the text as a whole. Single phrases point to {', '.join(about)}"
    elif whole and tied == []:
        said += ", taking the text as a whole. No single phrase names it"
    forced = " Every post is forced into one of three forums." * (
        result.context_set == "subreddits"
    )
    return f"{said}.{forced}"


def score_title(result: Result) -> str:
    """A long post's score is that of its highest passage."""
    title = f"{result.label.say('Stress')} score"
    highest = result.stress == max(
        passage.stress for passage in result.passages if passage.readable
    )
    which = "highest passage" if highest else f"passage {result.passage + 1}"
    return f"{title}, {which}" if len(result.passages) > 1 else title


def by_passage(result: Result, drivers: bool) -> list[Shown]:
    """What to mark in each passage: its drivers, or its two sets."""
    shown = {p.passage: driver_evidence(p) if drivers else evidence(p) for p in result.parts}
    return [shown.get(index, {}) for index in range(len(result.passages))]


def remark(result: Result, index: int, drivers: bool) -> str:
    """What stands above a passage."""
    passage, said = result.passages[index], []
    part = next((part for part in result.parts if part.passage == index), None)
    if len(result.passages) > 1:
        score = f"{result.label.name} " * passage.readable + passage_stress(passage)
        skipped = not part and passage.readable and passage.stress >= STRESSED
        said.append(f"Passage {index + 1}: {score}{', not searched' * skipped}.")
    if part and drivers:
        said += map(counterfactual, driver_evidence(part).values())
    elif part:
        said += [SAME_WORDS] * same_words(evidence(part))
        said += part.notes if part is not result else []
    return " ".join(said)


def phrase_rows(phrases: Iterable[Phrase]) -> list[tuple[str, str, str]]:
    """Each phrase, with its score and its situation when it is read alone."""
    return [(p.text, percent(p.stress), describe_context(p.context)) for p in phrases]


def driver_evidence(result: Result) -> dict[str, Drivers]:
    """The drivers, if they may be shown as evidence."""
    found = result.drivers
    return {"drivers": found} if found and found.phrases and result.stressed else {}


def same_words(shown: Shown) -> bool:
    """Whether there are two sets of phrases, and no difference between them."""
    places = [[(p.start, p.end) for p in found.phrases] for found in shown.values()]
    return len(places) == 2 and places[0] == places[1] != []


def counterfactual(found: Drivers) -> str:
    """What the model makes of the text without the phrases, and of the phrases alone."""
    before, after = percent(found.stress), percent(found.stress_without)
    change = f"the score stays {after}" if before == after else f"{before} becomes {after}"
    rest = " The rest still reads as stressed." * (found.stress_without >= STRESSED)
    return found.label.say(
        f"Without these, {change}. Alone, they score {percent(found.stress_alone)}.{rest}"
    )


def marked(
    text: str, passage: ScoredPassage | Drivers, shown: Shown, signs: Iterable[tuple[int, int]] = ()
) -> Iterator[Piece]:
    """A passage in pieces. Each has the kinds of phrase that cover it, and "sign" in a sign."""
    spans = {kind: [(p.start, p.end) for p in found.phrases] for kind, found in shown.items()}
    return pieces(text, {**spans, "sign": signs}, passage.start, passage.end)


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
        f"α = {settings.alpha:g}{drivers}{'; both sets chosen together' * bool(settings.preset)}."
    )


def model_meaning(model: str, label: ScoreLabel) -> str:
    """What the stress score is the probability of."""
    if model in catalogue.names(Role.STRESS):
        return catalogue.find(model, Role.STRESS).facts.meaning
    if label != STRESS:
        return label.meaning
    return "The model's estimate that this text has the stress label of its training data."
