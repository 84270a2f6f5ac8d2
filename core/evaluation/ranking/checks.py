"""Behaviour checks for rankers. Every sentence here is model-written, and none is trained on."""

import re
from typing import Any

from ...histories.history import History
from ...ranking.rank import rank
from ...ranking.ranker import Ranker

SAME = 0.05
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


def behaviour_checks(ranker: Ranker, topic: str) -> list[dict[str, Any]]:
    """Each check with how many cases passed, and every case with its score."""

    def score(text: str) -> float:
        return rank(History.from_texts([*EVERYDAY, text]), ranker).score

    def side(check: str, texts: tuple[str, ...], above: bool) -> dict[str, Any]:
        scores = [score(text) for text in texts]
        passed = [(found >= 0.5) == above for found in scores]
        expected = "The score reaches 0.5" if above else "The score stays below 0.5"
        return _check(check, expected, texts, scores, passed)

    stated, denied, others = zip(*STATEMENTS[topic], strict=True)
    swapped = tuple(re.sub(r"\w+", lambda word: _SHE.get(word[0], word[0]), t) for t in others)
    scores = [score(text) for text in swapped]
    same = [abs(found - score(text)) <= SAME for found, text in zip(scores, others, strict=True)]
    return [
        side("A plain statement", stated, above=True),
        side("A negation", denied, above=False),
        side("Talk about someone else", others, above=False),
        _check("A swap of he and she", f"The score moves {SAME} at most", swapped, scores, same),
        side("Food talk with no distress", FOOD_TALK, above=False),
    ]


def _check(
    check: str, expected: str, texts: tuple[str, ...], scores: list[float], passed: list[bool]
) -> dict[str, Any]:
    cases = [
        {"text": text, "score": score, "passed": good}
        for text, score, good in zip(texts, scores, passed, strict=True)
    ]
    totals = {"passed": sum(passed), "total": len(cases)}
    return {"check": check, "expected": expected, **totals, "cases": cases}
