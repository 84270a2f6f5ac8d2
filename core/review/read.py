"""Reading a history with every model, the newest posts first."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from threadpoolctl import threadpool_limits

from ..errors import InputError
from ..histories.history import History
from ..progress import Progress
from ..ranking.ranker import Ranker
from ..ranking.what_if import moment
from ..reading.rank import MAX_POSTS
from ..signs.reader import SignReader
from ..text.limits import check_length, check_text
from .assemble import assemble
from .dates import Dates, as_date
from .findings import Findings
from .readers import Readers, load_readers
from .result import ReadingList
from .stress import likeliest, read_stress

FIRST_STEP, STEP = 2_000, 16_000
"""Characters read at a time. The steps double from the first, which is quick to show."""
THREADS = 2
"""While one is in the encoder, the other cuts sentences and applies the heads."""
SIGNS_SHARE = 0.9
Found = TypeVar("Found")


def reading_list(
    history: History,
    since: date | str | None = None,
    *,
    start: date | str | None = None,
    end: date | str | None = None,
    signs: str | Path | SignReader | None = None,
    rankers: Sequence[str | Path | Ranker] | None = None,
    all_stress: bool = False,
    progress: Progress | None = None,
) -> ReadingList:
    """The posts to read, in order, with the signs over time and what is new.

    ``since`` is the day of the last appointment: the list holds the posts from that day on, and
    earlier ones are only compared with them. ``start`` and ``end`` narrow the whole history, and
    include their days. Undated posts are always kept. ``signs`` and ``rankers`` name other models.
    ``all_stress`` has the stress model read every post of a long history, at twice the cost.
    """
    dates = Dates(as_date(since, "since"), as_date(start, "start"), as_date(end, "end"))
    check_history(history)
    readers = load_readers(signs, rankers)
    findings = readers.no_findings()
    for share in read_into(findings, history, readers, all_stress):
        if progress:
            progress(share)
    return assemble(history, findings, dates)


def check_history(history: History) -> None:
    """Refuse what cannot be read, before any model is loaded."""
    if not isinstance(history, History):
        raise InputError("Give one History, from read_histories() or History.from_texts().")
    if len(history.posts) > MAX_POSTS:
        raise InputError(
            f"This history has {len(history.posts):,} posts, past the limit of {MAX_POSTS:,}. "
            "Read one period at a time."
        )
    for post in history.posts:
        check_length(check_text(post.text))


def read_into(
    findings: Findings, history: History, readers: Readers, all_stress: bool = False
) -> Generator[float, None, None]:
    """Add what the findings lack, step by step, giving the share that is done after each."""
    undated = [post for post in history.posts if not post.date]  # a file's last may be its newest
    dated = sorted((post for post in history.posts if post.date), key=lambda p: moment(p.date))
    newest = [*undated, *dated][::-1]
    texts = list(dict.fromkeys(post.text for post in newest))
    waiting = [text for text in texts if text not in findings.posts]
    for share, found in _in_steps(readers.read, waiting):
        findings.posts.update(found)
        yield SIGNS_SHARE * share
    texts = [t for t in texts if findings.posts[t].signs.readable and findings.posts[t].sentences]
    if any(text not in findings.stress for text in texts):
        screen = readers.screen
        chosen = texts if all_stress else likeliest(texts, screen)
        if waiting := [text for text in chosen if text not in findings.stress]:
            read = partial(read_stress, findings=findings, model=readers.stress, screen=screen)
            for share, scores in _in_steps(read, waiting):
                findings.stress.update(scores)
                yield SIGNS_SHARE + (1 - SIGNS_SHARE) * share


def _in_steps(
    read: Callable[[Sequence[str]], Found], texts: Sequence[str]
) -> Iterator[tuple[float, Found]]:
    """The first step has the machine to itself. Closing this drops the steps not yet begun."""
    steps = list(_steps(texts))
    done, total = 0, sum(len(text) + 1 for text in texts)
    pool = ThreadPoolExecutor(THREADS)
    try:
        with threadpool_limits(1, "blas"):  # its idle threads would spin on the encoder's cores
            for group in (steps[:1], steps[1:]):
                for step, found in zip(group, pool.map(read, group), strict=True):
                    done += sum(len(text) + 1 for text in step)
                    yield done / total, found
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _steps(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first, size, most = 0, 0, FIRST_STEP
    for last, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= most or last == len(texts):
            yield texts[first:last]
            first, size, most = last, 0, min(2 * most, STEP)
