"""What a classifier's score is of: stress, or whatever its trainer labelled."""

import re
from dataclasses import dataclass

_NOT_PLAIN = re.compile(r"[^\w ,.'%-]|_|\.(?=[^\W\d])")
_STRESS = re.compile(r"\b(?:most stressed|stressed|stress)\b", re.I)
MOST_CHARACTERS = 40


def plain_words(text: str) -> str:
    """Without anything that HTML, Markdown or a terminal would obey."""
    return " ".join(_NOT_PLAIN.sub(" ", text).split())


@dataclass(frozen=True)
class ScoreLabel:
    """Both fields are plain words, so they can stand in any sentence of a page or a report."""

    name: str = "stress"
    rule: str = ""
    """What counted as positive, such as "a score of 10 or more"."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", plain_words(self.name)[:MOST_CHARACTERS] or "the label")
        object.__setattr__(self, "rule", plain_words(self.rule))

    @property
    def is_stress(self) -> bool:
        return self.name == "stress"

    @property
    def meaning(self) -> str:
        """What a trained model's score is the probability of."""
        rule = f" ({self.rule})" if self.rule else ""
        return f"The model's estimate that its training data would mark this for {self.name}{rule}."

    def say(self, sentence: str) -> str:
        """One of our sentences about stress, about this label. Never give it a user's text."""
        if self.is_stress:
            return sentence

        def replacement(found: re.Match[str]) -> str:
            before_noun = sentence.startswith((" phrase", " passage"), found.end())
            words = {
                "stress": self.name,
                "stressed": "high-scoring" if before_noun else f"positive for {self.name}",
                "most stressed": "highest-scoring",
            }[found[0].lower()]
            return words[0].upper() + words[1:] if found[0][0].isupper() else words

        return _STRESS.sub(replacement, sentence)


STRESS = ScoreLabel()
