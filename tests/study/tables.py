"""Small model-written tables whose answers are known."""

import random

import pandas as pd

from tests.samples import labelled_rows

BANDS = ("none", "mild", "moderate", "severe")


def frame(count=120, seed=0):
    """Single words give the label away. It is also spelled as a score, a band and a word."""
    rows = labelled_rows(count, seed=seed)
    table = pd.DataFrame(rows, columns=["text", "label", "topic"])
    step = table.index // 2 % 2
    return table.assign(
        person=[f"p{row // 4}" for row in table.index],
        phq9=table.label * 10 + (9 * step) * (1 - table.label),
        band=[BANDS[at] for at in 2 * table.label + step],
        mood=table.label.map({1: "Lonely", 0: "not lonely"}),
    )


def signatures(people=40, posts=6):
    """Each person repeats a word of their own, and nothing else tells their label."""
    rng = random.Random(0)
    words = [f"word{number}" for number in range(30)]
    rows = [
        (f"name{person} name{person} {' '.join(rng.choices(words, k=5))}", person % 2, f"p{person}")
        for person in range(people)
        for _ in range(posts)
    ]
    return pd.DataFrame(rows, columns=["text", "label", "person"])


def saved(table, path):
    table.to_csv(path, index=False)
    return path
