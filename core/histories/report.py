"""Saying what was read, and what was not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..wording import count_text
from .columns import Taken, quoted
from .history import History, Note, Skipped, Unread

PLACES_SHOWN = 3
UNREAD_SHOWN = 20
_HOLDS = {"text": "the posts", "person": "who wrote them", "date": "the dates"}


class Tally:
    """How often each thing came up, and its first few places, in flat memory."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = (), shown: int = PLACES_SHOWN) -> None:
        self._shown = shown
        self._counts: Counter[str] = Counter()
        self._places: dict[str, list[str]] = {}
        for kind, where in pairs:
            self.add(kind, where)

    def add(self, kind: str, where: str) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= self._shown and where:
            self._places.setdefault(kind, []).append(where.replace("\n", "\\n"))

    def sentences(self) -> list[str]:
        """A sentence for each kind of note: A date could not be read (line 4; line 9)."""
        return [f"{placed}." for _, placed in self._placed()]

    def counted(self) -> str:
        """The skipped records by reason: 2 empty (line 4; line 9), 1 duplicate (line 5)."""
        return ", ".join(f"{count:,} {placed}" for count, placed in self._placed())

    def _placed(self) -> Iterator[tuple[int, str]]:
        for kind, count in self._counts.items():
            shown = self._places.get(kind, [])
            if shown and count > self._shown:
                shown = [*shown, f"{count - self._shown:,} more"]
            yield count, f"{kind} ({'; '.join(shown)})" if shown else kind


def report(people: Sequence[History], plain: bool = False) -> str:
    """Such as: Read 40 posts of 2 people; skipped 1: 1 empty (line 7). Then a line a note.

    The ``plain`` one is for a clinician. It leaves out what ``unread`` gives.
    """
    notes = [note for history in people for note in history.notes]
    if plain:
        notes = [_in_plain_words(note) for note in notes if not isinstance(note, Unread)]
    return summary(sum(len(h.posts) for h in people), all_skipped(people), notes, len(people))


def _in_plain_words(taken: Note) -> Note:
    if not isinstance(taken, Taken):
        return taken
    roles = [role for role in _HOLDS if role in taken.columns]
    said = ", ".join(f"{_HOLDS[role]} from {quoted([taken.columns[role]])}" for role in roles)
    lacks = "" if "person" in roles else ". No column says who wrote them, so they are one person's"
    return Note(f"Took {said or 'the posts from their titles'}{lacks}", taken.where)


def unread(history: History, named: bool = False) -> list[str]:
    """A sentence for each kind of writing in this person's files that was not read."""
    return [f"{history.person}: " * named + line for line in unread_lines(history.unread)]


def unread_lines(notes: Iterable[Note]) -> list[str]:
    found = {(f"Not read: {n.message}", n.where): None for n in notes if isinstance(n, Unread)}
    return Tally(found, UNREAD_SHOWN).sentences()


def all_skipped(people: Sequence[History]) -> list[Skipped]:
    """Each person's skipped records, then those that are nobody's."""
    own = [skip for history in people for skip in history.skipped]
    return own + [skip for history in people for skip in history.unowned]


def summary(
    posts: int, skipped: Sequence[Skipped], notes: Sequence[Note] = (), people: int | None = None
) -> str:
    """The report, for a caller that has counts and no histories."""
    read = f"Read {count_text(posts)}"
    if people is not None:
        read += f" of {people:,} {'person' if people == 1 else 'people'}"
    lines = unread_lines(notes)
    lines += Tally((n.message, n.where) for n in notes if not isinstance(n, Unread)).sentences()
    return "\n".join([f"{read}; {skips(skipped)}.", *lines])


def skips(skipped: Sequence[Skipped]) -> str:
    """Such as: skipped 3: 2 empty (line 4; line 9), 1 duplicate (line 5)."""
    if not skipped:
        return "skipped none"
    reasons = Tally((skip.reason, skip.where) for skip in skipped)
    return f"skipped {len(skipped):,}: {reasons.counted()}"
