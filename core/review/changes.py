"""What is new since the last appointment, in words. A handful of posts makes no trend."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from math import comb

from ..signs.concepts import PROTECTIVE, title
from ..wording import count_text, date_text
from .dates import Dates
from .posts import ReadPost

ENOUGH = 10
"""Posts on each side of the date, below which no more or less is claimed."""
CHANCE = 0.01
"""A difference is named only if Fisher's exact test, in that direction, gives less than this."""
RETURN_DAYS = 56
"""A sign that was absent for this long has come back."""
SILENT_DAYS, SILENT_TIMES = 14, 2
"""A silence is named if it is this long, and this many times any usual gap before."""

NEW, BACK, MORE, STILL, LESS, GONE = ORDER = (
    "New",
    "Back",
    "More often",
    "Still there",
    "Less often",
    "Not found since",
)

Dated = Sequence[tuple[date, ReadPost]]


def changes(posts: Sequence[ReadPost], dates: Dates, concepts: Sequence[str]) -> tuple[str, ...]:
    """Nothing without ``dates.since``. Undated posts belong to neither side."""
    if not (since := dates.since):
        return ()
    dated = [(p.date.date(), p) for p in posts if p.date and dates.in_range(p.date)]
    dated.sort(key=lambda pair: pair[0])
    before = [pair for pair in dated if pair[0] < since]
    after = dated[len(before) :]
    if not dated:
        return ("No post in this range has a date, so nothing can be compared.",)
    if not after:
        last = date_text(before[-1][0])
        return (f"No dated posts since {date_text(since)}. The last was on {last}.",)
    said = [f"{count_text(len(after))} since {date_text(since)}, and {len(before):,} before."]
    if any(post.waiting for _, post in dated):
        return (*said, "They will be compared when all have been read.")
    silence = _silence(before, after)
    before, after = ([pair for pair in side if pair[1].readable] for side in (before, after))
    if not (before and after):
        return (*said, "There are no readable posts on one side, so nothing can be compared.")
    enough = min(len(before), len(after)) >= ENOUGH
    said += _signs(before, after, concepts, enough=enough)
    said += silence
    return (*said, *([] if enough else ["These are too few posts to show a trend."]))


def _signs(before: Dated, after: Dated, concepts: Sequence[str], *, enough: bool) -> list[str]:
    said, (earlier, later) = [], (_days(side) for side in (before, after))
    for concept in (concept for concept in concepts if concept in earlier or concept in later):
        old, new = earlier.get(concept, []), later.get(concept, [])
        if not new:
            how, detail = GONE, f"last on {date_text(old[-1])}"
        elif not old:
            how, detail = NEW, f"first on {date_text(new[0])}"
        elif (new[0] - old[-1]).days >= RETURN_DAYS:
            how, detail = BACK, f"on {date_text(new[0])}, after none since {date_text(old[-1])}"
        elif enough and (way := _trend(len(old), len(before), len(new), len(after))):
            then = f"{len(old):,} of {len(before):,}"
            how, detail = way, f"in {len(new):,} of {len(after):,} posts, from {then}"
        else:
            how, detail = STILL, f"in {count_text(len(new))}"
        name = "protective signs" if concept == PROTECTIVE else title(concept).lower()
        said.append((how, f"{how}: {name}, {detail}."))
    said.sort(key=lambda pair: ORDER.index(pair[0]))
    if not said:
        return ["The reader marked no sign of the writer's own, then or now. It can miss things."]
    return [line for _, line in said] + ["Unsaid does not mean over."] * (said[-1][0] == GONE)


def _days(posts: Dated) -> dict[str, list[date]]:
    found: dict[str, list[date]] = {}
    for day, post in posts:
        for concept in post.present:
            found.setdefault(concept, []).append(day)
    return found


def _trend(old: int, before: int, new: int, after: int) -> str | None:
    """``old`` of the ``before`` posts have the sign, and ``new`` of the ``after``."""
    rose, marked = new * before > old * after, old + new
    size, seen, others = (after, new, before) if rose else (before, old, after)
    chance = term = comb(size, seen) * comb(others, marked - seen) / comb(size + others, marked)
    for count in range(seen, min(size, marked)):
        term *= (size - count) * (marked - count) / ((count + 1) * (others - marked + count + 1))
        chance += term
    return None if chance >= CHANCE else MORE if rose else LESS


def _silence(before: Dated, after: Dated) -> list[str]:
    if len(before) < ENOUGH:
        return []
    gaps = sorted((later - day).days for (day, _), (later, _) in pairwise(before))
    days = [day for day, _ in (before[-1], *after)]
    start, end = max(pairwise(days), key=lambda pair: pair[1] - pair[0])
    length = (end - start).days
    if length < max(SILENT_DAYS, SILENT_TIMES * gaps[int(0.9 * len(gaps))]):
        return []
    return [f"Silence: no posts for {length:,} days, from {date_text(start)} to {date_text(end)}."]
