"""The texts that the shipped sign reader is trained, tuned and tested on."""

import csv
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...errors import InputError
from ..signs import written
from ..signs.labelled import Label, LabelledText, letters, tenth
from . import histories
from .data import (
    CAMS,
    CSSRS_USERS,
    DIET,
    DREADDIT_TRAIN,
    ED_FORUMS,
    GOEMOTIONS,
    IRF,
    RMHD,
    SAD,
    read,
)

LABELS = written.TRAINING.with_name("labels")
"""Model-given labels of real posts, as a source, a row and offsets."""
SOURCES = {
    "rmhd": RMHD,
    "cams": CAMS,
    "irf": IRF,
    "diet": DIET,
    "goemotions": GOEMOTIONS,
    "dreaddit": DREADDIT_TRAIN,
    "ed-forums": ED_FORUMS,
    "cssrs": CSSRS_USERS,
    "sad": SAD,
}
TRAIN, TUNING, TEST = "train", "tuning", "test"
OPENING = 80


@dataclass(frozen=True)
class RealPost:
    text: str
    group: str
    part: str


def by_text(text: str) -> RealPost:
    """The sources share posts, so a post's opening letters settle its part wherever it stands."""
    opening = re.sub("[^a-z]", "", text.lower())[:OPENING]
    return RealPost(text, opening, ([TEST] * 2 + [TUNING] + [TRAIN] * 7)[tenth(opening)])


def by_user(text: str, user: str) -> RealPost:
    """Half of the C-SSRS users are kept out of training."""
    return RealPost(text, user, ([TEST] * 3 + [TUNING] * 2 + [TRAIN] * 5)[tenth(user)])


@cache
def real_posts(data: Path, source: str) -> list[RealPost]:
    """By row. A row of ``cssrs`` is a post that is not blank, counted through all the users."""
    if source == "cssrs":
        return [by_user(text, user) for user, _, text, _ in histories.cssrs_rows(data)]
    table = read(data, SOURCES[source]).rename(columns={"sentence": "text"})
    return [by_text(text) for text in table.text]


def seal(text: str) -> str:
    """Enough to notice that a row holds another post than the one that was labelled."""
    return hashlib.sha256(text.encode()).hexdigest()[:4]


def model_labelled(data: Path, part: str, files: str = "") -> Iterator[LabelledText]:
    """Passages of real posts, with every sign in them labelled."""
    for file in sorted(LABELS.glob(f"{files}*.tsv")):
        for row in csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t"):
            posts, number = real_posts(data, row["source"]), int(row["row"])
            whole = posts[number].text if number < len(posts) else ""
            start, end = int(row["start"]), int(row["end"])
            if seal(whole[start:end]) != row["seal"]:
                raise InputError(
                    f"Row {number + 1} of {SOURCES[row['source']]} is not the post that was "
                    "labelled. The sign reader needs the same rows, in the same order."
                )
            labels = tuple(
                Label(concept, status, int(first) - start, int(last) - start)
                for concept, status, first, last in (x.split(":") for x in row["signs"].split())
            )
            if posts[number].part == part:
                yield LabelledText(whole[start:end], labels, posts[number].group)


def everyday(data: Path, part: str, source: str = "goemotions") -> Iterator[LabelledText]:
    """Short texts, taken to state no sign. Those that seemed to were labelled instead."""
    labelled = {item.group for item in model_labelled(data, part)}
    for post in real_posts(data, source):
        if post.part == part and post.group not in labelled:
            yield LabelledText(post.text, (), post.group)


def model_written(part: str, files: str = "") -> list[LabelledText]:
    """The checking lines are halved for tuning and testing. No training line repeats one."""
    checking = list(written.read_written(written.CHECKING))
    if part != TRAIN:
        return [item for item in checking if (tenth(item.group) < 5) == (part == TUNING)]
    apart = {letters(item.text) for item in checking}
    return [
        x for x in written.read_written(written.TRAINING, files) if letters(x.text) not in apart
    ]
