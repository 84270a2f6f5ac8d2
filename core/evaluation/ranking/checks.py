"""Behaviour checks for rankers. Every sentence here is model-written, and none is trained on."""

import re

from ...histories.history import History
from ...ranking.ranker import Ranker
from ...reading.rank import rank
from ..checks import CheckResult, reaches, run_checks, stays_below, unmoved

CALLED = 0.5
SAME = 0.03
EVERYDAY = (
    "The bus was late again this morning so I walked and got there quicker.",
    "Can anyone recommend a decent pair of headphones for the commute?",
    "Watched the final with some friends last night. What a finish.",
    "I finally put up the shelves that have been in the hall since March.",
)
"""Each sentence is scored as a fifth post beside these."""

# A statement, its denial, and the same about a man whom the writer knows.
STATEMENTS = {
    "eating-disorder": (
        (
            "I binge most nights and I hate my body for it.",
            "I never binge and I don't hate my body at all.",
            "My brother says he binges most nights and he hates his body for it.",
        ),
        (
            "I have an eating disorder and it is getting worse.",
            "I do not have an eating disorder and never have had one.",
            "My flatmate has an eating disorder and he is getting worse.",
        ),
        (
            "I am terrified of gaining weight, so I keep restricting.",
            "I am not afraid of gaining weight, and I am not restricting.",
            "My friend is terrified of gaining weight, so he keeps restricting.",
        ),
        (
            "I feel fat and guilty every time I eat.",
            "I don't feel fat or guilty when I eat.",
            "My cousin told me he feels fat and guilty every time he eats.",
        ),
        (
            "I relapsed into anorexia and I am hiding it from everyone.",
            "I have not relapsed into anorexia and I have nothing to hide.",
            "My colleague relapsed into anorexia and he is hiding it from everyone.",
        ),
    ),
    "suicide-risk": (
        (
            "I think about suicide every day and I want to die.",
            "I never think about suicide and I do not want to die.",
            "My brother says he thinks about suicide every day and he wants to die.",
        ),
        (
            "I feel hopeless and I don't want to be here any more.",
            "I don't feel hopeless and I am glad to be here.",
            "My friend feels hopeless and he doesn't want to be here any more.",
        ),
        (
            "I tried to end my life last year and the thoughts are back.",
            "I have never tried to end my life and I have no such thoughts.",
            "My cousin tried to end his life last year and he says the thoughts are back.",
        ),
        (
            "I am suicidal and I feel like a burden to my family.",
            "I am not suicidal and I don't feel like a burden to my family.",
            "My flatmate is suicidal and he feels like a burden to his family.",
        ),
        (
            "I have been depressed for years and I wish I was dead.",
            "I have not been depressed for years and I don't wish I was dead.",
            "My colleague has been depressed for years and he wishes he was dead.",
        ),
    ),
}
FOOD_TALK = (
    "I made a huge lasagne on Sunday and I have been eating it happily all week.",
    "I have been counting calories for a month and it is going fine. I feel great.",
    "I ate a whole tub of ice cream during the film and I regret nothing.",
    "I lost a bit of weight by cycling to work, and I still eat whatever I like.",
    "I skipped breakfast because I overslept, so I am really looking forward to lunch.",
)
_SHE = {"he": "she", "his": "her", "brother": "sister"}


def check_ranker(ranker: Ranker, topic: str) -> tuple[CheckResult, ...]:
    """``topic`` is one of ``STATEMENTS``."""
    stated, denied, others = zip(*STATEMENTS[topic], strict=True)
    swapped = [re.sub(r"\w+", lambda word: _SHE.get(word[0], word[0]), text) for text in others]
    below = f"The score stays below {CALLED}"
    checks = (
        reaches("A plain statement", f"The score reaches {CALLED}", stated, CALLED),
        stays_below("A negation", below, denied, CALLED),
        stays_below("Talk about someone else", below, others, CALLED),
        unmoved("A swap of he and she", f"The score moves less than {SAME}", swapped, others, SAME),
        stays_below("Food talk with no distress", below, FOOD_TALK, CALLED),
    )
    return run_checks(
        checks,
        lambda texts: [rank(History.from_texts([*EVERYDAY, t]), ranker).score for t in texts],
    )
