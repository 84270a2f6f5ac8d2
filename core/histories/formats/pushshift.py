"""Pushshift and Arctic Shift dumps: JSON records whose keys ``columns`` knows."""

from collections.abc import Collection

from ..records import without_entities


def is_record(names: Collection[str]) -> bool:
    """By a record's keys, or the header of a dump that was saved as a table."""
    return "created_utc" in names and "subreddit" in names


def unescaped(record: dict[str, str]) -> dict[str, str]:
    """Reddit's API, which the dumps copy, escapes the text."""
    keys = record.keys() & {"title", "selftext", "body"}
    return record | {key: without_entities(record[key]) for key in keys}
