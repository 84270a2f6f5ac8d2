"""Signs, stress and posting by period: one grid, drawn for the screen and for paper.

Each cell holds a count of posts, so that colour is never the only cue.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from ...review.result import ReadingList
from ...review.timeline import MONTH, WEEK, Timeline, start_of
from ...signs.concepts import CONCEPTS, PROTECTIVE, READ_FIRST, title
from ...wording import date_text
from ..shared.escaping import escape
from .wording import period_text

GREY, RUST, AMBER, TEAL, BLUE = "#888888", "#ea580c", "#d99a1c", "#2a9aa0", "#5b8fd9"
PICK = "period"
"""The name of the selection that a click makes."""
MOST_LABELS, MOST_FIGURES = 16, 45
"""Past these numbers of periods, not every one has room for its name, or for its counts."""
LEGEND = (
    "Each figure counts posts. A sign counts where it is the writer's own and present. "
    "A dash is a period with no posts."
)


@dataclass(frozen=True)
class Row:
    name: str
    colour: str
    counts: Sequence[int]

    def shade(self, count: int) -> float:
        """One post is always faint, and text stays legible on the strongest."""
        return round(0.14 + 0.5 * count / max(*self.counts, 4), 2) if count else 0


def rows_of(timeline: Timeline) -> list[Row]:
    """How much was posted, and then only the rows that hold something."""
    periods = timeline.periods
    concepts = dict.fromkeys([*CONCEPTS, *(concept for p in periods for concept in p.signs)])
    areas = sum((Counter(period.areas) for period in periods), Counter())
    colours = dict.fromkeys(READ_FIRST, RUST) | {PROTECTIVE: TEAL}
    rows = [
        Row("Posts written", GREY, [len(period.posts) for period in periods]),
        Row("Could not be read", GREY, [period.unreadable for period in periods]),
        *(
            Row(title(name), colours.get(name, AMBER), [p.signs.get(name, 0) for p in periods])
            for name in concepts
        ),
        Row("Stressed", BLUE, [period.stressed for period in periods]),
        *(
            Row(f"about {area}", BLUE, [period.areas.get(area, 0) for period in periods])
            for area, _ in areas.most_common()
        ),
    ]
    return [row for row in rows if any(row.counts)]


def chart_spec(reading: ReadingList, timeline: Timeline, chosen: int | None) -> dict[str, Any]:
    """Vega-Lite, with a frame round the chosen period. It holds none of the posts' text."""
    rows, labels = rows_of(timeline), _labels(timeline)
    cells = [
        {
            "place": place,
            "period": period_text(period.start, timeline.unit),
            "row": row.name,
            "posts": count,
            "figure": _figure(row is rows[0], count, len(labels)),
            "colour": row.colour,
            "shade": row.shade(count),
        }
        for row in rows
        for place, (period, count) in enumerate(zip(timeline.periods, row.counts, strict=True))
    ]
    axis = {"ticks": False, "domain": False, "title": None, "labelPadding": 8, "labelFlush": False}
    named = {"values": [place for place, label in enumerate(labels) if label], "labelAngle": 0}
    named |= {"labelExpr": f"{[label.split('|') for label in labels]}[datum.value]"}
    x = {"field": "place", "type": "ordinal", "axis": axis | named | {"labelOverlap": "greedy"}}
    y = {"field": "row", "type": "nominal", "sort": None, "axis": axis | {"labelLimit": 220}}
    tooltip = [{"field": name, "title": name.capitalize()} for name in ("period", "row", "posts")]
    ink = {"expr": "luminance(background) < .5 ? '#e9eeee' : '#1d2a2e'"}
    layers: list[dict[str, Any]] = [
        {
            "params": [{"name": PICK, "select": {"type": "point", "fields": ["place"]}}],
            "mark": {"type": "rect", "stroke": "#8883", "cursor": "pointer"},
            "encoding": {
                "x": x,
                "y": y,
                "fill": {"field": "colour", "type": "nominal", "scale": None},
                "fillOpacity": {"field": "shade", "type": "quantitative", "scale": None},
                "tooltip": tooltip,
            },
        },
        {
            "mark": {"type": "text", "fontSize": 13, "color": ink},
            "encoding": {"x": x, "y": y, "text": {"field": "figure"}},
        },
    ]
    if chosen is not None:
        frame = {"type": "rect", "filled": False, "stroke": TEAL, "strokeWidth": 3}
        layers.append(_once(frame, x, chosen))
    if (since := _since(reading, timeline)) is not None:
        line = {"type": "rule", "stroke": TEAL, "strokeWidth": 2, "strokeDash": [5, 3]}
        layers.append(_once(line, x | {"bandPosition": since % 1}, int(since)))
    return {"data": {"values": cells}, "layer": layers, "height": 28 * len(rows) + 50}


