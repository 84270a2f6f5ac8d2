"""The rows and headings of the chart of signs, stress and posting by period."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

from ...review.timeline import MONTH, WEEK, Timeline, start_of
from ...signs.concepts import CONCEPTS, PROTECTIVE, READ_FIRST, title

GREY, RUST, AMBER, TEAL, BLUE = "136 136 136", "234 88 12", "217 154 28", "42 154 160", "91 143 217"
MOST_LABELS, MOST_FIGURES = 16, 45
"""Past these numbers of periods, not every one has room for its name, or for its counts."""


@dataclass(frozen=True)
class Strip:
    name: str
    colour: str
    counts: Sequence[int]

    def shade(self, count: int) -> float:
        """One post is always faint, and text stays legible on the strongest."""
        return round(0.14 + 0.5 * count / max(*self.counts, 4), 2) if count else 0


def rows_of(timeline: Timeline) -> list[Strip]:
    """How much was posted, and then only the rows that hold something."""
    periods = timeline.periods
    concepts = dict.fromkeys([*CONCEPTS, *(concept for p in periods for concept in p.signs)])
    areas = sum((Counter(period.areas) for period in periods), Counter())
    colours = dict.fromkeys(READ_FIRST, RUST) | {PROTECTIVE: TEAL}
    rows = [
        Strip("Posts written", GREY, [len(period.posts) for period in periods]),
        Strip("Could not be read", GREY, [period.unreadable for period in periods]),
        *(
            Strip(title(name), colours.get(name, AMBER), [p.signs.get(name, 0) for p in periods])
            for name in concepts
        ),
        Strip("Stressed", BLUE, [period.stressed for period in periods]),
        *(
            Strip(f"about {area}", BLUE, [period.areas.get(area, 0) for period in periods])
            for area, _ in areas.most_common()
        ),
    ]
    return [row for row in rows if any(row.counts)]


def place_of(day: date | None, timeline: Timeline) -> float | None:
    """Where a day falls, in periods from the left, if it is on the chart."""
    starts = [period.start for period in timeline.periods]
    if not day or (start := start_of(day, timeline.unit)) not in starts:
        return None
    return starts.index(start) + (day - start).days / {WEEK: 7, MONTH: 31}.get(timeline.unit, 366)


def labels(timeline: Timeline) -> list[tuple[str, int]]:
    """Each heading, and how many periods it spans. A year is named where it first appears."""
    periods, year, headings = timeline.periods, None, []
    every = ceil(len(periods) / MOST_LABELS)
    for place in range(0, len(periods), every):
        start, span = periods[place].start, min(every, len(periods) - place)
        name = {WEEK: f"{start.day} {start:%b}", MONTH: f"{start:%b}"}.get(timeline.unit, "")
        label = f"{name} {start.year}" if start.year != year else name
        headings.append((label.strip() if 2 * span > every else "", span))
        year = start.year
    return headings
