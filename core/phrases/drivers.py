"""The few phrases that drive a post's score."""

from pathlib import Path

import numpy as np

from ..arrays import Bools, Floats
from ..classifiers.classifier import Classifier
from ..classifiers.load import as_model
from ..progress import Progress
from ..text.limits import EXPLAINED_CHARACTERS, check_post
from ..text.words import Words
from . import driver_search, notes
from .constraints import DRIVER_SHARE, Settings, check_share
from .joints import Joint, find_joints
from .post import ScoredPost
from .result import Driver, Drivers
from .runs import RunLimits

MOST_PHRASES = 4
SHORTEST = 2
PRICES = {
    Joint.NEGATED: (50.0, 50.0),
    Joint.LEANING: (0.4, 0.7),
    Joint.PLAIN: (0.3, 0.3),
    Joint.OPENING: (0.2, 0.15),
    Joint.CLAUSE: (0.0, 0.0),
}
"""Of starting and of ending a phrase at each kind of joint, in the units of a word's effect."""


def find_drivers(
    text: str,
    model: Classifier | str | Path | None = None,
    share: float = DRIVER_SHARE,
    seed: int = 0,
    *,
    passage: int | None = None,
) -> Drivers:
    """Find a few phrases that hold the score when kept alone, and take it away when deleted.

    They hold at most ``share`` of the words. Of a long post, the most stressed passage is
    searched, or the one with the index ``passage``.
    """
    share, seed = check_share(share), Settings(seed=seed).seed
    check_post(text, EXPLAINED_CHARACTERS)
    post = ScoredPost(text, as_model(model))
    return drivers_of(post, post.choose(passage), share, seed)


def drivers_of(
    post: ScoredPost, index: int, share: float, seed: int, progress: Progress | None = None
) -> Drivers:
    """Of one passage. Where no phrase fits, none is given, and a note says why."""
    text, model, words, passage = post.text, post.model, post.words[index], post.passages[index]
    most = int((np.arange(1, len(words) + 1) / len(words) <= share).sum())
    said = post.notes(index)

    def read(rows: Bools) -> Floats:
        return model.predict([_cut_down(text, words, kept) for kept in rows]).stress

    if most and not post.too_dense(index):
        opening, closing = np.array([PRICES[joint] for joint in Joint])[find_joints(text, words)].T
        limits = RunLimits(MOST_PHRASES, min(SHORTEST, most), most, opening, closing)
        found = driver_search.search(read, passage.stress, limits, seed, progress)
    else:
        found = driver_search.Found((), float(model.predict([""]).stress[0]), passage.stress)
        said += [] if most else [notes.no_drivers(len(words), share)]
    places = [(int(words.starts[first]), int(words.ends[last - 1])) for first, last in found.state]
    return Drivers(
        text=text,
        phrases=tuple(Driver(start, end, text[start:end]) for start, end in places),
        stress=passage.stress,
        stress_alone=found.alone,
        stress_without=found.without,
        start=passage.start,
        end=passage.end,
        readable=passage.readable,
        notes=tuple(map(model.label.say, said)),
        model=model.name,
        model_checksum=model.checksum,
        share=share,
        seed=seed,
        label=model.label,
    )


def _cut_down(text: str, words: Words, kept: Bools) -> str:
    """Each run of kept words as it was written, with a space between runs."""
    edges = np.flatnonzero(np.diff(kept, prepend=False, append=False))
    runs = zip(words.starts[edges[::2]], words.ends[edges[1::2] - 1], strict=True)
    return " ".join(text[start:end] for start, end in runs)
