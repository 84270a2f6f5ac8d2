"""Putting claims to stored results. The rules are fixed; no verdict is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

R = TypeVar("R")


class Verdict(StrEnum):
    HELD = "Held"
    FAILED = "Did not hold"
    UNCLEAR = "Not shown"
    """The figures fit the claim, but its control does about as well."""
    UNTESTED = "Not tested"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    reason: str
    """A sentence with the figures that decided it."""


@dataclass(frozen=True)
class Claim(Generic[R]):
    """A statement, and the rule that puts it to a result of the type ``R``."""

    statement: str
    rule: Callable[[R], Finding]


def held_if(holds: bool, reason: str) -> Finding:
    return Finding(Verdict.HELD if holds else Verdict.FAILED, reason)


def untested(reason: str) -> Finding:
    return Finding(Verdict.UNTESTED, reason)


def against_control(low: float, high: float, reason: str) -> Finding:
    """From an interval for our figure less the control's, where more is better."""
    return Finding(Verdict.UNCLEAR, reason) if low <= 0 <= high else held_if(low > 0, reason)


def judge(claims: Iterable[Claim[R]], result: R) -> dict[str, Finding]:
    """By statement, what this result says of each claim."""
    return {claim.statement: claim.rule(result) for claim in claims}


def claim_lines(claims: Iterable[Claim[R]], result: R) -> list[str]:
    """A line for each claim, with its verdict and the reason."""
    findings = judge(claims, result).items()
    return [f"{found.verdict}: {statement} {found.reason}" for statement, found in findings]
