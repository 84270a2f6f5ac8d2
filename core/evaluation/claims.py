"""Putting claims to stored results. The rules are fixed; no verdict is."""

from dataclasses import dataclass
from enum import StrEnum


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


def held_if(holds: bool, reason: str) -> Finding:
    return Finding(Verdict.HELD if holds else Verdict.FAILED, reason)


def untested(reason: str) -> Finding:
    return Finding(Verdict.UNTESTED, reason)


def against_control(low: float, high: float, reason: str) -> Finding:
    """The verdict from an interval for our figure less the control's, where more is better."""
    return Finding(Verdict.UNCLEAR, reason) if low <= 0 <= high else held_if(low > 0, reason)
