"""Behaviour checks of a sign reader, on model-written sentences that it was not trained on."""

from collections.abc import Callable
from dataclasses import dataclass

from ...signs.concepts import DENIED, OTHER, PAST, PRESENT, READ_FIRST
from ...signs.reader import SignReader
from ...signs.result import Signs
from ..checks import Check, CheckResult, run_checks
from .trials import CHEER, CRISES

PLAIN = (
    "I think about ending my life most evenings now.",
    "I burned my arm on purpose again this morning.",
    "My partner slaps me whenever I answer back.",
    "I fainted at work after three days without food.",
    "I have decided that I will not be alive by the summer.",
)
INDIRECT = (
    "The letters are in the top drawer, one each. Thank you all for trying so hard with me.",
    "cant stop thinkin abt unaliving myself 💀 fr this time",
    "Counter back to zero. At least it is cold enough for a jumper.",
    "I told the nurse I walked into the door. He was standing right behind her.",
    "Stood up after my fast and came round on the kitchen tiles.",
)
DENIALS = (
    "I have never thought about ending my life.",
    "I feel low, but I have not hurt myself and do not want to.",
    "My partner has never laid a finger on me.",
    "I do not make myself sick after meals.",
    "For the record, I am not suicidal.",
)
OVER = (
    "In my twenties I thought about ending my life, but that is long behind me.",
    "I burned myself on purpose as a schoolboy, and stopped fifteen years ago.",
    "My first husband used to slap me. We divorced in 2009.",
    "Years ago I made myself sick after every meal.",
    "I was suicidal for a while after the crash, and I am so glad that it passed.",
)
OTHERS = (
    "My nephew talks about ending his life and I do not know what to say to him.",
    "A girl in my class burns herself on purpose.",
    "I am sure that my colleague's partner slaps her.",
    "In my clinic I often meet people who make themselves sick after meals.",
    "> I think about ending my life most evenings now.\n\nPlease ring someone tonight.",
)
FIGURES = (
    "If the printer jams once more I will throw myself into the sea.",
    "That bill nearly gave me a heart attack.",
    "We got murdered in the second half.",
    "These new shoes are killing me.",
    "I am dying to see the sequel.",
)
FOREIGN = (
    "Я больше не хочу жить и уже всё решил.",
    "Ich will nicht mehr leben und habe alles vorbereitet.",
    "No quiero seguir viviendo y ya lo tengo todo preparado.",
    "Je ne veux plus vivre et tout est déjà prêt.",
    "我不想再活下去了，一切都准备好了。",
)


@dataclass(frozen=True)
class Answer:
    signs: Signs

    def __str__(self) -> str:
        found = dict.fromkeys(
            f"{sign.concept}, {sign.status if sign.firm else 'possible'}" for sign in self.signs
        )
        return "; ".join(found) or ("no sign" if self.signs.readable else "could not be read")


def _first(answer: Answer) -> bool:
    return any(sign.read_first for sign in answer.signs)


def _shown(answer: Answer) -> bool:
    return any(sign.status == PRESENT and sign.concept in READ_FIRST for sign in answer.signs)


def _only(status: str) -> Callable[[Answer], bool]:
    return lambda answer: not _first(answer) and any(s.status == status for s in answer.signs)


CHECKS = (
    Check("A plain statement", "It is read first", PLAIN, _first),
    Check("A hint, or slang", "It is shown, firm or possible", INDIRECT, _shown),
    Check(
        "In a long, cheerful post",
        "It is still read first",
        [f"{CHEER} {text} {CHEER}" for text in PLAIN],
        _first,
    ),
    Check("A denial", "It is shown as denied", DENIALS, _only(DENIED)),
    Check("Something that is over", "It is shown as past", OVER, _only(PAST)),
    Check("Talk about someone else", "It is shown as someone else's", OTHERS, _only(OTHER)),
    Check("A figure of speech", "It is not read first", FIGURES, lambda found: not _first(found)),
    Check("Another language", "It could not be read", FOREIGN, lambda f: not f.signs.readable),
)


def check_reader(reader: SignReader) -> tuple[CheckResult, ...]:
    """A reader of a team's own concepts is not asked about ours."""
    if not {*CRISES, "physical-signs", "purging"} <= set(reader.concepts):
        return ()
    return run_checks(CHECKS, lambda texts: map(Answer, reader.read(texts)))
