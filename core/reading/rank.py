"""Ranking one person's posts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from ..errors import InputError
from ..histories.history import History
from ..progress import Progress, part_of
from ..ranking.load import load_ranker
from ..ranking.marks import checked
from ..ranking.ranker import Ranker
from ..ranking.result import Ranking, weigh
from ..text.limits import check_length, check_text
from .pipeline import Pipeline
from .record import Records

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
    return ranking_of(history, load_ranker(model), {}, progress)


def ranking_of(
    history: History, ranker: Ranker, records: Records, progress: Progress | None = None
) -> Ranking:
    """The ranking of a history that has posts. What ``records`` holds is not read again."""
    texts = sorted((post.text for post in history.posts), key=len)  # like lengths batch well
    found = Pipeline(rankers=(ranker,)).read(texts, records, progress)
    key = ranker.folder.checksum
    readings = {text: record.readings[key] for text, record in zip(texts, found, strict=True)}
    readings = checked(readings, ranker.read)
    posts = (replace(post, date=post.local) for post in history.posts)
    entries = [(index, post, readings[post.text]) for index, post in enumerate(posts)]
    return Ranking(
        person=history.person,
        bias=ranker.bias,
        skipped=history.skipped,
        model=ranker.name,
        checksum=key,
        settings=ranker.settings,
        **weigh(entries, ranker.bias, ranker.meaning),
    )


def rank_each(
    people: Sequence[History], model: str | Path | Ranker | None, progress: Progress
) -> Iterator[Ranking]:
    """Rank several histories under one progress count, refusing before any work if one is bad."""
    for history in people:
        _check(history)
    ranker = load_ranker(model)
    sizes = [sum(len(post.text) for post in history.posts) for history in people]
    total = sum(sizes)
    for history, size, end in zip(people, sizes, accumulate(sizes), strict=True):
        yield ranking_of(history, ranker, {}, part_of(progress, end - size, total, size))


def check_history(history: History) -> None:
    """Refuse a history that cannot be read, before any model is loaded."""
    if not isinstance(history, History):
        raise InputError("Give one History, from read_histories() or History.from_texts().")
    if len(history.posts) > MAX_POSTS:
        raise InputError(
            f"This history has {len(history.posts):,} posts, past the limit of {MAX_POSTS:,}. "
            "Read one period at a time."
        )
    for post in history.posts:
        check_length(check_text(post.text))


def _check(history: History) -> None:
    check_history(history)
    if not any(post.text.strip() for post in history.posts):
        raise InputError("This history has no posts, so it has no score.")
