"""What a ranker with an encoder of its own reads of a post."""

from dataclasses import dataclass
from itertools import pairwise

from ..text.rules import Spelling
from ..text.sentences import quotations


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


def clean(post: str, spelling: Spelling) -> Cleaned:
    """The words that the spelling finds, as it spells them."""
    spans = [word for sentence in spelling.cut(post) for word in sentence.words]
    return Cleaned(spelling.spell(" ".join([post[start:end] for start, end in spans])), spans)
