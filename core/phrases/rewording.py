"""How a post's new wording lines up with the one before it."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise

from ..text.words import find_words

SAME_POST = 0.5
"""The least share of two texts' words that line up, for one to be a rewording of the other."""


@dataclass(frozen=True)
class Rewording:
    """Two texts, compared word by word."""

    before: str
    after: str

    @property
    def same_post(self) -> bool:
        """Whether this is an edit, or an addition or a cut, and not an unrelated post."""
        old, new = self._starts
        within = self.before.strip() in self.after or self.after.strip() in self.before
        shared = sum(size for _, _, size in self._shared)
        return within or 2 * shared >= SAME_POST * (len(old) + len(new))

    @cached_property
    def _starts(self) -> list[list[int]]:
        return [find_words(text).starts.tolist() for text in (self.before, self.after)]

    @cached_property
    def _shared(self) -> list[tuple[int, int, int]]:
        """Each run of words that both hold: its start before, its start after, and its length."""
        old, new = (
            [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]
            for text, starts in zip((self.before, self.after), self._starts, strict=True)
        )
        # The ends are matched first: it is quick, and a post that repeats itself stays in step.
        head = _alike(old, new)
        tail = _alike(old[head:][::-1], new[head:][::-1])
        middle = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
        runs = [(head + i, head + j, size) for i, j, size in middle.get_matching_blocks()]
        return [(0, 0, head), *runs, (len(old) - tail, len(new) - tail, tail)]


def _alike(old: list[str], new: list[str]) -> int:
    """How many words the two begin with in common."""
    unlike = (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(unlike, min(len(old), len(new)))
