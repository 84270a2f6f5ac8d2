"""Which column, or which key of a JSON record, holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..errors import InputError
from . import limits, zones
from .history import Note
from .names import FIRST_NAME, ROLES, SURNAME, TIME, bare, plain, sides, tiers, words
from .options import AmbiguousError, NoTextError, ReadOptions
from .records import Row, encodable

_EXCLUSIVE = ("text", "title", "person", "date", "label")  # no column has two of these roles
_CLOCK = re.compile(r"\s*\d\d?(:\d|\s*[ap]\.?m)", re.IGNORECASE)
NAMES_SHOWN = 5


def quoted(names: Sequence[str], joint: str = ", ", shown: int = NAMES_SHOWN) -> str:
    """The first few of these names, for a message."""
    first = [f"“{encodable(' '.join(name[:40].split()))}”" for name in names[:shown]]
    return joint.join(first) + f" and {len(names) - shown:,} more" * (len(names) > shown)


def header_score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many names that the reader knows, or the user chose, are among these cells."""
    chosen = {plain(name) for role in ROLES if (name := options.column(role))}
    names = [cell for cell in cells[: limits.COLUMNS] if len(cell) <= 200]
    known = {bare(name) for name in names if tiers(name)}
    return len(known) + 2 * len(set(map(plain, names)) & chosen)


def candidates(names: Sequence[str], role: str, options: ReadOptions) -> list[int]:
    """The columns that could have this role. One that the user chose for another cannot."""
    if (chosen := options.column(role)) is not None:
        at = _named(names, chosen) if chosen else None
        return [] if at is None else [at]
    rivals = _EXCLUSIVE if role in _EXCLUSIVE else ()
    taken = {plain(name) for other in rivals if (name := options.column(other))}
    free = {i: tiers(name).get(role) for i, name in enumerate(names) if plain(name) not in taken}
    best = min((tier for tier in free.values() if tier is not None), default=-1)
    return [i for i, tier in free.items() if tier == best]


def _named(names: Sequence[str], chosen: str) -> int | None:
    alike = (i for i, name in enumerate(names) if plain(name) == plain(chosen))
    return names.index(chosen) if chosen in names else next(alike, None)


def require(names: Sequence[str], options: ReadOptions, nested: Sequence[str] = ()) -> None:
    """Refuse a file that lacks a chosen column, or any text.

    The messages list no names, because the supposed header may be a post.
    """
    for role in ROLES:
        if (chosen := options.column(role)) and not candidates(names, role, options):
            message = f"There is no column “{chosen}”. Choose another {role} column."
            raise (NoTextError if role == "text" else AmbiguousError)(message, f"{role}_column")
    for chosen in options.keep:
        if _named([*names, *nested], chosen) is None:
            raise InputError(f"There is no column {quoted([chosen])}. Check its spelling.")
    if not candidates(names, "text", options) and (
        not candidates(names, "title", options) or header_score(names, options) < len(names)
    ):
        raise NoTextError(
            "No column has a name such as text, body, post or message. "
            "Add a header row, or choose the text column.",
            "text_column",
        )


@dataclass(frozen=True, slots=True)
class Taken(Note):
    """The note on which columns were taken."""

    columns: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Each role's column."""


