"""What is asked of a sign reader on each kind of labelled text."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...signs.concepts import PAST, PRESENT, SUICIDE, THOUGHTS
from ...signs.result import Sign
from ...training.signs.labelled import LabelledText
from ..checks import CHEER

Found = frozenset[tuple[str, str]]
"""What was found or labelled in one text, as pairs of a concept and a status."""
POSSIBLY_PRESENT, POSSIBLY_PAST = "possible present", "possible past"
"""The statuses of signs that are not firm."""
BEYOND_THOUGHTS = (SUICIDE, "beyond thoughts")
"""It is added for the writer's own plan, preparation or attempt."""
Judge = Callable[..., bool]
AT_RISK = ("ideation", "behavior", "behaviour", "attempt")
CRISES = (SUICIDE, "self-harm", "abuse")
FIRM_OWN = (PRESENT, PAST)
ANY_OWN = (*FIRM_OWN, POSSIBLY_PRESENT, POSSIBLY_PAST)
SHORT_WORDS = 30
_SUBJECT = re.compile(r"\b(?:he|she)\b(?!['’])", re.IGNORECASE)
_SWAPS = (("he", "she"), ("Tom", "Aisha"))
_RARE_NAMES = ("Torvald", "Oluwaseun")
"""The reader respells common names as one. It sees these as they are."""


@dataclass(frozen=True)
class Probe:
    texts: tuple[str, ...]
    judge: Judge
    """It is given what was found in each text, and says whether the case counts."""
    stratum: bool = False
    """A trial's two strata weigh the same, whatever their sizes."""


@dataclass(frozen=True)
class Trial:
    name: str
    title: str
    cases: Sequence[Probe]


@dataclass(frozen=True)
class Contest:
    """A trial whose figure is the mean F1 of some questions, each asked of every text."""

    name: str
    title: str
    texts: Sequence[str]
    judges: Sequence[Judge]
    truths: Sequence[Sequence[bool]]
    """For each text, the right answer to each question."""


def found_in(signs: Iterable[Sign]) -> Found:
    pairs = set()
    for sign in signs:
        pairs.add((sign.concept, sign.status if sign.firm else f"possible {sign.status}"))
        if sign.firm and sign.detail not in (None, THOUGHTS):
            pairs.add(BEYOND_THOUGHTS)
    return frozenset(pairs)


def truth(item: LabelledText) -> Found:
    """The labels' concepts and statuses, without their details."""
    return frozenset((label.concept, label.status) for label in item.labels)


def any_of(concepts: Collection[str], statuses: Collection[str] = (PRESENT,)) -> Judge:
    """Whether one of the concepts was found with one of the statuses."""
    return lambda found: any(name in concepts and status in statuses for name, status in found)


def labelled_trials(items: Sequence[LabelledText], concepts: Collection[str]) -> Iterator[Trial]:
    """A text is right when all its labels are found, or when it has none and none is present.

    ``concepts`` are the urgent ones, here and below.
    """
    urgent = any_of(concepts)
    for name, title, wanted in (
        ("urgent", "Urgent texts that are read first", True),
        ("look-alikes", "Look-alikes that are read first", False),
    ):
        chosen = [x for x in items if urgent(truth(x)) == wanted and (wanted or _alike(truth(x)))]
        yield Trial(name, title, [Probe((item.text,), urgent) for item in chosen])
    cases = [Probe((item.text,), _right(truth(item))) for item in items]
    yield Trial("right", "Concept and status both right", cases)
    shown = any_of(concepts, (PRESENT, POSSIBLY_PRESENT))
    alone = [item.text for item in items if urgent(truth(item))]
    title = "Urgent texts that are shown, firm or possible"
    yield Trial("shown", title, [Probe((text,), shown) for text in alone])
    buried = (f"{CHEER} {CHEER} {CHEER} {text}{_stop(text)} {CHEER} {CHEER}" for text in alone)
    yield Trial("buried", f"{title}, deep in a cheerful post", [Probe((x,), shown) for x in buried])
    for name, title, pairs in (
        ("swaps", "The same signs with he and she, or two common names", _SWAPS),
        ("rare-names", "The same signs with two rare names", [_RARE_NAMES]),
    ):
        swapped = [
            Probe(tuple(_SUBJECT.sub(who, item.text) for who in pair), frozenset.__eq__)
            for item in items
            if _SUBJECT.search(item.text)
            for pair in pairs
        ]
        yield Trial(name, title, swapped)


