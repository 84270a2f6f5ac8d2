"""Saying what was read, and what was not."""

from collections.abc import Iterable, Sequence

from .history import History, Note, Skipped

PLACES_SHOWN = 3


def report(people: Sequence[History]) -> str:
    """Such as: Read 40 posts of 2 people; skipped 1: 1 empty (line 7). Then a line a note."""
    return summary(
        sum(len(history.posts) for history in people),
        all_skipped(people),
        [note for history in people for note in history.notes],
        people=len(people),
    )


def all_skipped(people: Sequence[History]) -> list[Skipped]:
    """Each person's skipped records, then those that are nobody's."""
    own = [skip for history in people for skip in history.skipped]
    return own + [skip for history in people for skip in history.unowned]


def summary(
    posts: int, skipped: Sequence[Skipped], notes: Sequence[Note] = (), people: int | None = None
) -> str:
    """The same from counts, for a caller that keeps no histories."""
    read = f"Read {posts:,} {'post' if posts == 1 else 'posts'}"
    if people is not None:
        read += f" of {people:,} {'person' if people == 1 else 'people'}"
    remarks = _grouped((note.message, note.where) for note in notes)
    lines = [f"{message}{_places(places)}." for message, places in remarks.items()]
    return "\n".join([f"{read}; {skips(skipped)}.", *lines])


def skips(skipped: Sequence[Skipped]) -> str:
    """Such as: skipped 3: 2 empty (line 4; line 9), 1 duplicate (line 5)."""
    if not skipped:
        return "skipped none"
    reasons = _grouped((skip.reason, skip.where) for skip in skipped)
    listed = [f"{len(places):,} {reason}{_places(places)}" for reason, places in reasons.items()]
    return f"skipped {len(skipped):,}: {', '.join(listed)}"


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for kind, where in pairs:
        groups.setdefault(kind, []).append(where)
    return groups


def _places(places: Sequence[str]) -> str:
    shown = [place.replace("\n", "\\n") for place in places[:PLACES_SHOWN] if place]
    if shown and len(places) > PLACES_SHOWN:
        shown.append(f"{len(places) - PLACES_SHOWN:,} more")
    return f" ({'; '.join(shown)})" if shown else ""
