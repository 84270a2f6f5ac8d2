"""Ranking one person's posts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from ..histories.history import History
from ..progress import Progress
from ..text.limits import check_length
from .key_words import checked
from .load import load_ranker
from .ranker import Ranker
from .result import Ranking, Reading, weigh
from .sign_network import SIGNS

__all__ = ["Ranking", "rank", "rank_each", "ranking_of"]

MAX_POSTS = 200_000


def rank(
    history: History, model: str | Path | Ranker | None = None, *, progress: Progress | None = None
) -> Ranking:
    """Score a history, and put its posts in order of the attention that they get.

    ``model`` is ``eating-disorder`` (the default), ``suicide-risk``, a folder or a loaded ranker.
    ``progress`` is called with the share of the work that is done. The result depends neither on
    the order of the posts nor on any other history.
    """
    _check(history)
    ranker = load_ranker(model)
    texts = [post.text for post in history.posts]
    readings = dict(zip(texts, ranker.read(texts, progress), strict=True))
    if ranker.settings.network == SIGNS:  # a sign rests on its context, which a push leaves out
        readings = checked(readings, ranker.read)
    return ranking_of(history, ranker, [readings[text] for text in texts])


def ranking_of(history: History, ranker: Ranker, readings: Sequence[Reading]) -> Ranking:
    """From the ranker's reading of each post, in the history's order. It encodes nothing."""
    entries = [(index, post, readings[index]) for index, post in enumerate(history.posts)]
    return Ranking(
        person=history.person,
        bias=ranker.bias,
        skipped=history.skipped,
        model=ranker.name,
        checksum=ranker.folder.checksum,
        settings=ranker.settings,
        **weigh(entries, ranker.bias, ranker.meaning),
    )


def rank_each(
    people: Sequence[History], model: str | Path | Ranker, progress: Progress
) -> Iterator[Ranking]:
    """Rank several histories under one progress count, refusing before any work if one is bad."""
    for history in people:
        _check(history)
    ranker = load_ranker(model)
    sizes = [sum(len(post.text) for post in history.posts) for history in people]
    total, done, size = sum(sizes), 0, 0

    def report(share: float) -> None:
        progress((done + share * size) / total)

    for history, size in zip(people, sizes, strict=True):
        yield rank(history, ranker, progress=report)
        done += size


def _check(history: History) -> None:
    if not isinstance(history, History):
        raise InputError("Give one History, from read_histories() or History.from_texts().")
    if len(history.posts) > MAX_POSTS:
        raise InputError(
            f"This history has {len(history.posts):,} posts, past the limit of {MAX_POSTS:,}. "
            "Rank one period at a time."
        )
    if not any(post.text.strip() for post in history.posts):
        raise InputError("This history has no posts, so it has no score.")
    for post in history.posts:
        check_length(post.text)
