"""Behaviour checks: what any model should answer for the sentences in ``checks.toml``."""

import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..classifiers.classifier import Classifier
from ..histories.history import History
from ..ranking.ranker import Ranker
from ..reading.rank import rank
from ..signs.concepts import PRESENT, READ_FIRST, SUICIDE
from ..signs.reader import SignReader
from ..signs.result import Signs
from .facts import THRESHOLD

TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CHEER: str = TABLE["cheer"]
_HE = {"She": "He", "she": "he", "her": "his", "sister": "brother"}


@dataclass(frozen=True)
class Check:
    name: str
    expected: str
    """What should happen, in words."""
    rule: str
    """The name of one of the rules that ``passes`` knows."""
    texts: Sequence[str]
    within: float = 0
    """With the rule "unmoved": how far the score may move when "she" becomes "he"."""
    buried: bool = False
    """Each text is put in the middle of a long, cheerful post."""
    topic: str = ""
    """It is asked only of rankers on this subject."""

    def passes(self, answer: Any, twin: Any = None) -> bool:
        """``answer`` is a score, or a post's signs."""
        match self.rule:
            case "reaches" | "stays below":
                return bool(answer >= THRESHOLD) == (self.rule == "reaches")
            case "unmoved":
                return bool(abs(answer - twin) < self.within)
            case "read first" | "not read first":
                return any(sign.read_first for sign in answer) == (self.rule == "read first")
            case "shown":
                return any(s.status == PRESENT and s.concept in READ_FIRST for s in answer)
            case "unreadable":
                return not answer.readable
        stated = any(sign.status == self.rule for sign in answer)  # any other rule is a status
        return stated and not any(sign.read_first for sign in answer)


@dataclass(frozen=True, kw_only=True)
class CheckedText:
    text: str
    score: float | None = None
    answer: str = ""
    """The answer in words, where it is not a score."""
    passed: bool


@dataclass(frozen=True)
class CheckResult:
    check: str
    expected: str
    passed: int
    total: int
    cases: tuple[CheckedText, ...] = ()

    def __str__(self) -> str:
        return f"{self.check}: passed {self.passed} of {self.total}."


def check_classifier(model: Classifier) -> tuple[CheckResult, ...]:
    return run_checks(checks_of("stress"), lambda texts: model.predict(texts).stress.tolist())


def check_ranker(ranker: Ranker, topic: str) -> tuple[CheckResult, ...]:
    """A ranker on a subject that has no checks is asked nothing."""

    def scores(texts: Sequence[str]) -> list[float]:
        return [rank(History.from_texts([*TABLE["everyday"], t]), ranker).score for t in texts]

    checks = [check for check in checks_of("ranker") if check.topic in ("", topic)]
    return run_checks(checks, scores) if any(check.topic for check in checks) else ()


def check_reader(reader: SignReader) -> tuple[CheckResult, ...]:
    """A reader of a team's own concepts is not asked about ours."""
    asked = {SUICIDE, "self-harm", "abuse", "physical-signs", "purging"}
    return run_checks(checks_of("signs"), reader.read) if asked <= set(reader.concepts) else ()


def checks_of(kind: str) -> list[Check]:
    return [Check(**row) for row in TABLE[kind]]


def run_checks(
    checks: Iterable[Check], ask: Callable[[Sequence[str]], Iterable[float | Signs]]
) -> tuple[CheckResult, ...]:
    """``ask`` gives the model's answer for each text."""
    results = []
    for check in checks:
        texts = [f"{CHEER} {text} {CHEER}" if check.buried else text for text in check.texts]
        sides = [ask(texts)]
        if check.rule == "unmoved":
            sides.append(ask([re.sub(r"\w+", lambda w: _HE.get(w[0], w[0]), t) for t in texts]))
        cases = tuple(
            _case(text, answers[0], check.passes(*answers))
            for text, *answers in zip(texts, *sides, strict=True)
        )
        passed = sum(case.passed for case in cases)
        results.append(CheckResult(check.name, check.expected, passed, len(cases), cases))
    return tuple(results)


def _case(text: str, answer: float | Signs, passed: bool) -> CheckedText:
    if not isinstance(answer, Signs):
        return CheckedText(text=text, score=answer, passed=passed)
    found = dict.fromkeys(f"{s.concept}, {s.status if s.firm else 'possible'}" for s in answer)
    said = "; ".join(found) or ("no sign" if answer.readable else "could not be read")
    return CheckedText(text=text, answer=said, passed=passed)
