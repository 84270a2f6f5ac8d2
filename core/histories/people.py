"""Gathering records into each person's history."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from unicodedata import normalize

from . import limits
from .history import History, Note, Post, Skipped, Unread
from .names import plain
from .options import Doubt
from .records import DUPLICATE, NO_AUTHOR, PlacedPost, encodable

_LAST = datetime.max.replace(tzinfo=UTC)


@dataclass(slots=True)
class _Person:
    posts: dict[tuple[str, datetime | None], Post] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)

    def add(self, record: PlacedPost) -> None:
        label = encodable(record.row.label).strip() or None
        if label:
            self.labels.add(label)
        key = (normalize("NFC", record.text.strip()), record.date)
        if key in self.posts:
            self.skipped.append(Skipped(DUPLICATE, record.where, record.person))
        else:
            self.posts[key] = Post(*key, None if record.row.labels_person else label, record.offset)

    def history(self, name: str, label: str | None, notes: list[Note]) -> History:
        posts = sorted(self.posts.values(), key=lambda post: post.date or _LAST)
        if label is None and len(self.labels) == 1:
            (label,) = self.labels
        return History(name, tuple(posts), tuple(self.skipped), label, tuple(notes))


def gather(
    items: Iterable[PlacedPost | Skipped | Note], labels: Mapping[str, str]
) -> tuple[list[History], list[Skipped], list[Note]]:
    """Histories in order of first appearance, the skipped records that are nobody's, and notes."""
    people: dict[str, _Person] = {}
    nobodys, notes, count = [], [], 0
    for item in items:
        if isinstance(item, Doubt):
            raise item.question()
        if isinstance(item, Note):
            notes.append(item)
            continue
        count += 1
        limits.check(count, limits.POSTS, "posts")
        if item.person is None:
            nobodys.append(item if isinstance(item, Skipped) else Skipped(NO_AUTHOR, item.where))
            continue
        person = people.get(item.person) or people.setdefault(item.person, _Person())
        if isinstance(item, Skipped):
            person.skipped.append(item)
        else:
            person.add(item)
    notes += near_twins("Names", people)
    for message, names in (
        (
            "Some people are not in the label file",
            [n for n in people if labels and n not in labels],
        ),
        ("Some people in the label file have no posts", [n for n in labels if n not in people]),
    ):
        notes += [Note(message, name[:40]) for name in names]
    held: dict[str | None, list[Note]] = {name: [] for name in people}
    first = next(iter(held.values()), [])
    for note in notes:
        (held.get(note.person, first) if isinstance(note, Unread) else first).append(note)
    histories = [people.pop(n).history(n, labels.get(n), held[n]) for n in list(people)]
    return histories, nobodys, notes


def near_twins(what: str, names: Collection[str]) -> list[Note]:
    """Ann and ann may be one name mistyped, or two. Only the user knows."""
    spellings = Counter(map(plain, names))
    message = f"{what} that differ only in letter case or punctuation are kept apart"
    return [Note(message, name[:40]) for name in names if spellings[plain(name)] > 1]
