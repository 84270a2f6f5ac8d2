"""The words for a reading list. No percentage or total stands beside a sign."""

from collections.abc import Iterable, Sequence
from datetime import date

from ...histories.report import skips
from ...review import result
from ...review.dates import Dates
from ...review.posts import ReadPost
from ...review.result import FIRST, Entry, ReadingList
from ...review.summary import SignSummary
from ...review.timeline import MONTH, WEEK
from ...review.work import DISMISSED
from ...signs.concepts import DENIED, FIGURATIVE, OTHER, PAST, PRESENT, PROTECTIVE
from ...signs.result import Sign
from ...wording import count_text, date_text, span_text
from ..ranking.wording import UNREAD
from ..signs.wording import HEADINGS, POSSIBLE, READ_FIRST, heading, sign_title

THEN, YOURSELF = "Then read", "The models could not read these, so read them yourself"
OWN, SET_ASIDE = "Other difficulties", "Dismissed by you"
GROUPS = (READ_FIRST, OWN, *(HEADINGS[k] for k in (PROTECTIVE, PAST, DENIED, OTHER)))
FOLDED = (HEADINGS[FIGURATIVE], SET_ASIDE)
STATUSES = {
    PRESENT: "the writer's own, now",
    PAST: "told as past",
    DENIED: "denied",
    OTHER: "someone else's",
    FIGURATIVE: "a figure of speech",
    DISMISSED: "dismissed",
}
NO_POSTS = "There are no posts within these dates."
NO_SIGNS = "The model marked no sentence. It can miss things, so this is no all-clear."
NONE_FIRST = "No read-first sign was marked. The model can miss things, so this is no all-clear."
NONE_YET = "Nothing is marked here so far, but the models have not read every post yet."
NOTHING = "The models picked out no post. They can miss things, so this is no all-clear."
ALL_UNREAD = "These posts could not be read: the models know only English. Read them yourself."
CAN_MISS = "A sign is a prompt to ask. The model can miss things, and can take one for another."


def dates_text(dates: Dates) -> str:
    """Such as: since 1 Jun 2025. Nothing where no date is set."""
    lead = "since" if dates.first == dates.since else "from"
    ends = {lead: dates.first, "up to": dates.end}
    return ", ".join(f"{word} {date_text(day)}" for word, day in ends.items() if day)


def coverage(reading: ReadingList) -> list[str]:
    """How many posts there are, from when, and what was not read."""
    return posts_counted(reading) + left_behind(reading)


def posts_counted(reading: ReadingList) -> list[str]:
    counts = reading.counts
    if counts.outside and not counts.posts:
        return ["No posts within the dates", f"{counts.outside:,} outside them"]
    others = {
        "undated": counts.undated,
        UNREAD: counts.unreadable,
        "partly in another language": counts.partly_read,
        "not read yet": counts.waiting,
        "more outside the dates": counts.outside,
    }
    return [
        count_text(counts.posts) + span_text(post.date for post in reading.in_view),
        *(f"{count:,} {what}" for what, count in others.items() if count),
    ]


def left_behind(reading: ReadingList) -> list[str]:
    """What the person's files hold that is not among the posts."""
    not_read = dict.fromkeys(f"not read: {note.message}" for note in reading.not_read)
    return [*([skips(reading.skipped)] if reading.skipped else []), *not_read]


def parts(reading: ReadingList) -> dict[str, Sequence[Entry]]:
    """The entries by heading, in the order in which to read them. Some may be empty."""
    return {
        READ_FIRST: reading.part(FIRST),
        POSSIBLE: reading.part(result.POSSIBLE),
        outside_text(reading): reading.outside,
        THEN: reading.part(result.THEN),
        YOURSELF: reading.part(result.UNREAD),
    }


def unreviewed_text(reading: ReadingList) -> str:
    """Such as: 2, and 1 outside the period."""
    left = [post.shown for post in reading.posts if post.read_first and not post.reviewed]
    if any(post.waiting for post in reading.posts):
        return "not known, since the models had not read every post"
    outside = left.count(False)
    return f"{sum(left) or 'none'}" + f", and {outside:,} outside the period" * bool(outside)


def why_text(entry: Entry) -> str:
    return " ".join(filter(None, [*entry.reasons, repeats_text(entry)]))


def absence(reading: ReadingList) -> str | None:
    """What to say where there is nothing to read first."""
    counts = reading.counts
    if counts.waiting or any(entry.read_first for entry in reading.entries):
        return None
    if counts.unreadable == counts.posts and not reading.part(result.POSSIBLE):
        return ALL_UNREAD if counts.posts else NO_POSTS
    return NONE_FIRST if reading.entries else NOTHING


def outside_text(reading: ReadingList) -> str:
    posts = posts_in(reading.outside)
    verb = "has" if posts == 1 else "have"
    return f"{count_text(posts)} outside these dates {verb} a read-first sign"


def posts_in(entries: Iterable[Entry]) -> int:
    """How many posts these entries stand for, near-duplicates included."""
    return sum(1 + len(entry.repeats) for entry in entries)


def repeats_text(entry: Entry) -> str:
    """Such as: Much the same in 2 more posts, 3 May 2025 to 9 Jun 2025."""
    count, when = len(entry.repeats), span_text(post.date for post in entry.repeats)
    return f"Much the same in {count:,} more post{'s' * (count > 1)}{when}." if count else ""


def post_title(post: ReadPost) -> str:
    return date_text(post.date) if post.date else f"Post {post.index + 1}, undated"


def sign_label(sign: Sign) -> str:
    """The concept, with its status unless that is the usual one."""
    return sign_title(sign) + f" ({STATUSES[sign.status]})" * (sign.status != PRESENT)


def by_label(signs: Iterable[Sign]) -> list[list[Sign]]:
    """The signs that one tag stands for, tag by tag."""
    same: dict[str, list[Sign]] = {}
    for sign in signs:
        same.setdefault(sign_label(sign), []).append(sign)
    return list(same.values())


def group_of(summary: SignSummary) -> str:
    """The heading that a summary stands under. Two of the headings are only for histories."""
    name = SET_ASIDE if summary.status == DISMISSED else heading(summary.quotations[0].sign)
    return OWN if name == HEADINGS[PRESENT] else name


def grouped(reading: ReadingList) -> dict[str, list[SignSummary]]:
    """The signs' summaries by heading, in the order in which to read them."""
    groups = {g: [s for s in reading.signs if group_of(s) == g] for g in (*GROUPS, *FOLDED)}
    return {name: found for name, found in groups.items() if found}


def seen_text(summary: SignSummary) -> str:
    """Such as: 3 posts, first 3 May 2025, last 9 Jun 2025."""
    first, last = date_text(summary.first), date_text(summary.last)
    when = first if first == last else f"first {first}, last {last}"
    return f"{count_text(summary.posts)}, {when}"


def period_text(start: date, unit: str) -> str:
    if unit == WEEK:
        return f"Week of {date_text(start)}"
    return f"{start:%B %Y}" if unit == MONTH else str(start.year)
