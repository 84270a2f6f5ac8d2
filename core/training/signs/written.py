"""The project's model-written lines. docs/sign-labels.md gives their format."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..own_data import OWN_DATA
from .labelled import Label, LabelledText, letters

TRAINING = OWN_DATA / "signs" / "written"
CHECKING = OWN_DATA / "signs" / "check"
"""Written apart from the training lines, and never trained on."""


def read_written(folder: Path, files: str = "") -> Iterator[LabelledText]:
    """From the files whose names start with ``files``. A family of lines is a group."""
    for file in sorted(folder.glob(f"{files}*.txt")):
        for family in re.split(r"\n\s*\n", file.read_text("utf-8").strip()):
            lines = [line.split("\t") for line in family.splitlines()]
            for labels, marked in lines:
                text = re.sub("[{}]", "", marked)
                start, end = max(marked.find("{"), 0), marked.find("}") - 1
                span = (start, end) if "{" in marked else (0, len(text))
                pairs = [pair.split(":") for pair in labels.split(",") if pair != "none"]
                found = tuple(Label(concept, status, *span) for concept, status in pairs)
                yield LabelledText(text, found, letters(lines[0][1]))
