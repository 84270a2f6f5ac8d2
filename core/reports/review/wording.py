"""The words for a reading list. No percentage or total stands beside a sign."""

from collections.abc import Iterable
from datetime import date

from ...histories.report import skips
from ...review.corrections import DISMISSED
from ...review.dates import Dates
from ...review.posts import ReadPost
from ...review.result import Entry, ReadingList
from ...review.summary import SignSummary
from ...review.timeline import MONTH, WEEK
from ...signs.concepts import DENIED, FIGURATIVE, OTHER, PAST, PRESENT, PROTECTIVE, title
from ...signs.result import Sign
from ...wording import count_text, date_text
from ..ranking.wording import UNREAD, share_text
from ..signs.wording import HEADINGS, READ_FIRST

THEN = "Then read"
OWN, SET_ASIDE = "Said of the writer", "Dismissed by you"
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
NO_SIGNS = "The sign reader marked no sentence. It can miss things, so this is no all-clear."
NONE_FIRST = "No read-first sign was marked. The reader can miss things, so this is no all-clear."
NOTHING = "The models picked out no post. They can miss things, so this is no all-clear."
ALL_UNREAD = "These posts could not be read: the models know only English. Read them yourself."
CAN_MISS = "A sign is a prompt to ask. The reader can miss things, and can take one for another."


def span_text(first: date | None, last: date | None) -> str:
    """Such as: 3 May 2025 to 9 Jun 2025."""
    return " to ".join(dict.fromkeys(date_text(day) for day in (first, last)))


def dates_text(dates: Dates) -> str:
    """Such as: since 1 Jun 2025. Nothing where no date is set."""
    lead = "since" if dates.first == dates.since else "from"
    ends = {lead: dates.first, "up to": dates.end}
    return ", ".join(f"{word} {date_text(day)}" for word, day in ends.items() if day)


def coverage(reading: ReadingList) -> list[str]:
    """How many posts there are, from when, and which of them were not read."""
    counts = reading.counts
    days = [post.date.date() for post in reading.in_view if post.date]
    others = {
        "undated": counts.undated,
        UNREAD: counts.unreadable,
        "partly in another language": counts.partly_read,
        "not read yet": counts.waiting,
        "more outside the dates": counts.outside,
    }
    return [
        count_text(counts.posts) + (f", {span_text(min(days), max(days))}" if days else ""),
        *(f"{count:,} {what}" for what, count in others.items() if count),
        *([skips(reading.skipped)] if reading.skipped else []),
    ]


def absence(reading: ReadingList) -> str | None:
    """What to say where there is nothing to read first."""
    counts = reading.counts
    if counts.waiting or any(entry.read_first for entry in reading.entries):
        return None
    if counts.unreadable == counts.posts:
        return ALL_UNREAD if counts.posts else NO_POSTS
    return NONE_FIRST if reading.entries else NOTHING


def outside_text(reading: ReadingList) -> str:
    posts = posts_in(reading.outside)
    verb = "has" if posts == 1 else "have"
    return f"{count_text(posts)} outside these dates {verb} a read-first sign"


def posts_in(entries: Iterable[Entry]) -> int:
    """With the near-duplicates."""
    return sum(1 + len(entry.repeats) for entry in entries)


def repeats_text(entry: Entry) -> str:
    """Such as: Much the same in 2 more posts, 3 May 2025 to 9 Jun 2025."""
    days, count = [post.date.date() for post in entry.repeats if post.date], len(entry.repeats)
    when = f", {span_text(min(days), max(days))}" if days else ""
    return f"Much the same in {count:,} more post{'s' * (count > 1)}{when}." if count else ""


def weights_text(post: ReadPost) -> str:
    """In full, since a percentage next to a model's name would pass for a risk."""
    shares = [f"{share_text(w)} of the {name} model's" for name, w in _weights(post).items()]
    return f"It has {' attention, and '.join(shares)} attention." if shares else ""


def weight_text(post: ReadPost) -> str:
    """The heaviest of its weights."""
    if not (weights := _weights(post)):
        return ""
    most = max(weights.values())
    return f"Attention weight {'<0.001' if most < 0.0005 else f'{most:.{2 + (most < 0.095)}f}'}"


def _weights(post: ReadPost) -> dict[str, float]:
    """An only post has all the weight, which says nothing."""
    return {name: weight for name, weight in post.weights.items() if post.readable and weight < 1}


def post_title(post: ReadPost) -> str:
    return date_text(post.date) if post.date else f"Post {post.index + 1}, undated"


def sign_label(sign: Sign) -> str:
    """The concept, with its status unless that is the usual one."""
    return title(sign.concept) + f" ({STATUSES[sign.status]})" * (sign.status != PRESENT)


def group_of(summary: SignSummary) -> str:
    if summary.read_first:
        return READ_FIRST
    if summary.status == PRESENT:
        return HEADINGS[PROTECTIVE] if summary.concept == PROTECTIVE else OWN
    return SET_ASIDE if summary.status == DISMISSED else HEADINGS[summary.status]


def grouped(reading: ReadingList) -> dict[str, list[SignSummary]]:
    """By heading, in the order in which to read them."""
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


def unread_for_stress(reading: ReadingList) -> int:
    return sum(post.readable and not post.stress for post in reading.posts)


def stress_text(reading: ReadingList) -> str:
    """Which posts the stress model read."""
    if not (rationed := unread_for_stress(reading)):
        return "The stress model read every readable post."
    read = sum(bool(post.stress) for post in reading.posts)
    return (
        f"To save time the stress model read only the {count_text(read)} whose words are most like "
        f"stress, and not the other {rationed:,}. So its counts are lower bounds."
    )


def models_text(reading: ReadingList) -> str:
    return ", ".join(f"{model.name} {model.checksum}" for model in reading.models)
