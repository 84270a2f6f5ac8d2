"""One person under review."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from uuid import uuid4

from ..histories.history import History, Post
from ..phrases.rewording import Rewording
from ..review.corrections import Correction, SignName
from ..review.dates import Dates
from ..review.identity import post_ids, unmatched, words_of
from ..review.record import Review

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
    ticks: dict[str, list[str]] = field(default_factory=dict)
    """The quotations for the note."""
    corrections: dict[str, dict[SignName, Correction]] = field(default_factory=dict)
    dates: Dates = field(default_factory=Dates)
    source: str = ""
    """For the note, such as the files' names."""
    restored: dict[str, History] = field(default_factory=dict)
    """By id, the posts of each saved review whose work was taken."""
    new: frozenset[int] = frozenset()
    """The places of the posts that were not in the first of those."""

    def __post_init__(self) -> None:
        self.ids = post_ids(self.history.posts)
        """``ids[i]`` is the id of ``history.posts[i]``."""

    @property
    def has_work(self) -> bool:
        return bool(self.notes.strip() or self._worked_on())

    def mark(self, post: str, mark: str | None) -> None:
        """Set a post's mark, or remove it."""
        self.marks.pop(post, None)
        if mark:
            self.marks[post] = mark

    def tick(self, post: str, quotations: Iterable[str], *, ticked: bool) -> None:
        """Put quotations from a post in the note, or take them out."""
        given, held = [words_of(text) for text in quotations], self.ticks.pop(post, [])
        now = [*dict.fromkeys(held + given)] if ticked else [q for q in held if q not in given]
        if now:
            self.ticks[post] = now

    def ticked(self, post: str, quotation: str) -> bool:
        return words_of(quotation) in self.ticks.get(post, ())

    def correct(self, post: str, sign: SignName, correction: Correction | None) -> None:
        """Say what a sign really is, or go back to the reader's word."""
        now = {name: old for name, old in self.corrections.pop(post, {}).items() if name != sign}
        if now := now | ({sign: correction} if correction else {}):
            self.corrections[post] = now

    def corrections_by_place(self) -> dict[int, dict[SignName, Correction]]:
        places = enumerate(self.ids if self.corrections else ())
        return {i: dict(self.corrections[name]) for i, name in places if name in self.corrections}

    def as_of(self, history: History) -> "Case":
        """A copy, with the work moved to that history's posts."""
        work = ("marks", "left_out", "ticks", "corrections")
        other = replace(self, **{name: deepcopy(getattr(self, name)) for name in work})
        other.update(history)
        return other

    def restore(self, saved: "Case") -> None:
        """Add a saved review's work, once. What is here already stays."""
        if saved.id in self.restored:
            return
        self.restored[saved.id], saved = saved.history, saved.as_of(self.history)
        if self.notes.strip() in saved.notes:
            self.notes = saved.notes
        elif saved.notes.strip() not in self.notes:
            self.notes = f"{saved.notes}\n\n{self.notes}"
        self.marks = saved.marks | self.marks
        self.left_out |= saved.left_out
        self.earlier |= saved.earlier
        for post, quotations in saved.ticks.items():
            self.tick(post, quotations, ticked=True)
        for post, corrections in saved.corrections.items():
            self.corrections[post] = corrections | self.corrections.get(post, {})
        self.dates = saved.dates if self.dates == Dates() else self.dates
        self._find_new()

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

    def left_out_in_view(self) -> frozenset[int]:
        """The places of the left-out posts within the dates. Again never all are out."""
        posts = enumerate(self.history.posts if self.left_out else ())
        shown = [index for index, post in posts if self.dates.shows(post.date)]
        left_out = frozenset(index for index in shown if self.ids[index] in self.left_out)
        return left_out if len(left_out) < len(shown) else frozenset()

    def update(self, history: History) -> None:
        """Take a newer history. Work follows a post that was redated or lightly edited."""
        known = self.earlier | dict(zip(self.ids, self.history.posts, strict=True))
        changed = history.posts != self.history.posts
        self.history, self.earlier = history, {}
        if changed:
            self.ids = post_ids(history.posts)
            self._find_new()
        new = {n: p for n, p in zip(self.ids, history.posts, strict=True) if n not in known}
        for name in sorted(self._worked_on().difference(self.ids)):
            if heir := _heir(known[name], new):
                del new[heir]
                self.mark(heir, self.marks.pop(name, None))
                if name in self.left_out:
                    self.left_out ^= {name, heir}
                self.tick(heir, self.ticks.pop(name, ()), ticked=True)
                for sign, correction in self.corrections.pop(name, {}).items():
                    self.correct(heir, sign, correction)
            else:
                self.earlier[name] = known[name]

    def _worked_on(self) -> set[str]:
        return {*self.marks, *self.left_out, *self.ticks, *self.corrections}

    def _find_new(self) -> None:
        if saved := next(iter(self.restored.values()), None):
            self.new = frozenset(unmatched(self.history.posts, saved.posts))


def _heir(post: Post, new: dict[str, Post]) -> str | None:
    """The one new post with the same words, or else the one of the same date that rewords it."""
    words = words_of(post.text)
    heirs = [name for name, other in new.items() if words_of(other.text) == words]
    that_day = [name for name, other in new.items() if other.date == post.date]
    if not heirs and len(that_day) <= MOST_COMPARED:
        heirs = [name for name in that_day if Rewording(post.text, new[name].text).same_post]
    return heirs[0] if len(heirs) == 1 else None
