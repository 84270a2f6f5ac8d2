"""What has changed since the last appointment, the gravest first, each line with its words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import comb

from ..ranking.what_if import moment
from ..signs.concepts import ATTEMPT, PLAN, PREPARATION, PROTECTIVE, SUICIDE, title
from ..signs.result import Sign
from ..wording import count_text, date_text
from .dates import Dates
from .posts import ReadPost, gravity
from .work import words_of

MOST_LINES = 7
ENOUGH = 10
"""With fewer posts than this on either side of the date, no rise or fall is claimed."""
CHANCE = 0.01
"""A difference is named only if Fisher's exact test, in that direction, gives less than this."""
RETURN_DAYS = 56
"""A sign that was absent for this long has come back."""
SILENT_DAYS, SILENT_TIMES = 14, 2
"""A silence is named if it is this long, and this many times any usual gap before."""

NEW, FOUND, AGAIN, MORE, UNDATED, STILL, LESS = ORDER = (
    "New",
    "Found",
    "Again after a gap",
    "More often",
    "Undated",
    "Still there",
    "Less often",
)
FIRST_MENTION, SILENCE, ALSO, GONE = "First mention", "Silence", "Also", "Not found since"
STEPS = {ATTEMPT: "a suicide attempt", PREPARATION: "preparing for suicide", PLAN: "a suicide plan"}
NO_SIGNS = "The model marked no sign of the writer's own in these posts. It can miss things."

Said = list[tuple[ReadPost, Sign]]


@dataclass(frozen=True, slots=True)
class Change:
    """One line. A line that only explains why there are no others has nothing but ``what``."""

    how: str
    what: str
    detail: str = ""
    post: ReadPost | None = field(default=None, repr=False)
    sign: Sign | None = None
    """The sentence that it rests on."""

    def __str__(self) -> str:
        """Such as: New: self-harm, in 2 posts. 2 Aug 2025: “…”"""
        if not self.how:
            return self.what
        lead = f"{self.how}: {self.what}{', ' * bool(self.detail)}{self.detail}."
        if not (self.post and self.sign):
            return lead
        when = date_text(self.post.date) if self.post.date else "No date"
        return f"{lead} {when}: “{words_of(self.sign.text)}”"


def changes(posts: Sequence[ReadPost], dates: Dates, concepts: Sequence[str]) -> tuple[Change, ...]:
    """Only firm or confirmed signs count. A first day in ``dates`` hides nothing from this."""
    posts = sorted((p for p in posts if not dates.is_later(p.date)), key=lambda p: moment(p.date))
    before, after = [p for p in posts if p.earlier], [p for p in posts if not p.earlier]
    if not dates.since:
        after = [post for post in after if post.shown]
    if not after:
        days = [post.date for post in before if post.date]
        last = f" The last was on {date_text(days[-1])}." if days else ""
        since = f"since {date_text(dates.since)}" if dates.since else "within these dates"
        return (Change("", f"No posts {since}.{last}"),)
    if any(post.waiting for post in posts):
        return (Change("", "The posts will be compared when all have been read."),)
    if not any(post.readable or post.counted for post in after):
        return (Change("", "These posts could not be read, so nothing can be compared."),)
    old, new = _by_concept(before), _by_concept(after)
    known = dict.fromkeys([*concepts, *old, *new])
    steps = list(_first_mentions(old.get(SUICIDE, []), new.get(SUICIDE, []), bool(before)))
    lines = [_line(c, old.get(c, []), new[c], before, after) for c in known if c in new]
    lines = [line for line in lines if not any(line.sign is step.sign for step in steps)]
    lines = [*steps, *sorted([*lines, *_silence(before, after)], key=_rank)]
    lines += [] if new else [Change("", NO_SIGNS)]
    gone = [_name(concept) for concept in known if concept in old and concept not in new]
    room = MOST_LINES - bool(gone)
    if len(lines) > room:
        rest = ", ".join(f"{line.what} ({line.how.lower()})" for line in lines[room - 1 :])
        lines[room - 1 :] = [Change(ALSO, rest)]
    return (*lines, *([Change(GONE, f"{', '.join(gone)}. Unsaid does not mean over")] * bool(gone)))


