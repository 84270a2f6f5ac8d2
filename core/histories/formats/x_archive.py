"""X's archive: tweets.js, community-tweet.js, and note-tweet.js for the whole of long posts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ...errors import InputError
from ..dates import date_or_none
from ..options import ReadOptions
from ..records import BROKEN, DELETED, NOT_THEIRS, REPLACED, Found, Row, without_entities
from ..sources import Source, naming
from . import json_values
from .json_values import string, unread_fields

FILE = re.compile(r"((note|community|twitter[-_]circle)[-_])?tweets?([-_]part\d+)?\.js")
_ASSIGNMENT = re.compile(r"\A\s*window\.YTD\.[\w.]+\s*=")
_LINKS_AND_NAMES = re.compile(r"https?://\S+|@\w+")
_SAME_MOMENT = (0, -1, 1, -2, 2)  # seconds
_OPENING = 40  # letters
_COMPARED = 20


def are_tweets(document: object) -> bool:
    records = document if isinstance(document, list) else []
    return bool(records) and all(isinstance(r, dict) and is_tweet(r) for r in records)


def read_document(records: Sequence[object], options: ReadOptions) -> Iterator[Found]:
    return _read_records((f"record {number}", r) for number, r in enumerate(records, 1))


def is_tweet(record: dict[str, Any]) -> bool:
    tweet = record.get("tweet", record)
    is_own = isinstance(tweet, dict) and "full_text" in tweet and "user" not in tweet
    return is_own and (tweet is not record or "id_str" in tweet)


def read_tweet(record: dict[str, Any], where: str) -> Row:
    tweet = record.get("tweet", record)
    text, date = without_entities(string(tweet, "full_text")), string(tweet, "created_at")
    if skip := NOT_THEIRS if text.startswith("RT @") else DELETED * ("deleted_at" in tweet):
        return Row(where, skip=skip)
    return Row(where, text, date=date, id=string(tweet, "id_str") or string(tweet, "id"))


def read(sources: Sequence[Source], options: ReadOptions) -> Iterator[Found]:
    return _read_records(record for source in sources for record in _records(source))


def _records(source: Source) -> Iterator[tuple[str, object]]:
    with naming(source.path):
        script = source.text().strip() or "[]"
        records = json_values.document(_ASSIGNMENT.sub("", script, 1).rstrip("; \n"))
        if not isinstance(records, list):
            raise InputError("It holds no list of posts, as the files of X's archive do.")
    return ((f"{source.path.name}, record {n}", record) for n, record in enumerate(records, 1))


def _read_records(records: Iterable[tuple[str, object]]) -> Iterator[Found]:
    """A long post takes the place of its opening tweet, and an edit that of earlier versions."""
    long_posts: list[Row] = []
    tweets: list[Row] = []
    versions: dict[str, set[str]] = {}
    for where, record in records:
        if isinstance(record, dict) and is_tweet(record):
            tweets.append(tweet := read_tweet(record, where))
            if tweet.id:
                versions.setdefault(_first_version(record) or tweet.id, set()).add(tweet.id)
        elif text := without_entities(string(record, "noteTweet", "core", "text")):
            long_posts.append(Row(where, text, date=string(record, "noteTweet", "createdAt")))
        else:
            tweets.append(Row(where, skip=BROKEN))
            yield from unread_fields(record)
    by_time = (sorted(ids, key=lambda i: (len(i), i)) for ids in versions.values())  # ids rise
    replaced = {old for ids in by_time for old in ids[:-1]}
    for row in _made_whole(tweets, long_posts):
        yield row._replace(skip=REPLACED) if row.id in replaced else row


def _first_version(record: dict[str, Any]) -> str:
    """The id that an edited post had when it was first sent."""
    edits = record.get("tweet", record).get("edit_info")
    if first := string(edits, "edit", "initialTweetId"):
        return first
    match edits:
        case {"initial": {"editTweetIds": [str(first), *_]}}:
            return first
        case {"edit": {"editControlInitial": {"editTweetIds": [str(first), *_]}}}:
            return first
    return ""


def _made_whole(tweets: Sequence[Row], long_posts: Sequence[Row]) -> Iterator[Row]:
    """No id links a long post to its tweet, but they share a moment and an opening."""
    unmatched = {post: _letters(post.text) for post in long_posts}
    index: dict[int | str, list[Row]] = {}
    for post, letters in unmatched.items():
        index.setdefault(_second(post), []).append(post)
        index.setdefault(letters[:_OPENING], []).append(post)
    for tweet in tweets:
        if unmatched and (opening := _letters(tweet.text)):
            keys: list[int | str] = [_second(tweet) + shift for shift in _SAME_MOMENT]
            keys += [opening[:_OPENING]] if "…" in tweet.text else []
            near = (post for key in keys for post in index.get(key, [])[:_COMPARED])
            if whole := next((p for p in near if unmatched.get(p, "").startswith(opening)), None):
                del unmatched[whole]
                tweet = tweet._replace(text=whole.text)
        yield tweet
    yield from unmatched


def _letters(text: str) -> str:
    """What a long post shares with its tweet, which adds names, an ellipsis and a link."""
    return re.sub(r"\W+", "", _LINKS_AND_NAMES.sub("", text))


def _second(row: Row) -> int:
    return int(date.timestamp()) if (date := date_or_none(row.date, False)) else 0
