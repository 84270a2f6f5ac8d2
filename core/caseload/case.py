"""One person: their posts, their appointments, and the clinician's work on them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from uuid import uuid4

from ..errors import InputError
from ..histories.history import History, Post
from ..progress import Progress
from ..ranking.ranker import Ranker
from ..ranking.result import Ranking
from ..ranking.what_if import moment, within
from ..reading.pipeline import Pipeline
from ..reading.rank import ranking_of
from ..reading.record import Records
from ..review.assemble import assemble
from ..review.dates import Dates
from ..review.result import ReadingList
from ..review.work import Item, RankingWork, Work
from ..wording import date_text
from .appointments import Appointment, ClinicalNote, Draft
from .identity import post_ids, same_posts

IN_THE_NOTE = "In the note"


class DeletedError(InputError):
    """Another tab has deleted the person."""


def new_id() -> str:
    return uuid4().hex


@dataclass(frozen=True)
class Summary:
    """What the list of people shows of one, without their posts being loaded. It has no score."""

    name: str
    posts: int
    to_review: int
    """Posts since the last appointment."""
    read_first: int | None
    """Read-first posts, of any date, that are not reviewed. None while some are not yet read."""
    unreadable: int
    last_post: date | None
    last_appointment: date | None


@dataclass(frozen=True)
class Addition:
    """Posts that were added together."""

    source: str
    """Such as the files' names."""
    day: date
    posts: tuple[str, ...]
    """The ids of those that were new."""


