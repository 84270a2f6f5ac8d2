"""Pushshift and Arctic Shift dumps: JSON records whose keys ``columns`` knows."""

from collections.abc import Mapping

from ..records import without_entities


def is_record(record: Mapping[str, object]) -> bool:
    return "created_utc" in record and "subreddit" in record


def unescaped(record: dict[str, str]) -> dict[str, str]:
    """Reddit's API, which the dumps copy, escapes the text."""
    keys = record.keys() & {"title", "selftext", "body"}
    return record | {key: without_entities(record[key]) for key in keys}
