"""Cutting a text where its highlights begin and end, for every page, report and terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple


class Piece(NamedTuple):
    text: str
    kinds: list[str]
    """The kinds of span that cover it."""
    end: int


def pieces(
    text: str,
    spans: Mapping[str, Iterable[tuple[int, int]]],
    start: int = 0,
    end: int | None = None,
) -> Iterator[Piece]:
    """All of ``text[start:end]``, in order. ``spans`` go by kind, and may overlap."""
    end = len(text) if end is None else end
    steps: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for kind, own in spans.items():
        for first, last in own:
            steps[first][kind] += 1
            steps[last][kind] -= 1
    depth = Counter[str]()
    for left, right in pairwise(sorted({start, end, *steps})):
        depth.update(steps[left])
        if start <= left < end:
            yield Piece(text[left:right], [kind for kind in spans if depth[kind]], right)
