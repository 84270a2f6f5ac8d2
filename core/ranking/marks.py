"""The sentences that a post's logit rests on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..arrays import Floats32, Ints
from ..text.sentences import Sentence
from .result import RankerReading, Spans

MOST_MARKS = 3
LEAST_SHARE = 0.5
"""A marked sentence pushes at least this share as hard as the post's strongest."""
MOST_CHECKED, LONGEST_CHECKED = 30, 4_000
"""How many posts of a history are read again without their marks, and their most characters."""


def marks_of(sentences: Sequence[Sentence], pushes: Floats32, of_tokens: Ints) -> Spans:
    """The writer's sentences whose tokens push the logit up most.

    ``pushes`` and ``of_tokens`` have an entry for each token: its push, and its sentence or -1.
    """
    totals = np.bincount(of_tokens + 1, pushes, len(sentences) + 1)[1:]
    totals[[sentence.quoted for sentence in sentences]] = 0
    best = np.argsort(-totals, kind="stable")[:MOST_MARKS]
    strong = best[totals[best] > LEAST_SHARE * totals.max(initial=0)]
    return tuple((sentences[place].start, sentences[place].end) for place in np.sort(strong))


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + text[end:]
    return text


def checked(
    readings: Mapping[str, RankerReading], read: Callable[[Sequence[str]], list[RankerReading]]
) -> dict[str, RankerReading]:
    """The same readings, by text, with the heaviest posts' marks tried on the model itself.

    Where deleting a post's marks does not lower its logit, it keeps the one whose deletion lowers
    it most, if any does.
    """
    marked = (t for t, r in readings.items() if r.marks and len(t) <= LONGEST_CHECKED)
    texts = sorted(marked, key=lambda text: (-readings[text].attention, text))[:MOST_CHECKED]
    found = dict(readings)
    cuts = read([without(text, readings[text].marks) for text in texts])
    for text, cut in zip(texts, cuts, strict=True):
        whole = readings[text]
        if cut.logit >= whole.logit:
            each = read([without(text, [mark]) for mark in whole.marks])
            logit, mark = min(zip((r.logit for r in each), whole.marks, strict=True))
            found[text] = replace(whole, marks=(mark,) if logit < whole.logit else ())
    return found
