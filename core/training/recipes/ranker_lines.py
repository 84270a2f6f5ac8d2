"""Model-written lines that teach the rankers whose trouble a post is about. None is tested on."""

from collections.abc import Collection
from typing import NamedTuple

from ...signs.concepts import PRESENT
from ..own_data import OWN_DATA
from ..signs.labelled import LabelledText, tenth
from .corpus import TRAIN
from .sign_data import model_written

EATING = ("restriction", "bingeing", "purging", "driven-exercise", "body-image", "physical-signs")
NEAR_SUICIDE = ("self-harm", "hopelessness")
"""Neither positives nor fair negatives."""
REPEATS = 4
"""How many histories each line of the rankers' own files stands in."""


class Lines(NamedTuple):
    own: list[str]
    """The writer's own trouble, now."""
    alike: list[str]
    """The same subject: past, denied, someone else's, figurative or harmless."""
    plain: list[str]
    """Other subjects, other troubles among them."""


def eating() -> Lines:
    return _with_files(lines_about(EATING, model_written(TRAIN)), "eating_*.txt")


def suicide() -> Lines:
    lines = lines_about(["suicide"], model_written(TRAIN), NEAR_SUICIDE)
    return _with_files(lines, "suicide_*.txt")


def _with_files(lines: Lines, pattern: str) -> Lines:
    """The reader is too sure of the lines that it learned from. These show how it reads others."""
    for file in sorted((OWN_DATA / "rankers").glob(pattern)):
        for line in file.read_text("utf-8").splitlines():
            if line[0] != "#":
                (lines.own if line[0] == "1" else lines.alike).extend(REPEATS * [line[2:]])
    return lines


def lines_about(
    concepts: Collection[str], written: list[LabelledText], near: Collection[str] = ()
) -> Lines:
    """A line with no sign is a look-alike if its family is about these concepts."""
    families = {x.group for x in written if any(sign.concept in concepts for sign in x.labels)}
    lines = Lines([], [], [])
    for line in written:
        present = {sign.concept for sign in line.labels if sign.status == PRESENT}
        if not present.isdisjoint(concepts):
            lines.own.append(line.text)
        elif not present.isdisjoint(near):
            continue
        elif line.group in families:
            lines.alike.append(line.text)
        elif tenth(line.text) == 0:
            lines.plain.append(line.text)
    return lines