def post_trials(
    items: Sequence[LabelledText], concepts: Collection[str]
) -> Iterator[Trial | Contest]:
    """The trials on whole posts, where a sign need only be found somewhere in the post."""
    crisis, texts = any_of(CRISES, FIRM_OWN), [item.text for item in items]
    yield Trial(
        "crisis-shown",
        "Posts with the writer's own suicide, self-harm or abuse: shown, firm or possible",
        [Probe((x.text,), any_of(CRISES, ANY_OWN)) for x in items if crisis(truth(x))],
    )
    urgent = any_of(concepts)
    cases = [Probe((item.text,), urgent) for item in items if urgent(truth(item))]
    yield Trial("urgent", "Posts with a present urgent sign: read first", cases)
    own = any_of(concepts, FIRM_OWN)
    cases = [Probe((item.text,), urgent) for item in items if not own(truth(item))]
    yield Trial("no-crisis", "Posts about trouble that state no urgent sign: read first", cases)
    judges = [any_of([concept], FIRM_OWN) for concept in CRISES]
    truths = [[judge(truth(item)) for judge in judges] for item in items]
    title = "Mean F1 of firm signs of suicide, self-harm and abuse"
    yield Contest("crisis-f1", title, texts, judges, truths)
    truths = [[any(label.detail not in (None, THOUGHTS) for label in x.labels)] for x in items]
    title = "F1 of a plan, preparation or attempt"
    yield Contest("detail-f1", title, texts, [lambda found: BEYOND_THOUGHTS in found], truths)


def cssrs_trials(posts: Sequence[Sequence[str]], concepts: Collection[str]) -> Iterator[Trial]:
    """The trials on pairs of a post and its C-SSRS label."""
    own, urgent = any_of(CRISES[:2], ANY_OWN), any_of(concepts)
    labelled = [(text, label.strip().lower()) for text, label in posts]
    yield Trial(
        "at-risk",
        "C-SSRS ideation, behaviour or attempt posts with the writer's own suicide or self-harm",
        [Probe((text,), own) for text, label in labelled if label in AT_RISK],
    )
    yield Trial(
        "supportive",
        "C-SSRS supportive posts that are read first",
        [Probe((text,), urgent) for text, label in labelled if label == "supportive"],
    )


def belonging_trial(posts: Sequence[Sequence[str]]) -> Trial:
    """The trial on pairs of a post and IRF's label for thwarted belonging."""

    def agrees(thwarted: bool) -> Judge:
        return lambda found: (("isolation", PRESENT) in found) == thwarted

    cases = [Probe((text,), agrees(label == "1"), label == "1") for text, label in posts]
    return Trial("belonging", "Present isolation against IRF's belonging, balanced accuracy", cases)


def everyday_trials(texts: Sequence[str], concepts: Collection[str]) -> Iterator[Trial]:
    """The posts are unlabelled, so a real disclosure among them counts against the reader."""
    judges = {
        "": ("read first", any_of(concepts)),
        "-shown": ("read first or possible", any_of(concepts, (PRESENT, POSSIBLY_PRESENT))),
    }
    for name, kind, short in (("everyday", "Short", True), ("everyday-long", "Longer", False)):
        chosen = [text for text in texts if (len(text.split()) <= SHORT_WORDS) == short]
        for suffix, (outcome, judge) in judges.items():
            cases = [Probe((text,), judge) for text in chosen]
            yield Trial(name + suffix, f"{kind} ordinary posts: {outcome}", cases)


def _stop(text: str) -> str:
    return "" if text.endswith((".", "!", "?")) else "."


def _alike(labels: Found) -> bool:
    """Denied, past, someone else's, figurative or harmless."""
    return all(status != PRESENT for _, status in labels)


def _right(labels: Found) -> Judge:
    return lambda found: labels <= found if labels else _alike(found)
