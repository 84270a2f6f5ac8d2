"""A post's result and its signs as HTML. The page, the report and a notebook draw the same."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from ..shared.templates import Macros
from ..signs import wording as signs
from . import wording

AROUND = 4
"""Words shown on each side of a change."""


def changed_words(before: str, after: str) -> Iterator[list[tuple[str, str]]]:
    """Each change with a few words around it, as pairs of an HTML tag and its words."""
    old, new = before.split(), after.split()
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(AROUND):
        pieces = []
        for change, *ends in group:
            gone, come = " ".join(old[ends[0] : ends[1]]), " ".join(new[ends[2] : ends[3]])
            pieces += [("span", gone)] if change == "equal" else [("del", gone), ("ins", come)]
        yield [(tag, words) for tag, words in pieces if words]


SIGNS = Macros("signs/signs.html", wording=signs)
POST = Macros(
    "phrases/post.html", wording=wording, signs=signs, SIGNS=SIGNS, changed_words=changed_words
)
