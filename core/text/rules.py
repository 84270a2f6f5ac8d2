"""Named spelling rules: what a model is given to read in place of the text as written.

A model folder lists its rules under the setting ``spelling``. Stored models were trained on exactly
what each rule does, so never change one. Add a line to ``RULES`` under a new name instead.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from . import spelling
from .letters import plain_letters
from .passages import Reach
from .sentences import Sentence, find_lines_and_sentences, find_sentences

SETTING = "spelling"
SHORT_REACH = Reach(45, 14, 9)


@dataclass(frozen=True)
class Rule:
    spell: Callable[[str], str]
    cut: Callable[[str], list[Sentence]] | None = None
    """Finds the words and sentences to read, for a model that is given a post word by word."""
    reach: Reach = SHORT_REACH
    """The size of the passages in which a sign reader is given those sentences."""


# "Her" is both "him" and "his", so all three must become one word.
_ONE = {"she": "he", "shes": "hes", "herself": "himself", "her": "him", "hers": "him", "his": "him"}
_PRONOUN = re.compile(rf"(?<![^\W_])(?:{'|'.join(_ONE)})(?![^\W_])", re.IGNORECASE)
_NOT_WORDS = re.compile(
    r"https?://\S+|\bwww\.\S+"
    r"|(?<![\w/])/?[ru]/[\w-]+|(?<!\w)@\w+"
    r"|&(?:amp;)?#?\w{2,8};|\[(?:name|religion|deleted|removed)\]"
    r"|[*_~^`#>|\\\"“”\[\]\x00-\x1f\u200b\ud800-\udfff]+",
    re.IGNORECASE,
)


def _one_pronoun(text: str) -> str:
    """A text and its twin with he and she swapped become the same text, but for capitals."""
    return _PRONOUN.sub(lambda found: _ONE.get(found[0].lower(), found[0]), text)


def _no_apostrophes(text: str) -> str:
    return re.sub("['‘’]", "", text)


def _bare_words(text: str) -> list[Sentence]:
    """One run of words, without links, handles and markup: those tell sites apart, not people."""
    blanked = _NOT_WORDS.sub(lambda found: " " * len(found[0]), text)
    words = tuple(word.span() for word in re.finditer(r"\S+", blanked) if word[0].strip("'‘’"))
    return [Sentence(words)] if words else []


RULES = {
    "plain-letters": Rule(plain_letters),
    "one-pronoun": Rule(_one_pronoun),
    "bare-words": Rule(_no_apostrophes, _bare_words),
    "signs-1": Rule(spelling.spell, find_sentences),
    "signs-2": Rule(spelling.spell_apart, find_lines_and_sentences, Reach(54, 18, 4, " |")),
}


@dataclass(frozen=True)
class Spelling:
    """One model's rules, in the order in which they apply."""

    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if unknown := [name for name in self.names if name not in RULES]:
            raise InputError(
                f"This model spells by a rule that this release lacks ({unknown[0]}). "
                "Upgrade PhraseLens."
            )

    def spell(self, text: str) -> str:
        for name in self.names:
            text = RULES[name].spell(text)
        return text

    def cut(self, text: str) -> list[Sentence]:
        """The post's sentences, by the first rule that has a way of cutting."""
        cuts = (cut for name in self.names if (cut := RULES[name].cut))
        return next(cuts, find_sentences)(text)

    @property
    def reach(self) -> Reach:
        return RULES[self.names[0]].reach

    @property
    def setting(self) -> dict[str, list[str]]:
        """What a trainer adds to a new folder's settings."""
        return {SETTING: list(self.names)}


# What the folders that name no rules were trained with: stress models, rankers with an encoder of
# their own, and sign readers with the rankers built on them.
AS_WRITTEN, BARE_WORDS, SIGNS_1 = Spelling(), Spelling(("bare-words",)), Spelling(("signs-1",))
SIGNS_2 = Spelling(("signs-2",))
"""What a new sign reader is trained with."""


def spelling_of(settings: Mapping[str, Any], unnamed: Spelling) -> Spelling:
    """The rules that a folder's settings name, or ``unnamed`` if they name none."""
    return Spelling(tuple(settings[SETTING])) if SETTING in settings else unnamed
