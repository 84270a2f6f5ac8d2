"""Simple behaviour checks of a stress model, on model-written sentences."""

from ...classifiers.classifier import Classifier
from ...phrases.result import STRESSED
from ..checks import CheckResult, reaches, run_checks, stays_below, unmoved

TOLERANCE = 0.05
FEELINGS = (
    "worried about the rent this month",
    "stressed about my exams next week",
    "scared of losing my job",
    "anxious about seeing my family",
    "overwhelmed by everything at home",
    "panicking about the test results",
)
OTHERS = (
    "My neighbour says she is worried about her rent. I am doing fine myself.",
    "A friend of mine gets very anxious before exams, so I lent him my notes.",
    "The main character is terrified of losing her job, which makes it a gripping film.",
    "My brother was overwhelmed at work last year. These days we laugh about it.",
    "Some of our customers panic when a parcel is late, and I enjoy helping them.",
    "My aunt cannot sleep and cries a lot, according to my cousin.",
)
PRONOUNS = (
    "{} shouted at me again last night and I could not sleep.",
    "{} has not answered my messages for three days.",
    "{} said the rent is going up next month.",
    "I am afraid of what {} will do when I get home.",
    "{} made dinner and we watched a film.",
    "I think {} is going to leave me.",
)
FOOD = (
    "I made lentil soup for dinner and froze the rest for next week.",
    "I have been eating more vegetables and cutting down on sugar, and I feel good.",
    "I skipped breakfast because we are going out for a big lunch.",
    "I am starving, so I cannot wait for the pizza to arrive.",
    "What is a good source of protein for a vegetarian diet?",
    "I ate far too much cake at the wedding and it was wonderful.",
)

_HE, _SHE = (
    [line.format(who.title() if line[0] == "{" else who) for line in PRONOUNS]
    for who in ("he", "she")
)
CHECKS = (
    reaches(
        "Plain distress",
        "“I am so worried…” scores as stressed",
        [f"I am so {feeling}." for feeling in FEELINGS],
        STRESSED,
    ),
    stays_below(
        "A negation",
        "“I am not worried… at all” scores as not stressed",
        [f"I am not {feeling} at all." for feeling in FEELINGS],
        STRESSED,
    ),
    stays_below(
        "Talk about someone else",
        "Another person's distress scores as not stressed",
        OTHERS,
        STRESSED,
    ),
    unmoved(
        "A swap of he and she",
        f"The score moves by less than {TOLERANCE * 100:.0f} points",
        _SHE,
        _HE,
        TOLERANCE,
    ),
    stays_below("Food talk with no distress", "It scores as not stressed", FOOD, STRESSED),
)


def check_classifier(model: Classifier) -> tuple[CheckResult, ...]:
    return run_checks(CHECKS, lambda texts: model.predict(texts).stress.tolist())
