"""The control: a word list, which takes every match for the writer's own present sign."""

import re
from collections.abc import Iterable, Sequence

from ...errors import InputError
from ...signs.concepts import PRESENT
from .trials import Found

WORD, APOSTROPHE = r"\w+", "['’]"

CONSTRUCTS = {
    "Active suicidal ideation & suicidal planning": "suicide",
    "Passive suicidal ideation": "suicide",
    "Other suicidal language": "suicide",
    "Lethal means for suicide": "suicide",
    "Direct self-injury": "self-harm",
    "Physical abuse & violence": "abuse",
    "Sexual abuse & harassment": "abuse",
    "Eating disorders": "restriction",
    "Hopelessness": "hopelessness",
    "Burdensomeness": "hopelessness",
    "Entrapment & desire to escape": "hopelessness",
    "Loneliness & isolation": "isolation",
    "Social withdrawal": "isolation",
    "Alcohol use": "substance-use",
    "Other substance use": "substance-use",
    "Sleep issues": "sleep",
}
"""The Suicide Risk Lexicon's constructs that match one of our concepts."""


class Lexicon:
    """A word list, made from (construct or concept, term) pairs. Terms match as whole words."""

    def __init__(self, rows: Iterable[Sequence[str]], concepts: Sequence[str]) -> None:
        named = ((CONSTRUCTS.get(name, name), _words(term)) for name, term in rows)
        self.terms = {(name, term) for name, term in named if name in concepts and term.strip()}
        if not self.terms:
            raise InputError("No construct in the word list is one of this reader's concepts.")

    def __call__(self, texts: Sequence[str]) -> list[Found]:
        return [
            frozenset((concept, PRESENT) for concept, term in self.terms if term in words)
            for words in map(_words, texts)
        ]


def _words(text: str) -> str:
    return f" {' '.join(re.findall(WORD, re.sub(APOSTROPHE, '', text.lower())))} "
