"""A reading list as terminal text."""

from collections.abc import Collection, Iterator, Sequence

from ...review.result import Entry, ReadingList
from ...review.timeline import Timeline
from ...review.work import words_of
from ...signs.concepts import title
from ...wording import count_text
from ..shared.escaping import one_line
from ..signs.wording import READ_FIRST
from . import wording
from .chart import rows_of


def reading_text(reading: ReadingList, new: Collection[int] = ()) -> str:
    """``new`` holds the posts that a saved review lacked."""
    parts = {name: [*_entries(entries, new)] for name, entries in wording.parts(reading).items()}
    parts[READ_FIRST] = parts[READ_FIRST] or [wording.absence(reading) or ""]
    parts |= {
        "Since the last appointment": list(reading.changes),
        "Signs": [*_signs(reading)],
        f"By {reading.timeline.unit}, in posts": [*_periods(reading.timeline)],
    }
    lines = [f"{reading.person}: {'; '.join(wording.coverage(reading))}"]
    for heading, found in parts.items():
        lines += ["", heading, *(f"  {line}" for line in found)] if found else []
    return "\n".join(map(one_line, lines))


def _entries(entries: Sequence[Entry], new: Collection[int]) -> Iterator[str]:
    for entry in entries:
        where = f" (post {entry.index + 1})" * bool(entry.date) + ", new" * (entry.index in new)
        yield f"{wording.post_title(entry)}{where}"
        yield from (f'  "{words_of(quote)}"' for quote in entry.quotes)
        yield f"  {wording.why_text(entry)}"


def _signs(reading: ReadingList) -> Iterator[str]:
    for heading, summaries in wording.grouped(reading).items():
        yield f"{heading}:"
        for summary in summaries:
            latest = summary.quotations[0]
            yield f"  {title(summary.concept)}: {wording.seen_text(summary)}"
            yield f'    {wording.post_title(latest.post)}: "{words_of(latest.sign.text)}"'


def _periods(timeline: Timeline) -> Iterator[str]:
    rows = rows_of(timeline)[1:]
    for place, period in enumerate(timeline.periods):
        found = ", ".join(f"{r.name.lower()} {r.counts[place]:,}" for r in rows if r.counts[place])
        name = wording.period_text(period.start, timeline.unit)
        yield f"{name}: {count_text(len(period.posts))}{'; ' * bool(found)}{found}"