@dataclass(frozen=True)
class Columns:
    """The place of each role among a row's cells."""

    names: Sequence[str]
    options: ReadOptions
    places: dict[str, int]
    seconds: dict[str, int]
    """The rest of a role: a body beside selftext, the time of day, or a surname."""
    zone: str
    """The time zone that the header gives, as in "Date (EST)"."""
    kept: Mapping[str, int | None]

    @classmethod
    def find(
        cls, names: Sequence[str], options: ReadOptions, nested: Sequence[str] = ()
    ) -> "Columns":
        """The ``nested`` columns come after the others. They can be kept, and take no role."""
        every = [*names, *nested]
        limits.check(len(names), limits.COLUMNS, "columns")
        places, seconds = {}, {}
        for role in ROLES:
            found = candidates(names, role, options)
            if role == "text" and sorted(plain(names[i]) for i in found) == ["body", "selftext"]:
                seconds["text"] = found.pop()
            if len(found) > 1 and role in ("text", "person"):
                listed = quoted([names[i] for i in found], " and ")
                message = f"The columns {listed} could each be the {role}. Choose one."
                raise AmbiguousError(message, f"{role}_column")
            if found:
                places[role] = found[0]
        free = {i: bare(name) for i, name in enumerate(names) if i not in places.values()}

        def add(to: dict[str, int], role: str, pattern: str) -> None:
            if found := [i for i, name in free.items() if re.fullmatch(pattern, name)]:
                to.setdefault(role, found[0])

        if options.title_column is None:
            add(places, "title", "subject")
        if "person" in places and re.fullmatch(FIRST_NAME, bare(names[places["person"]])):
            add(seconds, "person", SURNAME)
        if "date" in places:
            add(seconds, "date", TIME)
        zone = _zone_in([names[at["date"]] for at in (places, seconds) if "date" in at])
        if zone or "date" not in places:
            places.pop("zone", None)
        kept = _distinct(every) if options.keep_all else {n: _named(every, n) for n in options.keep}
        return cls(names, options, places, seconds, zone, kept)

    @cached_property
    def sides(self) -> dict[int, dict[str, str]]:
        """The columns that may say whether a message was sent or received, with their words."""
        found = {at: sides(name, self.names) for at, name in enumerate(self.names)}
        return {at: said for at, said in found.items() if said and at not in self.places.values()}

    @cached_property
    def used(self) -> set[int]:
        """The places of the columns that are read."""
        places = (*self.places.values(), *self.seconds.values(), *self.kept.values())
        return {at for at in places if at is not None}

    def row(self, where: str, cells: Sequence[str]) -> Row:
        values: dict[str, Any] = {role: cells[i] for role, i in self.places.items()}
        for role, i in self.seconds.items():
            first, second = values[role], cells[i]
            if role == "text" and second.strip():
                both = first.strip() and first != second
                values[role] = f"{first}\n\n{second}" if both else second
            elif role == "person" or (
                role == "date" and first and ":" not in first and _CLOCK.match(second)
            ):
                values[role] = f"{first.strip()} {second.strip()}"
        values.setdefault("zone", self.zone)
        kept = (
            (n, "" if at is None or at >= len(cells) else cells[at]) for n, at in self.kept.items()
        )
        for at, said in self.sides.items():
            values["side"] = values.get("side") or said.get(cells[at].strip().lower(), "")
        return Row(where, **values, kept=tuple(kept))

    def note(self) -> Note:
        """Which columns were taken for what, so that a wrong guess can be seen."""
        taken = []
        for role in ROLES:
            if role in self.places:
                names = [self.names[at[role]] for at in (self.places, self.seconds) if role in at]
                taken.append(f"{role.replace('zone', 'time zone')} {quoted(names, ' and ')}")
            elif role in ("person", "date") and self.options.column(role) is None:
                taken.append(f"no {role}")
        left = [name for i, name in enumerate(self.names) if i not in self.used and name.strip()]
        return Taken(
            f"Columns taken: {', '.join(taken)}" + f"; not used: {quoted(left)}" * bool(left),
            columns={role: self.names[at] for role, at in self.places.items()},
        )


def _distinct(names: Sequence[str]) -> dict[str, int]:
    """Each column's place, under a name that no other column has."""
    places: dict[str, int] = {}
    for at, written in enumerate(names):
        name, repeats = written or f"Unnamed: {at}", 0
        while name in places or (name != written and name in names):
            name = f"{written}.{(repeats := repeats + 1)}"
        places[name] = at
    return places


def _zone_in(names: Sequence[str]) -> str:
    for name in names:
        if (remark := re.search(r"\(([^()]+)\)\s*$", name)) and zones.named(remark[1]):
            return remark[1]
        if not {"utc", "gmt"}.isdisjoint(words(name)):
            return "UTC"
    return ""
