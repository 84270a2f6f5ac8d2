"""The real posts that the shipped models learn from, and the whole sources kept from them."""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...errors import InputError
from ..signs.labelled import tenth
from . import histories
from .data import (
    ABUSE_FORUMS,
    CAMS,
    CSSRS_USERS,
    DIET,
    DISTRESS,
    DREADDIT_TRAIN,
    ED_FORUMS,
    EVERYDAY,
    GOEMOTIONS,
    IRF,
    RMHD,
    SAD,
    read,
)

TRAIN, TUNING, TEST = "train", "tuning", "test"
SPLIT_BY_TEXT = {
    "rmhd": RMHD,
    "cams": CAMS,
    "irf": IRF,
    "diet": DIET,
    "goemotions": GOEMOTIONS,
    "dreaddit": DREADDIT_TRAIN,
    "ed-forums": ED_FORUMS,
    "cssrs": CSSRS_USERS,
    "sad": SAD,
}
WHOLE = {file.removesuffix(".csv.gz"): file for file in (*EVERYDAY, *DISTRESS)}
"""These sources are trained on or held out whole."""
SOURCES = SPLIT_BY_TEXT | WHOLE
HELD_OUT = {
    "everyday/aita": TUNING,
    "everyday/covid-worry": TUNING,
    "everyday/isear": TUNING,
    "everyday/tifu": TUNING,
    "distress/sdcnl": TUNING,
    "distress/support-seekers-short": TUNING,
    "everyday/isarcasm": TEST,
    "everyday/nus-sms": TEST,
    "everyday/parenting-recent": TEST,
    "everyday/reddit-everyday-recent": TEST,
    "everyday/relationship-advice": TEST,
    "everyday/youtube-comments": TEST,
    "distress/counselchat-questions": TEST,
    "distress/suicidewatch-kaggle": TEST,
}
HELD_OUT_FORUM = "r/domesticviolence"
"""Only one source is about abuse. One of its two forums is halved for tuning and testing."""
OPENING = 80


@dataclass(frozen=True, slots=True)
class RealPost:
    text: str
    group: str
    """Copies of one post share it, as do the posts of one C-SSRS user."""
    part: str


def opening(text: str) -> str:
    return re.sub("[^a-z]", "", text[: 8 * OPENING].lower())[:OPENING]


def first_words(text: str, count: int) -> str:
    """A text cut after so many words, with its own spacing."""
    words = text.split(maxsplit=count)
    return text[: len(text) - len(words[count]) if len(words) > count else None].rstrip()


def by_text(text: str) -> RealPost:
    """These sources share posts, so a post's opening letters settle its part wherever it stands."""
    group = opening(text)
    return RealPost(text, group, ([TEST] * 2 + [TUNING] + [TRAIN] * 7)[tenth(group)])


def by_user(text: str, user: str) -> RealPost:
    """Half of the C-SSRS users are kept out of training."""
    return RealPost(text, user, ([TEST] * 3 + [TUNING] * 2 + [TRAIN] * 5)[tenth(user)])


@cache
def real_posts(data: Path, source: str) -> list[RealPost]:
    """By row. A row of ``cssrs`` is a post that is not blank, counted through all the users."""
    if source == "cssrs":
        return [by_user(text, user) for user, _, text, _ in histories.cssrs_rows(data)]
    table = read(data, SOURCES[source]).rename(columns={"sentence": "text"})
    if source in SPLIT_BY_TEXT:
        return [by_text(text) for text in table.text]
    posts = [RealPost(text, opening(text), HELD_OUT.get(source, TRAIN)) for text in table.text]
    if SOURCES[source] == ABUSE_FORUMS:
        for row in table.index[table.label == HELD_OUT_FORUM]:
            text, group = posts[row].text, posts[row].group
            posts[row] = RealPost(text, group, TUNING if tenth(group) < 5 else TEST)
    return posts


def seal(text: str) -> str:
    """Enough to notice that a row holds another post than the one that was labelled."""
    return hashlib.sha256(text.encode()).hexdigest()[:4]


def labelled_post(data: Path, source: str, row: int, passage: slice, sealed: str) -> RealPost:
    """The post that a stored label points to, if its passage still has the label's seal."""
    posts = real_posts(data, source)
    if row >= len(posts) or seal(posts[row].text[passage]) != sealed:
        raise InputError(
            f"Row {row + 1} of {SOURCES[source]} is not the post that was labelled. "
            "The labels need the same rows, in the same order. See docs/data.md."
        )
    return posts[row]


@cache
def kept_out(data: Path) -> frozenset[str]:
    """The groups that the sources split by text hold out. No other source's copy is trained on."""
    posts = (post for source in SPLIT_BY_TEXT for post in real_posts(data, source))
    return frozenset(post.group for post in posts if post.part != TRAIN)


@cache
def training_rows(data: Path) -> list[tuple[str, int]]:
    """The source and row of each distinct post that may be trained on."""
    taken = set(kept_out(data))
    rows = []
    for source in SOURCES:
        for row, post in enumerate(real_posts(data, source)):
            key = opening(post.text) if source == "cssrs" else post.group
            if post.part == TRAIN and key not in taken:
                taken.add(key)
                rows.append((source, row))
    return rows


def held_out_rows(data: Path, source: str, part: str) -> list[int]:
    """A held-out source's distinct posts, without those that a training source has too."""
    taken, rows = set(_training_groups(data)), []
    for row, post in enumerate(real_posts(data, source)):
        if post.part == part and post.group not in taken:
            taken.add(post.group)
            rows.append(row)
    return rows


@cache
def _training_groups(data: Path) -> frozenset[str]:
    return frozenset(real_posts(data, source)[row].group for source, row in training_rows(data))
