"""What readers find in a file, and what becomes of it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from ..errors import InputError
from ..text.limits import POST_CHARACTERS
from . import zones
from .dates import ABBREVIATION, FileDates, UnreadableDateError, is_blank
from .decoding import ungarbled
from .history import Note, Skipped

EMPTY = "empty"
DELETED = "deleted"
DUPLICATE = "duplicate"
NOT_THEIRS = "someone else's words"
NO_AUTHOR = "deleted or missing author"
BROKEN = "broken row"
REPLACED = "replaced by an edit"
TOO_LONG = f"longer than {POST_CHARACTERS:,} characters"
UNDATED = "A date could not be read, so its post is undated"
PRIVATE = "private messages"
ONCE_DELETED = "posts that the person deleted"
ANYONE = ("me", "you", "i", "myself", "self", "client", "patient")
"""Names that mean someone else in each file."""

_GONE = re.compile(
    r"\[\s*(?:deleted|removed)"
    r"(?: by (?:the |a )?(?:user|reddit|mod|moderator|admin)s?\b(?:[^\[\]]|\[[^\[\]]*\])*"
    r"| (?:in response to|on account of|due to|for legal) (?:[^\[\]]|\[[^\[\]]*\])*)?\s*\]\.?",
    re.IGNORECASE,
)
_SPACES = re.compile(r"[\s\0\u200b]+")


class Row(NamedTuple):
    """A post as its file spells it. Every format's reader gives these."""

    where: str
    text: str = ""
    title: str = ""
    person: str | None = None
    """``None`` where the file names nobody, and "" where it should and does not."""
    date: str = ""
    label: str = ""
    id: str = ""
    context: str = ""
    group: str = ""
    confidence: str = ""
    labels_person: bool = False
    """The label is the person's and says nothing of this post."""
    zone: str = ""
    """The time zone, where it is written apart from the date."""
    kept: tuple[tuple[str, str], ...] = ()
    """The name and cell of each column that the ``ReadOptions`` keep."""
    skip: str = ""
    """Why it is no post of the person's, where the format shows that."""
    side: str = ""
    """In a table of messages, whether it was sent or received."""


@dataclass(frozen=True, slots=True)
class SkippedRow(Skipped):
    """A skipped row that has cells to keep."""

    kept: tuple[tuple[str, str], ...] = ()


Found: TypeAlias = Row | Note


@dataclass(frozen=True, slots=True)
class PlacedPost:
    """A post with text in it, and its place in the file."""

    text: str
    """As in the file, after its title if it has one."""
    person: str | None
    """The file's name if it names nobody. ``None`` for a deleted or missing author."""
    date: datetime | None
    id: str | None
    where: str
    row: Row
    offset: timedelta | None = None
    """As in ``Post``."""

    @property
    def author(self) -> str | None:
        """The person, where the file itself names one."""
        return None if self.row.person is None else self.person


def kept_of(item: PlacedPost | Skipped, names: Sequence[str]) -> dict[str, str]:
    """A row's kept cells by column. They are blank for a row whose cells cannot be told apart."""
    cells = item.row.kept if isinstance(item, PlacedPost) else getattr(item, "kept", ())
    if names and not cells and isinstance(item, PlacedPost):
        raise InputError(f"There are no columns to take at {item.where}. Give a table or JSON.")
    return dict.fromkeys(names, "") | {encodable(n): encodable(cell) for n, cell in cells}


def within(outer: str, where: str) -> str:
    """A place inside another, such as a sheet's row. Either may be empty."""
    return f"{outer}, {where}" if outer and where else outer or where


def person_name(written: str) -> str:
    """One spelling of a name, however its accents and spaces were stored."""
    return normalize("NFC", _SPACES.sub(" ", encodable(written)).strip())


def is_from_reddit(names: Collection[str]) -> bool:
    """Whether these are the keys or columns of Reddit's API, which escapes its text."""
    return "subreddit" in names and ("created_utc" in names or "permalink" in names)


def without_entities(text: str) -> str:
    """Reddit and X escape these three and no others, so ``&copy`` in a link stays."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def settle(
    found: Iterable[Found], owner: str, prefix: str, dates: FileDates
) -> Iterator[PlacedPost | Skipped | Note]:
    """Apply the rules that all formats share. ``prefix`` tells this file's places from others'."""
    for item in found:
        where = encodable(within(prefix, item.where))  # a file's name need not be UTF-8
        if isinstance(item, Note):
            yield replace(item, where=where)
            continue
        name = person_name(owner if item.person is None else ungarbled(item.person))
        if prefix and item.person and name.lower() in ANYONE:
            name = person_name(within(owner, name))
        person = name if name and not is_gone(name) else None
        written = [part for part in (item.title.strip(), item.text) if part.strip()]
        kept = [part for part in written if not is_gone(part)]
        text = encodable("\n\n".join(repaired := [*map(ungarbled, kept)]))
        if why := item.skip or (_length_fault(text) if text else DELETED if written else EMPTY):
            if why == EMPTY and name.lower().rstrip(":") in ("total", "totals", "sum"):
                person = None
            skip = (why, where, person)
            yield SkippedRow(*skip, item.kept) if item.kept else Skipped(*skip)
            continue
        if len(kept) < len(written):
            yield Note("A post's title or body was removed, and the rest was read", where)
        if "\ufffd" in text:
            yield Note("Some characters could not be decoded and stand as \ufffd", where)
        if repaired != kept:
            yield Note("Garbled characters, such as â€™ for ’, were repaired", where)
        zone = None if is_blank(item.zone) else zones.named(item.zone)
        if zone is None and not is_blank(item.zone):
            yield Note("A time zone could not be read, and was ignored", where)
        try:
            date, offset = dates.parse(item.date, item.where, zone) or (None, None)
        except UnreadableDateError:
            date = offset = None
            yield Note(UNDATED, where)
        short = ABBREVIATION.search(item.date) if offset == timedelta(0) else None
        if short and ":" in item.date[: short.start()] and not zones.named(short[1]):
            fault = "several time zones" if short[1] in zones.SHARED else "no known time zone"
            yield Note(f"{short[1]} names {fault}, so the time is as written", where)
        own_id = encodable(item.id).strip() or None
        yield PlacedPost(text, person, date, own_id, where, item, offset)


def is_gone(text: str) -> bool:
    """Reddit leaves a notice in square brackets, which Markdown may have escaped."""
    return len(text) < 400 and bool(_GONE.fullmatch(text.replace("\\", "").strip()))


def _length_fault(text: str) -> str:
    most = POST_CHARACTERS  # composing accents can treble a text, though it seldom does
    is_long = len(text) > most or (3 * len(text) > most and len(normalize("NFC", text)) > most)
    return TOO_LONG if is_long else ""


def encodable(text: str) -> str:
    """JSON can hold half an emoji, which nothing downstream could encode."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
