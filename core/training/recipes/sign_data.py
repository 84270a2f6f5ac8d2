"""The texts that the shipped sign reader is trained, tuned and tested on."""

import csv
import random
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..signs import written
from ..signs.labelled import LabelledText, letters, tenth
from .corpus import (
    HELD_OUT,
    TRAIN,
    TUNING,
    first_words,
    held_out_rows,
    kept_out,
    labelled_post,
    real_posts,
    training_rows,
)

LABELS = written.TRAINING.with_name("labels")
"""Model-given labels of real posts, as a source, a row and offsets."""
PASSAGES, WHOLE_POSTS, HARD = "passages", "whole-posts", "hard-{}"
"""How the files' names start. Whole posts were drawn at random, from held-out sources only."""
PRESUMED_WORDS = 40
HOST_WORDS = 50
HOSTS = tuple(
    f"everyday/{name}"
    for name in ("empathetic-dialogues", "family-school-work", "gaming-forums", "teenagers")
)
ORDINARY_A_SOURCE, ORDINARY_WORDS = 1500, 60
ABOUT_TROUBLE = ("everyday/relationship-advice",)
_TROUBLE = re.compile(
    r"(?i)suicid|my ?self|\b(?:die|dead|kms)\b|kill|abus|\brap(?:e|ist)|assault|harass|molest|harm"
    r"|starv|binge|purg|anorex|bulimi|\bfat\b|faint|voices|lonel|alone|hopeless|worthless|depress"
    r"|therap|counsel|addict|alcoholi|sober|relaps|insomnia|can.?t sleep|no friends|overdos"
    r"|(?:hit|hits|beat|hurt|threatened|choked|slapped|punched) (?:me|you|u|him|her)\b"
)
"""An everyday post with none of these is taken to state no sign, unless it was labelled."""


def label_rows(files: str) -> Iterator[dict[str, str]]:
    """The rows of the label files whose names start with ``files``."""
    for file in sorted(LABELS.glob(f"{files}*.tsv")):
        yield from csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t")


def model_labelled(data: Path, part: str, files: str = PASSAGES) -> Iterator[LabelledText]:
    """Passages of real posts, or whole ones, with every sign in them labelled."""
    for row in label_rows(files):
        start, end = int(row["start"]), int(row["end"])
        post = labelled_post(data, row["source"], int(row["row"]), slice(start, end), row["seal"])
        labels = tuple(
            written.parse_label(label, int(first) - start, int(last) - start)
            for label, first, last in (x.rsplit(":", 2) for x in row["signs"].split())
        )
        if post.part == part and not (part == TRAIN and post.group in kept_out(data)):
            yield LabelledText(post.text[start:end], labels, post.group)


def hard_lessons(data: Path, number: int) -> list[LabelledText]:
    """The mined real passages and the written lines that were made for one pass."""
    name = HARD.format(number)
    return [*model_labelled(data, TRAIN, name), *_apart(written.TRAINING / name)]


def lessons(data: Path, number: int) -> list[LabelledText]:
    """Every labelled training text, with the hard lessons of the passes up to this one."""
    hard = (item for n in range(1, number + 1) for item in hard_lessons(data, n))
    return [*model_written(TRAIN), *model_labelled(data, TRAIN), *hard]


def presumed_plain(data: Path, number: int, count: int) -> list[LabelledText]:
    """One pass's everyday posts, or their openings, that name no trouble and were not labelled."""
    files = PASSAGES, *map(HARD.format, range(number + 1))
    labelled = {(row["source"], int(row["row"])) for name in files for row in label_rows(name)}
    rows = [x for x in training_rows(data) if x[0].startswith("everyday/") and x not in labelled]
    posts = [real_posts(data, source)[row] for source, row in rows]
    sizes = [min(len(post.text), 120) for post in posts]
    drawn = dict.fromkeys(random.Random(number).choices(posts, sizes, k=count))
    return [
        LabelledText(first_words(post.text, PRESUMED_WORDS), (), post.group)
        for post in drawn
        if not _TROUBLE.search(post.text)
    ]


@cache
def hosts(data: Path) -> list[str]:
    """Openings of everyday posts that name no trouble, each with some whole sentences."""
    rows = (row for row in training_rows(data) if row[0] in HOSTS)
    texts = (" ".join(real_posts(data, name)[row].text.split()[:HOST_WORDS]) for name, row in rows)
    whole = (text[: max(map(text.rfind, ".!")) + 1] + " " for text in texts)
    return [text for text in whole if len(text) > 3 * HOST_WORDS and not _TROUBLE.search(text)]


def ordinary(data: Path, part: str) -> list[str]:
    """The openings of a sample of each ordinary source that is held out for this part."""
    texts = []
    for source, held in HELD_OUT.items():
        if held == part and source.startswith("everyday/") and source not in ABOUT_TROUBLE:
            rows = held_out_rows(data, source, part)
            for row in sorted(random.Random(0).sample(rows, min(len(rows), ORDINARY_A_SOURCE))):
                texts.append(first_words(real_posts(data, source)[row].text, ORDINARY_WORDS))
    return texts


def model_written(part: str) -> list[LabelledText]:
    """The checking lines are halved for tuning and testing."""
    if part == TRAIN:
        return _apart(written.TRAINING)
    checking = written.read_written(written.CHECKING)
    return [item for item in checking if (tenth(item.group) < 5) == (part == TUNING)]


def _apart(folder: Path) -> list[LabelledText]:
    """A folder's lines, without any that repeats a checking line."""
    return [item for item in written.read_written(folder) if letters(item.text) not in _checking()]


@cache
def _checking() -> frozenset[str]:
    return frozenset(letters(item.text) for item in written.read_written(written.CHECKING))
