"""The transformer's labelled data sets, each split into what it learns from and what it may not."""

import re
import zlib
from pathlib import Path

import pandas as pd
from sklearn.model_selection import train_test_split

from ..own_data import OWN_DATA
from ..posts.examples import LabelledPost, split
from .corpus import SOURCES, TEST, labelled_post
from .data import CAMS, DREADDIT_TRAIN, ISEAR, SAD, read

AREAS_OF_LIFE = {
    "Work": "work",
    "School": "school",
    "Financial Problem": "money",
    "Family Issues": "family",
    "Social Relationships": "relationships",
    "Health, Fatigue, or Physical Pain": "health",
    "Everyday Decision Making": "everyday decisions",
}
"""The Stress Annotated Dataset's other two labels, "Emotional Turmoil" and "Other", name none."""
TEST_WORDS = (60, 160)
TRAINING_LABELS, HELD_OUT_LABELS = (OWN_DATA / "stress" / f for f in ("labels.tsv", "areas.tsv"))
"""Model-given labels of real texts, as a source, a row and offsets. No model learns from the
second file's sources."""
ORDINARY = {"text messages": "everyday/nus-sms", "tweets": "everyday/isarcasm"}
HAPPY, ORDINARY_POSTS = "happy memories", 500


def dreaddit(data: Path) -> tuple[list[LabelledPost], list[LabelledPost]]:
    """Dreaddit's training set, as the segments to learn from and those to calibrate on."""
    rows = read(data, DREADDIT_TRAIN).itertuples(index=False)
    return split(
        [
            LabelledPost(text, label == "1", forum, post, float(confidence))
            for text, label, forum, post, confidence in rows
        ]
    )


def stressors(data: Path) -> dict[str, pd.DataFrame]:
    """The Stress Annotated Dataset: 80% to train and 20% to test."""
    rows = read(data, SAD)
    rows = rows[~rows.sentence.str.lower().str.replace(r"\W+", "", regex=True).duplicated()]
    rows = rows.assign(text=rows.sentence, context=rows.top_label.map(AREAS_OF_LIFE))
    train, test = train_test_split(rows, test_size=0.2, random_state=0, stratify=rows.top_label)
    return {"train": train, "test": test}


def causes(data: Path) -> dict[str, pd.DataFrame]:
    """CAMS. Of its posts of a usual length, a third is for tests and a third for tuning."""
    posts = read(data, CAMS)
    opening = posts.text.map(lambda text: re.sub(r"\W+", "", text.lower())[:80])
    third = opening.map(lambda text: zlib.crc32(text.encode()) % 3)
    usual = posts.text.str.split().str.len().between(*TEST_WORDS)
    return {
        "train": posts[~opening.isin(opening[usual & (third < 2)])],
        "tune": posts[usual & (third == 1)],
        "test": posts[usual & (third == 0)],
    }


def labelled(data: Path, file: Path) -> pd.DataFrame:
    """A file of labels, with each row's ``text``, and the ``part`` that its post belongs to."""
    table, found = pd.read_csv(file, sep="\t", dtype={"seal": str}), []
    for source, row, start, end, sealed, *_ in table.itertuples(index=False):
        post = labelled_post(data, source, row, slice(start, end), sealed)
        found.append((post.text[start:end], post.part))
    return table.join(pd.DataFrame(found, columns=["text", "part"]))


def clauses(data: Path, part: str) -> pd.DataFrame:
    """Held-out clauses, each with an area of life or "none".

    Most were found by words for abuse, loss and loneliness, and many use one in another sense.
    """
    table = labelled(data, HELD_OUT_LABELS).rename(columns={"area": "context"})
    return table.loc[table.part == part, ["text", "context"]].reset_index(drop=True)


def everyday(data: Path) -> pd.DataFrame:
    """Short texts from held-out sources, all presumed calm. ``context`` is the kind of text."""
    memories = read(data, ISEAR)
    kinds = {HAPPY: memories.text[memories.label == "joy"][1::2]}  # the rest is for tuning
    for kind, source in ORDINARY.items():
        shuffled = read(data, SOURCES[source]).text.sample(frac=1, random_state=0)
        kinds[kind] = shuffled.head(ORDINARY_POSTS)
    rows = [(text, 0, kind) for kind, texts in kinds.items() for text in texts]
    return pd.DataFrame(rows, columns=["text", "label", "context"])


def write_tables(data: Path, work: Path) -> None:
    """What the encoder is trained on, and what the evidence is measured on."""
    for part, rows in stressors(data).items():
        rows[["text", "context"]].to_csv(work / f"stressors-{part}.csv", index=False)
    for part, posts in causes(data).items():
        posts.to_csv(work / f"causes-{part}.csv", index=False)
    clauses(data, TEST).to_csv(work / "areas-test.csv", index=False)
    everyday(data).to_csv(work / "everyday-test.csv", index=False)
