"""A reading list as terminal text."""

from collections.abc import Iterator, Sequence

from ...review.identity import words_of
from ...review.result import Entry, ReadingList
from ...review.timeline import Timeline
from ...signs.concepts import title
from ...wording import count_text
from ..shared.terminal import one_line
from ..signs.wording import READ_FIRST
from . import wording
from .chart import rows_of


def reading_text(reading: ReadingList, new: frozenset[int] = frozenset()) -> str:
    """``new`` holds the posts that a saved review lacked."""
    entries, absence = reading.entries, wording.absence(reading)
    parts = {
        READ_FIRST: [*_entries([e for e in entries if e.read_first], new)] or [absence or ""],
        wording.outside_text(reading): [*_entries(reading.outside, new)],
        wording.THEN: [*_entries([e for e in entries if not e.read_first], new)],
        "Since the last appointment": list(reading.changes),
        "Signs": [*_signs(reading)],
        f"By {reading.timeline.unit}, in posts": [*_periods(reading.timeline)],
    }
    lines = [f"{reading.person}: {'; '.join(wording.coverage(reading))}"]
    for heading, found in parts.items():
        lines += ["", heading, *(f"  {line}" for line in found)] if found else []
    lines += ["", wording.stress_text(reading)] if reading.counts.read_for_stress else []
    return "\n".join(map(one_line, lines))


def _entries(entries: Sequence[Entry], new: frozenset[int]) -> Iterator[str]:
    for entry in entries:
        where = f" (post {entry.index + 1})" * bool(entry.date) + ", new" * (entry.index in new)
        yield f"{wording.post_title(entry.post)}{where}"
        yield from (f'  "{words_of(quote)}"' for quote in entry.quotes)
        why = [*entry.reasons, wording.repeats_text(entry), wording.weights_text(entry.post)]
        yield f"  {' '.join(filter(None, why))}"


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
