"""What the transformer's areas of life are learned from, and the posts kept back to test them."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from ..own_data import OWN_DATA
from ..posts.causes import MarkedPost
from ..posts.gated_head import Lesson
from ..signs.written import TRAINING, read_written
from .data import CAMS, SAD, read

# "Emotional Turmoil" and "Other" name no area of life. They get no context, which teaches the
# model to be unsure about them: "I feel awful" must not count as tied to a situation.
AREAS_OF_LIFE = {
    "Work": "work",
    "School": "school",
    "Financial Problem": "money",
    "Family Issues": "family",
    "Social Relationships": "relationships",
    "Health, Fatigue, or Physical Pain": "health",
    "Everyday Decision Making": "everyday decisions",
}
CONTEXTS = (*sorted(AREAS_OF_LIFE.values()), "abuse", "loneliness", "loss")
CAUSES = {
    "alienation": ("loneliness",),
    "relationship": ("relationships", "family", "loss", "loneliness"),
    "jobs-and-careers": ("work", "school", "money"),
    "medication": ("health",),
    "bias-or-abuse": ("abuse",),
}
"""The areas that each of CAMS's causes may stand for."""
SIGNS = {
    ("abuse", "present"): "abuse",
    ("abuse", "past"): "abuse",
    ("isolation", "present"): "loneliness",
}
EXAMPLES = OWN_DATA / "stress" / "stressor_examples.txt"
"""Model-written: an area or "none", a tab, and a sentence."""
TEST_WORDS = (60, 160)
MOST_WORDS = 400
MOSTLY_MARKED, WHOLLY_MARKED = 0.4, 0.7
SENTENCE_WEIGHT = 0.02
"""For the gate, against a piece of a post. More would cost agreement with people's marks."""
_BEREAVED = re.compile(
    r"(?i)\b(?:my|our) (?:\w+ ){1,3}(?:died|passed away)|\b(?:his|her) (?:funeral|death)\b"
    r"|death of my"
)
"""No data set has a label for loss."""
_LONELY = re.compile(
    r"(?i)\b(?:alone|lonel\w+|isolat\w+|no ?one|nobody|friends?|friendless|outcast|belong|fit in"
    r"|left out|ignor\w+|social\w*)\b"
)
_DESPAIR = re.compile(r"(?i)hopeless|worthless|suicid|kill(?:ing)? myself|want to die")
"""Most of CAMS's alienation is despair of any kind, which is no area of life."""


def write_tables(data: Path, work: Path) -> None:
    """The Stress Annotated Dataset, 80% to train and 20% to test; and CAMS, split by text."""
    rows = read(data, SAD)
    rows = rows[~rows.sentence.str.lower().str.replace(r"\W+", "", regex=True).duplicated()]
    table = pd.DataFrame({"text": rows.sentence, "context": rows.top_label.map(AREAS_OF_LIFE)})
    train, test = train_test_split(table, test_size=0.2, random_state=0, stratify=rows.top_label)
    train.to_csv(work / "stressors-train.csv", index=False)
    test.to_csv(work / "stressors-test.csv", index=False)

    posts = read(data, CAMS)
    opening = posts.text.map(lambda text: re.sub(r"\W+", "", text.lower())[:80])
    drawn = opening.map(lambda text: zlib.crc32(text.encode()) % 3 == 0)
    tested = drawn & posts.text.str.split().str.len().between(*TEST_WORDS)
    posts[~opening.isin(opening[tested])].to_csv(work / "causes-train.csv", index=False)
    posts[tested].to_csv(work / "causes-test.csv", index=False)


def lessons(work: Path) -> list[Lesson]:
    """Pieces of CAMS's posts, the Stress Annotated Dataset, and our own sentences."""
    posts, stressors = (
        pd.read_csv(work / f"{name}-train.csv", dtype=str, keep_default_na=False)
        for name in ("causes", "stressors")
    )
    ours = (line.split("\t") for line in EXAMPLES.read_text("utf-8").splitlines())
    signs = (
        (line.text, SIGNS.get((line.labels[0].concept, line.labels[0].status)))
        for line in read_written(TRAINING)
        if len(line.labels) == 1
    )
    return [
        *_pieces(posts),
        *(_sentence(*row, 1) for row in zip(stressors.text, stressors.context, strict=True)),
        *(_sentence(text, area, 6) for area, text in ours),
        *(_sentence(text, area, 0.7) for text, area in signs if area),
    ]


def _pieces(posts: pd.DataFrame) -> Iterator[Lesson]:
    rng = np.random.default_rng(0)
    for number, post in enumerate(map(MarkedPost, posts.text, posts.cause_words, posts.cause)):
        if len(post.text.split()) <= MOST_WORDS and post.marked.any():
            for text, share in post.pieces(rng):
                areas, weight = _areas(text, post.context if share > MOSTLY_MARKED else None)
                yield Lesson(text, areas, weight, min(1, share / WHOLLY_MARKED), 1, number)


def _areas(text: str, cause: str | None) -> tuple[tuple[str, ...], float]:
    if _BEREAVED.search(text):
        return ("loss",), 1.5
    lonely = _LONELY.search(text)
    areas = tuple(area for area in CAUSES.get(cause or "", ()) if lonely or area != "loneliness")
    if areas:
        return areas, 0.5
    return (), 0.7 if cause in CAUSES or _DESPAIR.search(text) else 0.02


def _sentence(text: str, area: str, weight: float) -> Lesson:
    named = area in CONTEXTS
    return Lesson(text, (area,) * named, weight, float(named), SENTENCE_WEIGHT * weight)
