"""The project's model-written lines. docs/sign-labels.md gives their format."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..own_data import OWN_DATA
from .labelled import Label, LabelledText, letters

TRAINING = OWN_DATA / "signs" / "written"
CHECKING = OWN_DATA / "signs" / "check"
"""Written apart from the training lines, and never trained on."""


def read_written(folder: Path) -> Iterator[LabelledText]:
    """Every line of a folder's files. A family of lines is a group."""
    for file in sorted(folder.glob("*.txt")):
        for family in re.split(r"\n\s*\n", file.read_text("utf-8").strip()):
            lines = [line.split("\t") for line in family.split("\n")]
            for labels, marked in lines:
                yield _line(labels, marked.replace("\\n", "\n"), letters(lines[0][1]))


def parse_label(written: str, start: int, end: int) -> Label:
    """From ``concept:status``, then perhaps ``:detail``, then perhaps a question mark."""
    concept, status, *detail = written.removesuffix("?").split(":")
    return Label(concept, status, start, end, next(iter(detail), None), written.endswith("?"))


def _line(labels: str, marked: str, group: str) -> LabelledText:
    text = re.sub("[{}]", "", marked)
    edges = [found.start() - count for count, found in enumerate(re.finditer("[{}]", marked))]
    spans = [*zip(edges[::2], edges[1::2], strict=True)] or [(0, len(text))]
    found = (
        parse_label(label, *span)
        for each, span in zip(labels.split(";"), spans, strict=labels != "none")
        for label in each.split(",")
        if label != "none"
    )
    return LabelledText(text, tuple(found), group)
