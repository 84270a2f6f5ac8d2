"""Signs, stress and posting by period: one table, for the screen and for paper.

Each cell holds a count of posts, so that colour is never the only cue.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from markupsafe import Markup

from ...review.result import ReadingList
from ...review.timeline import MONTH, WEEK, Timeline, start_of
from ...signs.concepts import CONCEPTS, PROTECTIVE, READ_FIRST, title
from ...wording import date_text
from ..shared.templates import render
from .wording import period_text

GREY, RUST, AMBER, TEAL, BLUE = "136 136 136", "234 88 12", "217 154 28", "42 154 160", "91 143 217"
MOST_LABELS, MOST_FIGURES = 16, 45
"""Past these numbers of periods, not every one has room for its name, or for its counts."""
LEGEND = (
    "Each figure counts posts. A sign counts where it is the writer's own and present, unless the "
    "model is unsure of it. A dash is a period with no posts."
)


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


def chart_html(
    reading: ReadingList, timeline: Timeline | None = None, chosen: int | None = None
) -> Markup:
    """The chart, with a frame round the chosen period. It is empty where no post has a date."""
    timeline = timeline or reading.timeline
    if not (rows := rows_of(timeline)):
        return Markup()
    return render(
        "review/chart.html",
        rows=rows,
        unit=timeline.unit,
        names=[period_text(period.start, timeline.unit) for period in timeline.periods],
        labels=_labels(timeline),
        figures=len(timeline.periods) <= MOST_FIGURES,
        since=_since(reading, timeline),
        chosen=chosen,
        legend=_legend(reading, timeline),
    )


def _legend(reading: ReadingList, timeline: Timeline) -> str:
    """How to read the chart, and what it cannot show."""
    parts = [LEGEND if len(timeline.periods) <= MOST_FIGURES else "A darker cell has more posts."]
    if _since(reading, timeline) is not None:
        parts.append(f"The dashed line is the last appointment, {date_text(reading.since)}.")
    if undated := reading.counts.undated:
        parts.append(f"Undated, and so not drawn: {undated:,}.")
    return " ".join(parts)


def _since(reading: ReadingList, timeline: Timeline) -> float | None:
    """The last appointment's place, in periods from the left."""
    starts, day = [period.start for period in timeline.periods], reading.since
    if not day or (start := start_of(day, timeline.unit)) not in starts:
        return None
    return starts.index(start) + (day - start).days / {WEEK: 7, MONTH: 31}.get(timeline.unit, 366)


def _labels(timeline: Timeline) -> list[tuple[str, int]]:
    """Each heading, and how many periods it spans. A year is named where it first appears."""
    periods, year, labels = timeline.periods, None, []
    every = ceil(len(periods) / MOST_LABELS)
    for place in range(0, len(periods), every):
        start, span = periods[place].start, min(every, len(periods) - place)
        name = {WEEK: f"{start.day} {start:%b}", MONTH: f"{start:%b}"}.get(timeline.unit, "")
        label = f"{name} {start.year}" if start.year != year else name
        labels.append((label.strip() if 2 * span > every else "", span))
        year = start.year
    return labels
