"""All that one clinician has open and has written, as plain data. The pages only view it.

Whoever and whatever has work on it stays until ``discard`` is called.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..histories.history import History
from ..phrases.rewording import Rewording
from ..review.identity import words_of
from .case import Case

SAME_PERSON = 0.5
"""The least share of posts that two histories of one person have in common: of the shorter where
they have one name, and otherwise of the longer."""


@dataclass
class Workspace:
    """People, each under an id that lasts as long as it does."""

    cases: dict[str, Case] = field(default_factory=dict)

    @property
    def has_work(self) -> bool:
        return any(case.has_work for case in self.cases.values())

    def people(self, origin: str) -> list[Case]:
        """In the origin's order, and then those that it no longer holds."""
        return [case for case in self.cases.values() if case.origin == origin]

    def open_people(self, origin: str, histories: Sequence[History]) -> list[Case]:
        """Say who an origin now holds. Each person who was there before keeps their case."""
        before = self.people(origin)
        if [case.history for case in before if not case.closed] == list(histories):
            return before
        matches, now = match(before, histories), []
        for place, history in enumerate(histories):
            if case := matches.get(place):
                case.update(history)
            now.append(case or Case(history, origin))
        held = {case.id for case in now}
        for case in before:
            case.closed = case.id not in held
            del self.cases[case.id]
        now += [case for case in before if case.closed and case.has_work]
        self.cases |= {case.id: case for case in now}
        return now

    def discard(self, name: str) -> None:
        """Forget a person, with the work on them. Ask the user first."""
        self.cases.pop(name, None)


def match(cases: Sequence[Case], histories: Sequence[History]) -> dict[int, Case]:
    """The case that each history continues, by its place.

    A name alone settles nothing. It is often only a file's, so two people can have the same one,
    and one person's can change when a second file is opened.
    """
    writers: dict[str, list[int]] = {}
    named: dict[str, list[int]] = {}
    sizes = []
    for number, case in enumerate(cases):
        sizes.append(len(texts := _texts(case.history)))
        for text in texts:
            writers.setdefault(text, []).append(number)
        named.setdefault(case.history.person, []).append(number)
    pairs = []
    for place, history in enumerate(histories):
        texts = _texts(history)
        shared = Counter(number for text in texts for number in writers.get(text, ()))
        for number in {*shared, *named.get(history.person, ())}:
            old = cases[number].history
            same_name = old.person == history.person
            size = (min if same_name else max)(len(texts), sizes[number])
            enough = shared[number] >= max(1, SAME_PERSON * size)
            if enough or (same_name and _edited(old, history)):
                pairs.append((not same_name, -shared[number], number, place))
    matches: dict[int, Case] = {}
    taken = set()
    for *_, number, place in sorted(pairs):
        if place not in matches and number not in taken:
            matches[place] = cases[number]
            taken.add(number)
    return matches


def _texts(history: History) -> set[str]:
    return {words_of(post.text) for post in history.posts}


def _edited(old: History, new: History) -> bool:
    """Whether they have a dated post in common, or begin with much the same words."""
    if not {post for post in old.posts if post.date}.isdisjoint(new.posts):
        return True
    before, after = (" ".join(p.text[:2000] for p in each.posts[:10]) for each in (old, new))
    return Rewording(before, after).same_post
