"""A clinician's work on posts, and how their corrections change a post's signs."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from ..reading.record import Record
from ..signs.concepts import PRESENT, SUICIDE
from ..signs.result import Sign

DISMISSED = "dismissed"
"""The status of a sign that the clinician has set aside."""


def words_of(text: str) -> str:
    """One spelling of a text, however its accents, spaces and line ends were stored."""
    return " ".join(normalize("NFC", text).split())


@dataclass(frozen=True)
class Correction:
    """The clinician's word on a sentence. It confirms, changes, dismisses or adds a sign."""

    sentence: str
    """The sentence, as ``words_of`` spells it."""
    given: str
    """The concept that the model gave the sentence, or that the clinician added."""
    concept: str
    status: str
    detail: str | None = None

    @property
    def key(self) -> str:
        """Which of a post's signs it is about."""
        return f"{self.given}: {self.sentence}"


@dataclass
class Item:
    """A post in the note of the coming appointment."""

    quotes: list[str] = field(default_factory=list)
    """The sentences that it was chosen for. With none, the post is quoted whole."""
    answer: str = ""
    """What the person said that they meant by it."""
    asked: str = ""
    said: str = ""
    action: str = ""
    overruled: dict[str, Correction | None] = field(default_factory=dict)
    """By key, what stood before each correction that the answer made."""

    @property
    def written_on(self) -> bool:
        return bool(self.answer or self.asked or self.said or self.action)


@dataclass
class Work:
    """All that a clinician has done with one post."""

    item: Item | None = None
    corrections: dict[str, Correction] = field(default_factory=dict)
    """Each correction, under its ``key``."""
    read: bool = False
    settled: bool = False
    """It was reviewed for an appointment that is closed, so it no longer asks to be read."""
    left_out: bool = False
    """The attention ranking gives its score without this post. Nothing else changes."""
    wordings: list[str] = field(default_factory=list)
    """What the post said before its writer edited it, the oldest first."""

    @property
    def reviewed(self) -> bool:
        return bool(self.item or self.read or self.settled)

    def correct(self, correction: Correction) -> None:
        """Whoever judges a sign has read the post."""
        self.corrections[correction.key] = correction
        self.read = True

    def withdraw(self, correction: Correction) -> None:
        """Go back to what the model said."""
        self.corrections.pop(correction.key, None)


@dataclass(frozen=True, slots=True)
class Judged:
    """A sign as the clinician has it, beside what the model said."""

    sign: Sign
    given: Sign | None
    """None where the model gave no such sign."""
    correction: Correction | None = None
    """None while the sign is only the model's suggestion."""

    def as_correction(self) -> Correction:
        """The correction that says what the sign now is, and so confirms it."""
        sign = self.sign
        return self.correction or Correction(
            words_of(sign.text), sign.concept, sign.concept, sign.status, sign.detail
        )


def judge(text: str, record: Record, work: Work, urgent: Collection[str]) -> tuple[Judged, ...]:
    """A post's signs in text order. A correction holds even if a newer model misses its sign."""
    found = [Judged(sign, sign) for sign in record.signs.found]
    if not work.corrections:
        return tuple(found)
    keys = [judged.as_correction().key for judged in found]
    own = [
        Judged(_corrected(judged.sign, correction, urgent), judged.given, correction)
        for key, judged in zip(keys, found, strict=True)
        if (correction := work.corrections.get(key))
    ]
    for key, correction in work.corrections.items():
        if key not in keys and correction.status != DISMISSED:
            for start, end in _places(correction.sentence, text, record):
                blank = Sign("", "", start, end, text[start:end], 1.0, read_first=False)
                own.append(Judged(_corrected(blank, correction, urgent), None, correction))
    taken = {(judged.sign.start, judged.sign.concept) for judged in own}
    rest = (
        judged
        for key, judged in zip(keys, found, strict=True)
        if key not in work.corrections and (judged.sign.start, judged.sign.concept) not in taken
    )
    return tuple(sorted([*own, *rest], key=lambda judged: judged.sign.start))


def _corrected(sign: Sign, new: Correction, urgent: Collection[str]) -> Sign:
    """Nothing is surer than the clinician's word."""
    return replace(
        sign,
        concept=new.concept,
        status=new.status,
        detail=new.detail if new.concept == SUICIDE else None,
        confidence=1.0,
        firm=True,
        read_first=new.status == PRESENT and new.concept in urgent,
    )


def _places(sentence: str, text: str, record: Record) -> Iterator[tuple[int, int]]:
    """Where the words stand: as a sentence, or anywhere if the text is now cut otherwise."""
    if spans := [(a, b) for a, b in record.sentences if words_of(text[a:b]) == sentence]:
        yield from spans
    elif found := re.search(r"\s+".join(map(re.escape, sentence.split())), text):
        yield found.span()


@dataclass(frozen=True)
class RankingWork:
    """The work as a ranking's report takes it. Posts go by their indices."""

    notes: str = ""
    marks: Mapping[int, str] = field(default_factory=dict)
    left_out: frozenset[int] = frozenset()
    """The posts that the score is given without."""
