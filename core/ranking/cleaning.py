"""What a ranker reads of a post: its words, without the marks of where it was typed.

Links, forum names, handles, markup and apostrophes tell sources apart, not people. Stored rankers
were trained on this exact cleaning, so a change to it needs a new kind of model folder.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from ..text.sentences import quotations

_NOT_WORDS = re.compile(
    r"https?://\S+|\bwww\.\S+"
    r"|(?<![\w/])/?[ru]/[\w-]+|(?<!\w)@\w+"
    r"|&(?:amp;)?#?\w{2,8};|\[(?:name|religion|deleted|removed)\]"
    r"|[*_~^`#>|\\\"“”\[\]\x00-\x1f\u200b\ud800-\udfff]+",
    re.IGNORECASE,
)
_APOSTROPHES = re.compile("['‘’]")
_WORD = re.compile(r"\S+")


@dataclass(frozen=True, slots=True)
class Cleaned:
    """A post's words with single spaces between them, and where each stood in the post."""

    text: str
    spans: list[tuple[int, int]]


def own_words(post: str) -> str:
    """The post with its quotations blanked, so that every other word keeps its place."""
    edges = [0, *(edge for span in quotations(post) for edge in span), len(post)]
    return "".join(
        " " * (end - start) if part % 2 else post[start:end]
        for part, (start, end) in enumerate(pairwise(edges))
    )


def clean(post: str) -> Cleaned:
    """Drop everything that is not the writer's own words."""
    blanked = _NOT_WORDS.sub(lambda found: " " * len(found[0]), post)
    words = [word for word in _WORD.finditer(blanked) if word[0].strip("'‘’")]
    text = _APOSTROPHES.sub("", " ".join([word[0] for word in words]))
    return Cleaned(text, [word.span() for word in words])
