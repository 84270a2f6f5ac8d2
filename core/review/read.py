"""Making a reading list from a history."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from ..histories.history import History
from ..progress import Progress
from ..ranking.ranker import Ranker
from ..reading.pipeline import load_pipeline
from ..reading.rank import check_history
from ..reading.record import Records
from ..signs.reader import SignReader
from .assemble import assemble
from .dates import Dates, as_date
from .result import ReadingList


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
    """The posts to read, in order, with the signs over time and what has changed.

    ``since`` is the day of the last appointment: the list holds the posts from that day on, and
    earlier ones are only compared with them. ``start`` and ``end`` narrow the list and the
    timeline, and include their days. Undated posts are always kept. ``signs`` and ``rankers`` name
    other models. ``all_stress`` also scores every post for stress, at twice the cost.
    """
    dates = Dates(as_date(since, "since"), as_date(start, "start"), as_date(end, "end"))
    check_history(history)
    pipeline = load_pipeline(signs, rankers)
    pipeline = pipeline.with_stress() if all_stress else pipeline
    records: Records = {}
    pipeline.read([post.text for post in history.posts], records, progress)
    return assemble(history, records, pipeline, dates)