def chart_svg(reading: ReadingList) -> str:
    """For a report, which may run no script. Nothing where no post has a date."""
    timeline = reading.timeline
    if not (rows := rows_of(timeline)):
        return ""
    left, high, labels = 160, 22, _labels(timeline)
    wide, bottom, parts = min(570 / len(labels), 80), high * len(rows), []
    for number, row in enumerate(rows):
        top = number * high
        parts.append(_text(left - 8, top + 15, row.name, "end"))
        for place, count in enumerate(row.counts):
            x = left + place * wide
            parts.append(
                f'<rect x="{x:.1f}" y="{top}" width="{wide:.1f}" height="{high}" stroke="#8884" '
                f'fill="{row.colour}" fill-opacity="{row.shade(count)}"/>'
            )
            parts.append(_text(x + wide / 2, top + 15, _figure(not number, count, len(labels))))
    for place, label in enumerate(labels):
        for line, words in enumerate(label.split("|"), 1):
            parts.append(_text(left + (place + 0.5) * wide, bottom + 14 * line, words))
    if (since := _since(reading, timeline)) is not None:
        line_style = f'stroke="{TEAL}" stroke-width="2" stroke-dasharray="5 3"'
        parts.append(f'<path d="M{left + since * wide:.1f} 0V{bottom}" {line_style}/>')
    return (
        f'<svg viewBox="0 0 750 {bottom + 36}" role="img" font-size="11" fill="currentColor" '
        f'style="max-width:750px" aria-label="Posts and signs by {timeline.unit}">{"".join(parts)}'
        f'</svg><p class="pl-small">{legend(reading, timeline)}</p>'
    )


def legend(reading: ReadingList, timeline: Timeline) -> str:
    """With what the chart cannot show."""
    parts = [LEGEND if len(timeline.periods) <= MOST_FIGURES else "A darker cell has more posts."]
    if _since(reading, timeline) is not None:
        parts.append(f"The dashed line is the last appointment, {date_text(reading.since)}.")
    if undated := reading.counts.undated:
        parts.append(f"Undated, and so not drawn: {undated:,}.")
    return " ".join(parts)


def _once(mark: dict[str, Any], x: dict[str, Any], place: int) -> dict[str, Any]:
    only = [{"filter": f"datum.place == {place} && datum.row == 'Posts written'"}]
    return {"transform": only, "mark": mark, "encoding": {"x": x}}


def _since(reading: ReadingList, timeline: Timeline) -> float | None:
    """The last appointment's place, in periods from the left."""
    starts, day = [period.start for period in timeline.periods], reading.since
    if not day or (start := start_of(day, timeline.unit)) not in starts:
        return None
    return starts.index(start) + (day - start).days / {WEEK: 7, MONTH: 31}.get(timeline.unit, 366)


def _figure(of_posts: bool, count: int, periods: int) -> str:
    return "" if periods > MOST_FIGURES else str(count) if count else "–" * of_posts


def _labels(timeline: Timeline) -> list[str]:
    """A bar parts two lines. The year stands under the first label that has it."""
    every, year, labels = ceil(len(timeline.periods) / MOST_LABELS), None, []
    for place, start in enumerate(period.start for period in timeline.periods):
        name = {WEEK: f"{start.day} {start:%b}", MONTH: f"{start:%b}"}.get(timeline.unit)
        if place % every:
            labels.append("")
        else:
            labels.append((name or "") + f"{'|' * bool(name)}{start.year}" * (start.year != year))
            year = start.year
    return labels


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>' if text else ""
