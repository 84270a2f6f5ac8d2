"""One person under review."""

from dataclasses import dataclass, field
from uuid import uuid4

from ..histories.history import History, Post
from ..phrases.rewording import Rewording
from .identity import post_ids, words_of
from .record import Review

MOST_COMPARED = 20
"""Among more new posts of one date than this, an edited post is not looked for."""


@dataclass
class Case:
    """A person's posts and the clinician's work on them, which is keyed by ``post_id``."""

    history: History
    origin: str
    """Where the posts came from, such as the uploads."""
    id: str = field(default_factory=lambda: uuid4().hex)
    notes: str = ""
    marks: dict[str, str] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)
    earlier: dict[str, Post] = field(default_factory=dict)
    """The posts with work on them that the history no longer holds."""
    closed: bool = False
    """The origin no longer holds this person, who is kept for the work's sake."""

    def __post_init__(self) -> None:
        self.ids = post_ids(self.history.posts)
        """``ids[i]`` is the id of ``history.posts[i]``."""

    @property
    def has_work(self) -> bool:
        return bool(self.notes.strip() or self.marks or self.left_out)

    def mark(self, post: str, mark: str | None) -> None:
        """Set a post's mark, or remove it."""
        self.marks.pop(post, None)
        if mark:
            self.marks[post] = mark

    def earlier_marks(self) -> dict[str, Post]:
        """The marked posts that the history no longer holds."""
        return {name: post for name, post in self.earlier.items() if name in self.marks}

    def review(self) -> Review:
        """The work by the posts' present places. A score needs a post, so never all are out."""
        places = {name: index for index, name in enumerate(self.ids)}
        left_out = frozenset(places[name] for name in self.left_out if name in places)
        return Review(
            self.notes,
            {places[name]: mark for name, mark in self.marks.items() if name in places},
            left_out if len(left_out) < len(places) else frozenset(),
            tuple((post.text, self.marks[name]) for name, post in self.earlier_marks().items()),
        )

    def update(self, history: History) -> None:
        """Take a newer history. Work follows a post that was redated or lightly edited."""
        known = self.earlier | dict(zip(self.ids, self.history.posts, strict=True))
        if history.posts != self.history.posts:
            self.ids = post_ids(history.posts)
        self.history, self.earlier = history, {}
        new = {n: p for n, p in zip(self.ids, history.posts, strict=True) if n not in known}
        for name in sorted({*self.marks, *self.left_out}.difference(self.ids)):
            if heir := _heir(known[name], new):
                del new[heir]
                self.mark(heir, self.marks.pop(name, None))
                if name in self.left_out:
                    self.left_out ^= {name, heir}
            else:
                self.earlier[name] = known[name]


def _heir(post: Post, new: dict[str, Post]) -> str | None:
    """The one new post with the same words, or else the one of the same date that rewords it."""
    words = words_of(post.text)
    heirs = [name for name, other in new.items() if words_of(other.text) == words]
    that_day = [name for name, other in new.items() if other.date == post.date]
    if not heirs and len(that_day) <= MOST_COMPARED:
        heirs = [name for name in that_day if Rewording(post.text, new[name].text).same_post]
    return heirs[0] if len(heirs) == 1 else None
