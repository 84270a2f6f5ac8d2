"""What a model is given to read in place of the text as written.

A model folder lists its rules under the setting ``spelling``. One that lists none reads the text
as it is. Stored scores depend on each rule, so a changed rule needs a new name.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from ..errors import InputError
from ..text.letters import plain_letters

SETTING = "spelling"
PLAIN_LETTERS, ONE_PRONOUN = "plain-letters", "one-pronoun"

# "Her" is both "him" and "his", so all three must become one word.
_ONE = {"she": "he", "shes": "hes", "herself": "himself", "her": "him", "hers": "him", "his": "him"}
_PRONOUN = re.compile(rf"(?<![^\W_])(?:{'|'.join(_ONE)})(?![^\W_])", re.IGNORECASE)


def _one_pronoun(text: str) -> str:
    """A text and its twin with he and she swapped become the same text, but for capitals."""
    return _PRONOUN.sub(lambda found: _ONE.get(found[0].lower(), found[0]), text)


RULES: dict[str, Callable[[str], str]] = {PLAIN_LETTERS: plain_letters, ONE_PRONOUN: _one_pronoun}


def check_rules(names: Sequence[str]) -> tuple[str, ...]:
    """Refuse a model that would be read otherwise than it was measured."""
    if unknown := [name for name in names if name not in RULES]:
        raise InputError(
            f"This model spells by a rule that this release lacks ({unknown[0]}). "
            "Upgrade PhraseLens."
        )
    return tuple(names)


def spell(text: str, rules: Iterable[str]) -> str:
    for name in rules:
        text = RULES[name](text)
    return text
