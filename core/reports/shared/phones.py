"""Telling phone numbers from the dates, doses and sums that a clinician needs to see."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from phonenumbers import (
    Leniency,
    NumberParseException,
    PhoneNumberMatcher,
    is_possible_number,
    is_valid_number,
    parse,
)

FEWEST_DIGITS = 7
_REGIONS = ("US", "GB", "RU")
"""A number of a length that is possible there is hidden, even if no such line exists."""

_YEAR, _DAY, _MONTH = r"(?:19|20)\d\d", r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_DAY_AND_MONTH = rf"(?:{_DAY}[-./]{_MONTH}|{_MONTH}[-./]{_DAY})"
_DATE = rf"(?:{_YEAR}[-./]{_MONTH}[-./]{_DAY}|{_DAY_AND_MONTH}(?:[-./]{_YEAR}|[./]\d\d))"
_TIME = r"[0-2]?\d:[0-5]\d(?::\d\d(?:\.\d{1,6})?(?:[+-]\d\d:?\d\d)?)?"
_MONTH_NAME = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_AMOUNT = r"(?:0|[1-9]\d{0,4})(?:[.,]\d{1,3})?"
_PRESSURE = r"(?:[7-9]\d|1\d\d)/(?:[4-9]\d|1[01]\d)"
_UNIT = r"(?:[mμk]?g|mcg|ml|lbs?|k?cals?|calories|units|iu|mmhg|bpm|cm|steps|[ap]m)\b|%"
_OTHER_FIGURES = re.compile(
    rf"(?<!\d)(?:{_TIME}(?!\d)|(?<!\d[-./])(?<!\+)(?:"
    rf"{_DATE}(?:-{_DATE})?"
    rf"|(?<!\d[ )])(?<!\d\) )(?:{_YEAR}(?:(?: ?[-/] ?|\.?\s+){_YEAR}){{1,40}}|{_YEAR}[-/]\d\d"
    r"|[1-9]\d{0,2}[05]0-[1-9]\d{1,2}00)"
    rf"|{_AMOUNT}(?:(?:[-/]| [-/] (?=\d+[05]\b|\d+[05]m)){_AMOUNT}){{0,9}} ?(?:{_UNIT})"
    r"|[1-9]\d{0,2}\.\d(?:[-/][1-9]\d{0,2}\.\d){0,40}"
    rf"|{_PRESSURE}(?:\s{_PRESSURE}){{1,40}}"
    rf"|[1-3]?\d(?= {_MONTH_NAME})"
    r")(?![-./]?\d))"
    rf"|{_MONTH_NAME} (?:(?:{_DAY}(?:st|nd|rd|th)?,? )?{_YEAR}|[1-3]?\d(?= [(+]| \d{{3}}))"
    r"(?![-./]?\d)"
    r"|[$£€]\d+(?:[.,]\d+| \d00(?![-.\d]))*(?:-\d+(?![-.]?\d))?",
    re.IGNORECASE,
)
_RUN = re.compile(r"(?:\(?\+ ?)?\(?\d(?:[\s().\-/_*·>]{0,5}\d)+")


def phone_spans(text: str) -> Iterator[tuple[int, int]]:
    """In text with ASCII digits and dashes. Letters beside a number, or a line end in it, are
    no obstacle. In doubt a number is hidden, and so are account and record numbers."""
    for run in _RUN.finditer(text):  # after a country's code, even what looks like a date
        if "+" in run[0]:
            for found in PhoneNumberMatcher(run[0], None, Leniency.VALID):
                yield run.start() + found.start, run.start() + found.end
    rest = _OTHER_FIGURES.sub(lambda found: "x" * len(found[0]), text)
    for run in _RUN.finditer(rest):
        groups = re.findall(r"\d+", run[0])
        if sum(map(len, groups)) >= FEWEST_DIGITS and (
            not _could_be_a_list(run[0], groups) or _is_phone(groups)
        ):
            yield run.span()


def mostly_phones(numbers: Collection[str]) -> bool:
    """Whether a column of plain numbers holds real lines, in America or with a country's code."""

    def is_a_line(digits: str) -> bool:
        with suppress(NumberParseException):
            return is_valid_number(parse(digits if len(digits) == 10 else f"+{digits}", "US"))
        return False

    lines = sum(len(n) >= 10 and n.isdigit() and is_a_line(n) for n in numbers)
    return lines > max(1, 0.8 * len(numbers))  # a single id can pass for a line


def _could_be_a_list(run: str, groups: list[str]) -> bool:
    return run[0] in "123456789" and not any(len(g) > 3 or re.match(r"0\d", g) for g in groups)


def _is_phone(groups: list[str]) -> bool:
    steps = [int(group) for group in groups]
    if steps in (sorted(steps), sorted(steps)[::-1]) and not any(step % 5 for step in steps):
        return False  # a dose, raised or lowered
    try:
        return any(is_possible_number(parse("".join(groups), region)) for region in _REGIONS)
    except NumberParseException:  # far too long
        return False
