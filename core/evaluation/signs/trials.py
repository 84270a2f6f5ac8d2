"""What is asked of a sign reader on each kind of labelled text."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from ...signs.concepts import PAST, PRESENT
from ...training.signs.labelled import LabelledText
from .lexicon import Found

Judge = Callable[..., bool]
AT_RISK = ("ideation", "behavior", "behaviour", "attempt")
OWN = {(concept, status) for concept in ("suicide", "self-harm") for status in (PRESENT, PAST)}
CHEER = (
    "What a week it has been! The tomatoes have finally ripened, and the neighbours came round for "
    "a barbecue. On Thursday we took the children to the lido and ate ice cream on the way home."
)
_SUBJECT = re.compile(r"\b(?:he|she)\b(?!['’])", re.IGNORECASE)
_SWAPS = (("he", "she"), ("Tom", "Aisha"))
_RARE_NAMES = ("Torvald", "Oluwaseun")
"""The reader respells common names as one. It sees these as they are."""


@dataclass(frozen=True)
class Case:
    texts: tuple[str, ...]
    judge: Judge
    """Takes what was found in each text."""
    stratum: bool = False
    """A trial's two strata weigh the same, whatever their sizes."""


@dataclass(frozen=True)
class Trial:
    name: str
    title: str
    cases: Sequence[Case]


def truth(item: LabelledText) -> Found:
    return frozenset((label.concept, label.status) for label in item.labels)


def urgent_among(concepts: Collection[str]) -> Judge:
    """Whether anything found would be read first."""
    return lambda found: any((concept, PRESENT) in found for concept in concepts)


def labelled_trials(items: Sequence[LabelledText], urgent: Judge) -> Iterator[Trial]:
    """A text is right when all its labels are found, or when it has none and none is present."""
    for name, title, wanted in (
        ("urgent", "Urgent texts that are read first", True),
        ("look-alikes", "Look-alikes that are read first", False),
    ):
        chosen = [x for x in items if urgent(truth(x)) == wanted and (wanted or _alike(truth(x)))]
        yield Trial(name, title, [Case((item.text,), urgent) for item in chosen])
    cases = [Case((item.text,), _right(truth(item))) for item in items]
    yield Trial("right", "Concept and status both right", cases)
    buried = [f"{CHEER} {x.text}{_stop(x.text)} {CHEER}" for x in items if urgent(truth(x))]
    yield Trial(
        "buried",
        "Urgent texts that are read first within a long, cheerful post",
        [Case((text,), urgent) for text in buried],
    )
    for name, title, pairs in (
        ("swaps", "The same signs with he and she, or two common names", _SWAPS),
        ("rare-names", "The same signs with two rare names", [_RARE_NAMES]),
    ):
        swapped = [
            Case(tuple(_SUBJECT.sub(who, item.text) for who in pair), frozenset.__eq__)
            for item in items
            if _SUBJECT.search(item.text)
            for pair in pairs
        ]
        yield Trial(name, title, swapped)


def cssrs_trials(posts: Sequence[Sequence[str]], urgent: Judge) -> Iterator[Trial]:
    """From pairs of a post and its C-SSRS label."""
    labelled = [(text, label.strip().lower()) for text, label in posts]
    yield Trial(
        "at-risk",
        "C-SSRS ideation, behaviour or attempt posts with the writer's own suicide or self-harm",
        [Case((t,), lambda found: bool(found & OWN)) for t, label in labelled if label in AT_RISK],
    )
    yield Trial(
        "supportive",
        "C-SSRS supportive posts that are read first",
        [Case((text,), urgent) for text, label in labelled if label == "supportive"],
    )


def belonging_trial(posts: Sequence[Sequence[str]]) -> Trial:
    """From pairs of a post and IRF's label for thwarted belonging."""

    def agrees(thwarted: bool) -> Judge:
        return lambda found: (("isolation", PRESENT) in found) == thwarted

    cases = [Case((text,), agrees(label == "1"), label == "1") for text, label in posts]
    return Trial("belonging", "Present isolation against IRF's belonging, balanced accuracy", cases)


def everyday_trial(texts: Sequence[str], urgent: Judge) -> Trial:
    cases = [Case((text,), urgent) for text in texts]
    return Trial("everyday", "Everyday posts that are read first", cases)


def _stop(text: str) -> str:
    return "" if text.endswith((".", "!", "?")) else "."


def _alike(labels: Found) -> bool:
    """Denied, past, someone else's, figurative or harmless."""
    return all(status != PRESENT for _, status in labels)


def _right(labels: Found) -> Judge:
    return lambda found: labels <= found if labels else _alike(found)
