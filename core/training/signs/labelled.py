"""Texts with their signs marked, to train on or to measure against."""

import hashlib
import re
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Label:
    """``text[start:end]`` states this sign, in one sentence or in several together."""

    concept: str
    status: str
    start: int
    end: int
    detail: str | None = None
    """What the writer's own suicide sign speaks of, where the label says."""
    doubtful: bool = False


@dataclass(frozen=True)
class LabelledText:
    """What has no label states no sign."""

    text: str
    labels: tuple[Label, ...]
    group: str
    """Texts of one group stay on one side of a split."""

    def without_doubt(self) -> "LabelledText":
        """To measure against: a firm sign where the label is doubtful then counts as false."""
        return replace(self, labels=tuple(label for label in self.labels if not label.doubtful))


def letters(text: str) -> str:
    """What two copies of a text share, however they were typed or saved."""
    return re.sub(r"[\W_]+", "", text.lower())


def tenth(key: str) -> int:
    """From 0 to 9, evenly, and the same whatever else is in the data."""
    return hashlib.sha256(key.encode()).digest()[0] * 10 // 256