@dataclass
class Case:
    """A post is known by its ``post_id``, so work stays with it whatever is added around it."""

    history: History
    id: str = field(default_factory=new_id)
    notes: str = ""
    """The comments in the note of the coming appointment."""
    author: str = ""
    consent: str = ""
    """What the person agreed to share."""
    consent_day: date | None = None
    watch: str = ""
    """Words or example sentences to watch for, one a line."""
    dates: Dates = field(default_factory=Dates)
    work: dict[str, Work] = field(default_factory=dict)
    appointments: dict[str, Appointment] = field(default_factory=dict)
    """By an id of their own, as are ``additions``."""
    additions: dict[str, Addition] = field(default_factory=dict)
    records: Records = field(default_factory=dict, compare=False, repr=False)
    """What the models found. Losing them costs only time."""

    def __post_init__(self) -> None:
        self._ids: tuple[tuple[Post, ...], tuple[str, ...]] = (), ()
        self._ranking: tuple[object, Ranking] | None = None
        self._reading: tuple[object, ReadingList] | None = None

    @classmethod
    def of(cls, history: History, source: str) -> "Case":
        """Posts that have just been read from a source."""
        case = cls(replace(history, notes=history.unread, unowned=()))
        case.additions[new_id()] = Addition(source, date.today(), case.ids)
        return case

    @property
    def name(self) -> str:
        return self.history.person

    @property
    def ids(self) -> tuple[str, ...]:
        """``ids[i]`` is the id of ``history.posts[i]``."""
        if self._ids[0] is not self.history.posts:
            self._ids = self.history.posts, post_ids(self.history.posts)
        return self._ids[1]

    @property
    def has_work(self) -> bool:
        typed = self.notes + self.consent + self.watch
        return bool(typed.strip() or self.appointments or any(self.worked_on()))

    @property
    def closed(self) -> list[Appointment]:
        """The appointments, the oldest first."""
        return sorted(self.appointments.values(), key=lambda appointment: appointment.day)

    def on(self, post: str) -> Work:
        """The work on a post, to change."""
        return self.work.setdefault(post, Work())

    def worked_on(self) -> Iterator[tuple[int, Work]]:
        """Each post's place and work, where there is any."""
        untouched = Work()
        for place, name in enumerate(self.ids if self.work else ()):
            if (work := self.work.get(name)) and work != untouched:
                yield place, work

    def items(self) -> list[tuple[int, Item]]:
        """The place and the item of each post in the note, the oldest first."""
        items = [(place, work.item) for place, work in self.worked_on() if work.item]
        return sorted(items, key=lambda pair: moment(self.history.posts[pair[0]].date))

    def draft(self) -> Draft:
        ids = self.ids
        shown = {ids[place] for place in self._shown()}
        used = dict.fromkeys(a.source for a in self.additions.values() if shown & set(a.posts))
        return Draft(
            self.author, self.consent, self.consent_day, (*used,), self.items(), self.notes
        )

    def earlier(self) -> frozenset[int]:
        """The places of the posts that belong to the time before the last appointment.

        A closed appointment holds the posts that it covered. One that came to hand later is new,
        whatever its date, unless it is older than the newest post that was covered. So is one that
        was edited since.
        """
        if not (first := self.dates.since):
            return frozenset()
        covered = {name for a in self.appointments.values() if a.day <= first for name in a.posts}
        days = {name: post.day for name, post in zip(self.ids, self.history.posts, strict=True)}
        if covered and any(a.day == first for a in self.appointments.values()):
            first = min(first, max(filter(None, map(days.get, covered)), default=first))
        return frozenset(
            place
            for place, (name, day) in enumerate(days.items())
            if name in covered or (day and day < first and not self._was_edited(name))
        )

    def reading(self, pipeline: Pipeline) -> ReadingList:
        """The reading list, from the records that there are. It runs no model."""
        texts = (post.text for post in self.history.posts)
        basis = pipeline, self.history, self.dates, repr(self.work), len(self.appointments)
        last = self._reading
        complete = last and last[0] == (basis, 0)
        lacking = 0 if complete else len(pipeline.lacking(self.records, texts))
        if not last or last[0] != (basis, lacking):
            work = dict(self.worked_on())
            made = assemble(self.history, self.records, pipeline, self.dates, work, self.earlier())
            last = self._reading = (basis, lacking), made
        return last[1]

    def ranking(self, ranker: Ranker, progress: Progress | None = None) -> Ranking | None:
        """What ``rank`` gives for the posts that are shown, if any are. They keep their indices."""
        if not (shown := self._shown()):
            return None
        if not self._ranking or self._ranking[0] != (self.history, ranker):
            whole = ranking_of(self.history, ranker, self.records, progress)
            self._ranking = (self.history, ranker), whole
        return within(self._ranking[1], shown)

    def summary(self) -> Summary:
        """As of the last reading list that was made."""
        if not self._reading:
            size = len(self.history.posts)
            return Summary(self.name, size, size, None, 0, None, self.dates.since)
        posts = self._reading[1].posts
        new = [post for post in posts if not post.earlier]
        urgent = sum(post.read_first and not post.reviewed for post in posts)
        return Summary(
            name=self.name,
            posts=len(posts),
            to_review=len(new),
            read_first=None if any(post.waiting for post in posts) else urgent,
            unreadable=sum(not post.readable for post in new),
            last_post=max((post.date.date() for post in posts if post.date), default=None),
            last_appointment=self.dates.since,
        )

    def review(self) -> RankingWork:
        """The work as a ranking's reports take it. A score needs a post, so never all are out."""
        shown = self._shown()
        work = [(place, work) for place, work in self.worked_on() if place in shown]
        left_out = frozenset(place for place, own in work if own.left_out)
        marks = {n: IN_THE_NOTE for n, own in work if own.item}
        return RankingWork(self.notes, marks, left_out if left_out < shown else frozenset())

    def close(self, note: ClinicalNote) -> None:
        """Keep the note, move the last appointment on to its day, and start a blank note."""
        if (since := self.dates.since) and note.day < since:
            raise InputError(f"The last appointment was on {date_text(since)}. Choose a later day.")
        covered = {name for old in self.appointments.values() for name in old.posts}
        last = min(note.day, self.dates.end or date.max)
        posts = zip(self.ids, self.history.posts, strict=True)
        now = tuple(n for n, post in posts if n not in covered and (post.day or last) <= last)
        self.appointments[new_id()] = Appointment(note, now)
        for work in self.work.values():
            work.settled, work.item = work.reviewed, None
        self.notes, self.dates = "", Dates(note.day)
        self.history = replace(self.history, skipped=(), notes=())  # the note has named them

    def join(self, other: "Case") -> None:
        """Take in another case's posts and work. Where both have work, this one's comes first."""
        a_copy = not other.additions.keys().isdisjoint(self.additions)
        if a_copy and other.appointments.keys() < self.appointments.keys():
            work = {name: replace(old, item=None) for name, old in other.work.items()}
            other = replace(other, notes="", work=work)  # its note has been closed here since
        known = set(self.ids)
        names = self._take_posts(other)
        for name, theirs in other.work.items():
            if name in names:
                _add_work(self.on(names[name]), theirs)
        for key, added in other.additions.items():
            ids = (names[name] for name in added.posts if name in names)
            new = tuple(name for name in ids if name not in known and not self._was_edited(name))
            self.additions.setdefault(key, replace(added, posts=new))
        for key, appointment in other.appointments.items():
            covered = tuple(names[name] for name in appointment.posts if name in names)
            self.appointments.setdefault(key, replace(appointment, posts=covered))
        for text in ("notes", "consent", "watch"):
            setattr(self, text, both(getattr(self, text), getattr(other, text)))
        self.author = self.author or other.author
        self.consent_day = self.consent_day or other.consent_day
        later = (other.dates.since or date.min) > (self.dates.since or date.min)
        if later or self.dates == Dates():
            self.dates = other.dates
        self._keep_records(other.records | self.records)

    def take_back(self, addition: str) -> None:
        """Remove posts that were added by mistake, with the work on them. Closed notes stay."""
        gone = set(self.additions.pop(addition).posts)
        posts = zip(self.ids, self.history.posts, strict=True)
        kept = {name: post for name, post in posts if name not in gone}
        self.history = replace(self.history, posts=tuple(kept.values()))
        self._rename(dict(zip(kept, self.ids, strict=True)))
        self._keep_records(dict(self.records))

    def _keep_records(self, records: Records) -> None:
        """Keep those of the present posts, and no others."""
        self.records = {p.text: records[p.text] for p in self.history.posts if p.text in records}

    def _shown(self) -> set[int]:
        earlier, posts = self.earlier(), enumerate(self.history.posts)
        return {n for n, post in posts if n not in earlier and self.dates.in_range(post.local)}

    def _was_edited(self, name: str) -> bool:
        return name in self.work and bool(self.work[name].wordings)

    def _take_posts(self, other: "Case") -> dict[str, str]:
        """Add the other's posts, and give the id that each of them now has here."""
        old, theirs, posts = self.ids, other.history, list(self.history.posts)
        places, edited = same_posts(posts, theirs.posts), set()
        for n, post in enumerate(theirs.posts):
            if n not in places:
                places[n] = len(posts)
                posts.append(post)
                continue
            name, was = old[places[n]], posts[places[n]]
            if post.text.split() == was.text.split():
                posts[places[n]] = post if post.date and name != other.ids[n] else was
            elif post.text not in self.on(name).wordings:  # an older export undoes no edit
                work = self.on(name)
                work.wordings.append(was.text)
                work.read = work.settled = False  # the new words have not been read
                posts[places[n]] = post
                edited.add(name)
        order = sorted(range(len(posts)), key=lambda place: moment(posts[place].date))
        self.history = replace(
            self.history,
            posts=tuple(posts[place] for place in order),
            skipped=tuple(dict.fromkeys([*self.history.skipped, *theirs.skipped])),
            notes=tuple(dict.fromkeys([*self.history.notes, *theirs.unread])),
        )
        now = dict(zip(order, self.ids, strict=True))
        for key, closed in self.appointments.items():  # no appointment has covered the new words
            covered = tuple(name for name in closed.posts if name not in edited)
            self.appointments[key] = replace(closed, posts=covered)
        self._rename({name: now[place] for place, name in enumerate(old)})
        return {name: now[places[n]] for n, name in enumerate(other.ids)}

    def _rename(self, names: dict[str, str]) -> None:
        """Move all that is held by a post's id to its new id. What has none goes."""

        def moved(ids: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(names[name] for name in ids if name in names)

        self.work = {names[name]: work for name, work in self.work.items() if name in names}
        self.additions = {k: replace(a, posts=moved(a.posts)) for k, a in self.additions.items()}
        self.appointments = {
            key: replace(old, posts=moved(old.posts)) for key, old in self.appointments.items()
        }


def both(mine: str, theirs: str) -> str:
    """Two texts as one, losing neither."""
    if theirs.strip() in mine:
        return mine
    return theirs if mine.strip() in theirs else f"{mine}\n{theirs}"


def _add_work(mine: Work, theirs: Work) -> None:
    if mine.item and theirs.item:
        mine.item.quotes = list(dict.fromkeys(mine.item.quotes + theirs.item.quotes))
        if not mine.item.answer:
            mine.item.answer, mine.item.overruled = theirs.item.answer, theirs.item.overruled
        for text in ("asked", "said", "action"):
            setattr(mine.item, text, both(getattr(mine.item, text), getattr(theirs.item, text)))
    mine.item = mine.item or theirs.item
    mine.corrections = theirs.corrections | mine.corrections
    mine.read |= theirs.read
    mine.settled |= theirs.settled
    mine.left_out |= theirs.left_out
    mine.wordings = list(dict.fromkeys(theirs.wordings + mine.wordings))