def _by_concept(posts: Sequence[ReadPost]) -> dict[str, Said]:
    found: defaultdict[str, Said] = defaultdict(list)
    for post in posts:
        for sign in post.counted:
            found[sign.concept].append((post, sign))
    return dict(found)


def _first_mentions(old: Said, new: Said, compared: bool) -> Iterator[Change]:
    """A step beyond thoughts leads, even where suicide was spoken of before."""
    for detail, what in STEPS.items():
        said = [(post, sign) for post, sign in new if sign.detail == detail]
        if said and not any(sign.detail == detail for _, sign in old):
            yield Change(FIRST_MENTION if compared else FOUND, what, "", *_telling(said))


def _line(
    concept: str, old: Said, new: Said, before: Sequence[ReadPost], after: Sequence[ReadPost]
) -> Change:
    was, now = (len({post.index for post, _ in said}) for said in (old, new))
    then, since = (sum(p.readable or bool(p.counted) for p in side) for side in (before, after))
    earlier, later = ([post.date for post, _ in said if post.date] for said in (old, new))
    how, detail = STILL, f"in {count_text(now)}"
    if not then:
        how = FOUND
    elif not later and all(post.date for post in before):
        how = UNDATED
    elif not old:
        how = NEW
    elif earlier and later and (later[0].date() - earlier[-1].date()).days >= RETURN_DAYS:
        how, detail = AGAIN, f"after none since {date_text(earlier[-1])}"
    elif min(then, since) >= ENOUGH and (way := _trend(was, then, now, since)):
        how, detail = way, f"in {now:,} of {since:,} posts, from {was:,} of {then:,}"
    return Change(how, _name(concept), detail, *_telling(new))


def _telling(said: Said) -> tuple[ReadPost, Sign]:
    """The sign to quote: the gravest, then the surest, then the newest."""
    return max(reversed(said), key=lambda pair: (gravity(pair[1:]), round(pair[1].confidence, 1)))


def _rank(line: Change) -> tuple[int, int]:
    """Urgent signs in the concepts' order, other troubles by change, silence, what protects."""
    if not line.sign:
        return 2, 0
    if line.sign.read_first:
        return 0, 0
    return 3 if line.sign.concept == PROTECTIVE else 1, ORDER.index(line.how)


def _name(concept: str) -> str:
    return "protective signs" if concept == PROTECTIVE else title(concept).lower()


def _trend(old: int, before: int, new: int, after: int) -> str | None:
    """``old`` of the ``before`` posts have the sign, and ``new`` of the ``after``."""
    rose, marked = new * before > old * after, old + new
    size, seen, others = (after, new, before) if rose else (before, old, after)
    chance = term = comb(size, seen) * comb(others, marked - seen) / comb(size + others, marked)
    for count in range(seen, min(size, marked)):
        term *= (size - count) * (marked - count) / ((count + 1) * (others - marked + count + 1))
        chance += term
    return None if chance >= CHANCE else MORE if rose else LESS


def _silence(before: Sequence[ReadPost], after: Sequence[ReadPost]) -> list[Change]:
    earlier, later = ([post.date.date() for post in side if post.date] for side in (before, after))
    if len(earlier) < ENOUGH:
        return []
    if not (later := [day for day in later if day >= earlier[-1]]):  # an edited post can be older
        return []
    gaps = sorted((second - first).days for first, second in pairwise(earlier))
    start, end = max(pairwise([earlier[-1], *later]), key=lambda pair: pair[1] - pair[0])
    length = (end - start).days
    if length < max(SILENT_DAYS, SILENT_TIMES * gaps[int(0.9 * len(gaps))]):
        return []
    when = f"from {date_text(start)} to {date_text(end)}"
    return [Change(SILENCE, f"no posts for {length:,} days", when)]
