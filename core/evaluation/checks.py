"""Behaviour checks: what any model should answer for a few model-written sentences.

An answer is whatever the model gives a text: a score, or anything that can be put in words.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    name: str
    expected: str
    """What should happen, in words."""
    texts: Sequence[str]
    passes: Callable[..., bool]
    """Takes a text's answer, and then its twin's if there are twins."""
    twins: Sequence[str] = ()
    """For each text, the one to compare it with."""


@dataclass(frozen=True, kw_only=True)
class CheckedText:
    text: str
    score: float | None = None
    answer: str = ""
    """In words, where the answer is no score."""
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


def reaches(name: str, expected: str, texts: Sequence[str], threshold: float) -> Check:
    return Check(name, expected, texts, lambda score: score >= threshold)


def stays_below(name: str, expected: str, texts: Sequence[str], threshold: float) -> Check:
    return Check(name, expected, texts, lambda score: score < threshold)


def unmoved(
    name: str, expected: str, texts: Sequence[str], twins: Sequence[str], tolerance: float
) -> Check:
    return Check(name, expected, texts, lambda score, twin: abs(score - twin) < tolerance, twins)


def run_checks(
    checks: Iterable[Check], ask: Callable[[Sequence[str]], Iterable[object]]
) -> tuple[CheckResult, ...]:
    """``ask`` gives the model's answer for each text."""
    results = []
    for check in checks:
        sides = [ask(texts) for texts in (check.texts, check.twins) if texts]
        cases = tuple(
            _case(text, answers[0], bool(check.passes(*answers)))
            for text, *answers in zip(check.texts, *sides, strict=True)
        )
        passed = sum(case.passed for case in cases)
        results.append(CheckResult(check.name, check.expected, passed, len(cases), cases))
    return tuple(results)


def _case(text: str, answer: object, passed: bool) -> CheckedText:
    if isinstance(answer, float):
        return CheckedText(text=text, score=answer, passed=passed)
    return CheckedText(text=text, answer=str(answer), passed=passed)
