"""Words that every page, report and command shares: the standing notice, dates and counts."""

from datetime import date

NOTICE = (
    "PhraseLens is a research aid. It is not clinically validated, gives no diagnosis, "
    "and is not for emergencies. A low score is no reassurance."
)


def date_text(when: date | None) -> str:
    return f"{when.day} {when:%b %Y}" if when else "undated"


def count_text(posts: int) -> str:
    return f"{posts:,} {'post' if posts == 1 else 'posts'}"
