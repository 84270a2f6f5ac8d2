"""What a model says of itself, as data: ``facts.json`` in its folder."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError

FILE = "facts.json"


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
    if not (folder / FILE).is_file():
        return Facts()
    try:
        facts = Facts(**json.loads((folder / FILE).read_bytes()))
        if not all(isinstance(text, str) for text in (facts.title, *facts.about.values())):
            raise TypeError
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(
            f"{folder / FILE} is damaged. It is a JSON object, with a title and rows of text "
            "under about."
        ) from error
    return facts
