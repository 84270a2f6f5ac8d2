"""How signs are grouped and named. No percentage or total stands beside one."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from ...signs.concepts import DENIED, FIGURATIVE, OTHER, PAST, PRESENT, PROTECTIVE
from ...signs.concepts import title as title
from ...signs.result import Sign, Signs

READ_FIRST = "Read first"
HEADINGS = {
    PRESENT: "Also said of the writer",
    PROTECTIVE: "Protective",
    PAST: "Told as past",
    DENIED: "Denied",
    OTHER: "About someone else, or quoted",
    FIGURATIVE: "Read as a joke or a figure of speech",
}
CAN_MISS = "The sign reader can miss things, so read the whole post."
NONE_FOUND = "The sign reader marked no sentence. It can miss things, so read the whole post."
UNREADABLE = "This post could not be read for signs: the reader knows only English."


@dataclass(frozen=True)
class Quote:
    """A sentence, or several in a row, and the titles of the concepts that they state."""

    start: int
    end: int
    text: str
    titles: tuple[str, ...]


def heading(sign: Sign) -> str:
    """The group that a sign is shown in."""
    if sign.read_first:
        return READ_FIRST
    protects = (sign.concept, sign.status) == (PROTECTIVE, PRESENT)
    return HEADINGS[PROTECTIVE if protects else sign.status]


def label(sign: Sign) -> str:
    """For a cell of a table."""
    return f"{'read first' if sign.read_first else 'sign'}: {sign.concept}, {sign.status}"


def in_reading_order(signs: Iterable[Sign]) -> list[Sign]:
    """Read-first signs, then the others, each in text order."""
    return sorted(signs, key=lambda sign: not sign.read_first)


def grouped(signs: Iterable[Sign]) -> dict[str, list[Quote]]:
    """By heading, in the order in which to read them."""
    signs = list(signs)
    groups = {
        name: quotes(sign for sign in signs if heading(sign) == name)
        for name in (READ_FIRST, *HEADINGS.values())
    }
    return {name: found for name, found in groups.items() if found}


def quotes(signs: Iterable[Sign]) -> list[Quote]:
    """Neighbouring sentences that state the same concepts are quoted as one."""
    found: list[Quote] = []
    for (start, end, text), same in groupby(signs, lambda s: (s.start, s.end, s.text)):
        titles = tuple(title(sign.concept) for sign in same)
        if found and found[-1].titles == titles and start - found[-1].end <= 2:
            before = found.pop()
            start, text = before.start, before.text + " " * (start > before.end) + text
        found.append(Quote(start, end, text, titles))
    return found


def caveat(signs: Signs) -> str:
    """The line that stands under any post's signs, or in their place."""
    if not signs.readable:
        return UNREADABLE
    count = len(signs.unread)
    unread = f"{count:,} sentence{'s' * (count != 1)} could not be read. " if count else ""
    return unread + (CAN_MISS if signs else NONE_FOUND)
