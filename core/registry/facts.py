"""What a model says of itself, in its folder: ``facts.json``, and the limits on its card."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .folders import CARD, stored

FILE = "facts.json"
_LIMITS = re.compile(r"^(#+) +([^\n]*\blimit[^\n]*)\n(.*?)(?=^(?!\1#)#+ |\Z)", re.I | re.M | re.S)
"""A heading that speaks of limits, and all up to the next heading that is no deeper."""
_PROMPTS = re.compile(r"Say here what [^.]*\.|`phraselens evaluate \w+` measures [^.]*\.")
"""What a new card says to its author."""


@dataclass(frozen=True)
class Facts:
    """The file is optional, as is each field. It has no checksum, so that people can edit it."""

    title: str = ""
    order: int = 100
    """Among the shipped models of its role. The first is the default."""
    meaning: str = ""
    """What a stress model's score is the probability of. A ranker's is in its manifest."""
    unit: str = ""
    """What its figures count, where that is not posts or people."""
    about: Mapping[str, str] = field(default_factory=dict)
    """The rows of its facts label: Use, Not for, Trained on, and so on."""


def read_facts(folder: Path) -> Facts:
    if not (file := folder / FILE).is_file():
        return Facts()
    shape = "a JSON object, with a title and rows of text under about"
    with stored(file, f"{file} is damaged. It is {shape}.") as found:
        facts = Facts(**found)
        texts = (facts.title, facts.meaning, facts.unit, *facts.about.values())
        if not all(isinstance(text, str) for text in texts):
            raise TypeError
    return facts


def card_limits(folder: Path) -> dict[str, str]:
    """By heading, the sections of CARD.md on the model's limits, each as one plain paragraph."""
    if not (folder / CARD).is_file():
        return {}
    card = (folder / CARD).read_text(encoding="utf-8-sig", errors="replace")
    sections = {}
    for _, heading, body in _LIMITS.findall(card):
        lines = re.sub(r"^\s*(?:[-*+]|#+) +|\*\*", "", _PROMPTS.sub("", body), flags=re.M)
        if text := " ".join(lines.split()):
            sections[heading.strip()] = text
    return sections
