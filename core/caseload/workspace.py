"""All the people whom one visitor has open, and the reading of their posts."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..errors import InputError
from ..histories.history import History
from ..ranking.what_if import moment
from ..reading.pipeline import Pipeline
from ..reading.queue import Queue, Task
from ..reading.rank import check_history
from ..wording import unused_name
from .case import Case, DeletedError, Summary

if TYPE_CHECKING:  # its libraries are loaded only once there is a caseload
    from .store import Caseload

SAME_PERSON = 0.5
"""The least share of the shorter history's posts that two histories of one person both hold."""


@dataclass
class Workspace:
    """With no store, people live only here. With one, this holds those that have been opened."""

    cases: dict[str, Case] = field(default_factory=dict)
    demos: dict[str, Case] = field(default_factory=dict)
    """Invented people, who are never stored."""
    store: "Caseload | None" = None
    unsaved: bool = False
    """The last try to save failed."""
    locked_away: dict[Hashable, tuple["Caseload", dict[str, Case]]] = field(default_factory=dict)
    """By caseload: the people who could not be saved when it locked. Only unlocking shows them."""
    queue: Queue = field(default_factory=Queue)
    _tasks: dict[str, tuple[History, Task]] = field(default_factory=dict)

    @property
    def has_work(self) -> bool:
        """Whether clearing would lose any work."""
        held = [*self.demos.values(), *(() if self.store else self.cases.values())]
        return self.unsaved or bool(self.locked_away) or any(case.has_work for case in held)

    def people(self) -> dict[str, Summary]:
        """Everyone, by id, in the order of their names."""
        found = self.store.summaries() if self.store else {}
        found = found | {name: case.summary() for name, case in self.cases.items()}
        return dict(sorted(found.items(), key=lambda pair: pair[1].name.casefold()))

    def at_hand(self) -> list[str]:
        """The ids of those who have been opened, and have not been locked away or deleted since."""
        return [case.id for case in (*self.cases.values(), *self.demos.values())]

    def open(self, person: str) -> Case:
        if self.store and person not in self.cases:
            self.cases[person] = self.store.load(person)
        return self.cases[person]

    def everyone(self) -> Iterator[Case]:
        """One at a time, without opening those who are only stored."""
        for person in self.people():
            if person in self.cases:
                yield self.cases[person]
            elif self.store:
                yield self.store.load(person)

    def add(self, case: Case, to: str | None = None) -> Case:
        """Add posts, with any work on them, to a person or as a new one. Give that person."""
        check_history(case.history)
        if to:
            (person := self.open(to)).join(case)
            return person
        stored = self.store.summaries() if self.store else {}
        taken = {person.name for person in (stored | self.cases).values()}
        case.history = replace(case.history, person=unused_name(case.name, taken))
        self.cases[case.id] = case
        return case

    def rename(self, person: str, name: str) -> None:
        if not (name := " ".join(name.split())):
            raise InputError("A person needs a name.")
        if any(key != person and other.name == name for key, other in self.people().items()):
            raise InputError("Someone else has that name. Choose another, or join the two.")
        case = self.open(person)
        case.history = replace(case.history, person=name)

    def join(self, person: str, other: str) -> None:
        """Make two people one. The other goes only once the joined person is safely stored."""
        self.open(person).join(self.open(other))
        self.save()
        self.discard(other)

    def discard(self, person: str) -> None:
        """Delete a person for good. Ask the user first."""
        if self.store:
            self.store.delete(person)
        self.cases.pop(person, None)
        self._tasks.pop(person, None)
        self.queue.work_on(())

    def save(self) -> None:
        """Save everyone who can be saved, and then raise the first failure."""
        if not (store := self.store):
            return
        failures = []
        for case in list(self.cases.values()):
            try:
                store.save(case, case.summary())
            except InputError as error:
                failures.append(error)
                if isinstance(error, DeletedError):
                    self.cases.pop(case.id, None)
                    self._tasks.pop(case.id, None)
        self.unsaved = any(not isinstance(error, DeletedError) for error in failures)
        if failures:
            raise failures[0]

    def attach(self, store: "Caseload") -> None:
        """Keep everyone in this caseload from now on, those who are open too."""
        self.store, waiting = self.locked_away.pop(store.database, (store, {}))
        self.cases = waiting | self.cases
        self.save()

    def lock(self) -> None:
        """Forget the caseload and its people, but for changes that cannot be saved yet."""
        if store := self.store:
            with suppress(InputError):
                self.save()
            if self.unsaved:
                self.locked_away[store.database] = store, self.cases
            self._forget()

    def _forget(self) -> None:
        self.store, self.cases, self._tasks, self.unsaved = None, {}, {}, False
        self.queue.work_on(())

    def close(self) -> None:
        """Forget everyone and read nothing more, even for a run of the page that is still going."""
        self.queue.closed, self.locked_away = True, {}
        self._forget()

    def read(self, cases: Iterable[tuple[Case, Pipeline]]) -> list[Task]:
        """Read on a thread what these people's records lack, in this order. Give their tasks."""
        tasks = [self._task(case, pipeline) for case, pipeline in cases]
        self.queue.work_on(tasks)
        return tasks

    def _task(self, case: Case, pipeline: Pipeline) -> Task:
        history, task = self._tasks.get(case.id, (None, None))
        same = task and task.pipeline == pipeline and task.records is case.records
        if not (task and same and history is case.history and not task.error):
            posts = case.history.posts[::-1]  # of undated posts, a file's last may be its newest
            newest = sorted(posts, key=lambda post: (not post.date, -moment(post.date)))
            texts = pipeline.lacking(case.records, (post.text for post in newest))
            task = Task(pipeline, texts, case.records, done=not texts)
            self._tasks[case.id] = case.history, task
        return task


def same_person(case: Case, others: Iterable[Case]) -> Case | None:
    """The one whose posts these plainly continue. A name settles nothing: it may be a file's."""
    ids = set(case.ids)
    for other in others:
        shared = ids.intersection(other.ids)
        if shared and len(shared) >= SAME_PERSON * min(len(ids), len(other.ids)):
            posts = zip(case.ids, case.history.posts, strict=True)
            if len(shared) > 2 or any(post.date for name, post in posts if name in shared):
                return other
    return None


def together(saved: Sequence[Case], exports: Sequence[Case]) -> list[Case]:
    """Saved reviews and exports that were opened at once. An export joins its person's review."""
    people: list[Case] = []
    reviews: list[Case] = []
    for cases, joined in ((saved, reviews), (exports, people)):
        for case in cases:
            if review := same_person(case, reviews):
                review.join(case)
            else:
                joined.append(case)
    return reviews + people
