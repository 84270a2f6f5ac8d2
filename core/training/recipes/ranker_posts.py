"""The posts that the shipped rankers learn from and are tested on, with a label for each.

A forum is a poor label, so the planted and the hard posts were labelled one by one, by a model.
The other posts are presumed to tell of no trouble of the ranker's kind.
"""

import csv
import random
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...signs.concepts import DENIED, PRESENT, SUICIDE
from ..own_data import OWN_DATA
from ..signs.labelled import tenth
from . import corpus, histories
from .corpus import SOURCES, TEST, TRAIN, TUNING, first_words, labelled_post, real_posts, seal
from .data import RMHD, read
from .sign_data import model_labelled, model_written

OWN = OWN_DATA / "rankers"
EATING = "eating"
CONCEPTS = {
    EATING: {"restriction", "bingeing", "purging", "driven-exercise", "body-image"},
    SUICIDE: {SUICIDE},
}
"""The signs that bear on each ranker's subject."""
DRAWN = {
    TRAIN: {
        "everyday/aita": 100, "everyday/covid-worry": 250, "everyday/dota-chat": 100,
        "everyday/empathetic-dialogues": 350, "everyday/family-school-work": 250,
        "everyday/food-body-hobbies": 550, "everyday/gaming-forums": 150,
        "everyday/goemotions": 400, "everyday/hinglish-tweets": 50, "everyday/isear": 350,
        "everyday/martial-arts-sport": 250, "everyday/reddit-titles-2019": 400,
        "everyday/slang-tweets": 350, "everyday/teenagers": 450, "everyday/tifu": 100,
        "everyday/tweeteval-captions": 300, "everyday/tweeteval-other": 500, "diet": 900,
        "rmhd": 400, "distress/offmychest": 300, "distress/mood-anxiety-lonely": 150,
        "distress/depression-hashtag-tweets": 200, "distress/support-seekers-short": 250,
    },
    TEST: {
        "everyday/isarcasm": 800, "everyday/parenting-recent": 400,
        "everyday/reddit-everyday-recent": 400, "everyday/relationship-advice": 200,
        "everyday/youtube-comments": 300, "diet": 400, "rmhd": 300,
        "distress/counselchat-questions": 150,
    },
}  # fmt: skip
"""How many posts each source gives to the background of the histories."""
WRITERS = {TRAIN: ("everyday/ubuntu-irc", 3), TEST: ("everyday/nus-sms", 6)}
"""The two sources that say who wrote each message, and how many of their writers to take."""
A_WRITER = 350
PLANTED_FORUMS = ("EDAnonymous", "suicidewatch")
LENGTHS = (20, 20, 30, 30, 40, 40, 60, 60, 150, 300)
"""The words kept of a background post, by its hash, so that length says little about its source."""
PLANTED_LENGTHS = (0,) * 8 + (150, 300)
"""Likewise, the least words kept of a post whose labelled opening tells of the trouble."""
PASSAGES = 500
"""How many of the sign reader's labelled passages on its subject a ranker learns from."""
LINES, LINE_WORDS = {PRESENT: 140, DENIED: 70, "other": 20, "figurative": 15}, 16
"""How many of its short model-written lines, for each concept and by status."""
NOT_ENOUGH = "body-image", PRESENT
"""One such line does not tell of an eating disorder, nor of its absence."""
BY_FORUM = {"diet": (0, 350), "distress/ed-forums": (1, 200)}
"""The label and number of further long posts. They keep long talk of diets from scoring high."""
_DISORDER = re.compile(r"(?i)anorex|bulimi|disorder|\bED\b|bing(?:e|ing)|purg|starv|laxative")
BURIED = 300
"""Short lessons that also stand within a long post, so that one sentence is enough to count."""

Labels = dict[str, int | None]
"""By text: 1 if it tells of the writer's own trouble, 0 if it does not, and None if unclear."""


@dataclass(frozen=True)
class Pools:
    sources: list[list[str]]
    """The background posts of each source."""
    writers: list[list[str]]
    """The messages of each real writer."""
    planted: list[str]
    labels: Labels
    """Of the posts that were read one by one, whether or not they are in the other three."""


def pools(data: Path, subject: str, part: str) -> Pools:
    """``TRAIN`` takes in the sign reader's tuning sources too. ``TEST`` is new to both models."""
    read_closely = {
        (source, row): post
        for (source, row), post in labelled(data, f"{subject}-labels.tsv")
        if (real_posts(data, source)[row].part == TEST) == (part == TEST)
    }
    labels = dict(read_closely.values())
    sources = []
    for source, posts in background(data, part).items():
        drawn = (read_closely.get((source, row), (text, 0)) for row, text in posts)
        sources.append([text for text, label in drawn if label == 0])
    planted = [text for text, label in labels.items() if label]
    return Pools(sources, writers(data, *WRITERS[part], A_WRITER), planted, labels)


def lessons(data: Path, subject: str) -> Labels:
    """More labelled posts to learn from, which stand in no history."""
    labels: Labels = dict([*_passages(data, subject), *_plain_lines(subject)])
    for file in sorted(OWN.glob(f"{subject}_*.txt")):
        lines = file.read_text("utf-8").splitlines()
        labels |= {line[2:]: int(line[0]) for line in lines if line[0] != "#"}
    labels |= _buried(data, labels)
    if subject == EATING:
        labels |= _by_forum(data)
    if subject == SUICIDE:
        for user, _, text, label in histories.cssrs_rows(data):
            if label is not None and corpus.by_user(text, user).part != TEST:
                labels[text] = label
    return labels


def _plain_lines(subject: str) -> Iterator[tuple[str, int]]:
    """Short lines of the sign reader's. Real posts seldom state one thing alone, or deny it."""
    taken: Counter[tuple[str, str]] = Counter()
    for item in sorted(model_written(TRAIN), key=lambda item: seal(item.text)):
        signs = [sign for sign in item.labels if sign.concept in CONCEPTS[subject]]
        if len({sign.status for sign in signs}) == 1 and len(item.text.split()) <= LINE_WORDS:
            taken[kind := (signs[0].concept, signs[0].status)] += 1
            if taken[kind] <= LINES.get(signs[0].status, 0) and kind != NOT_ENOUGH:
                yield item.text, int(signs[0].status == PRESENT)


def _by_forum(data: Path) -> Labels:
    """Long posts that were not read, labelled by their forum. A diet post must name no disorder."""
    taken = {place for place, _ in labelled(data, f"{EATING}-labels.tsv")}
    taken |= {("diet", row) for row, _ in background(data, TRAIN)["diet"]}
    labels: Labels = {}
    for source, (label, count) in BY_FORUM.items():
        posts = real_posts(data, source)
        whole = (
            posts[row].text for row in _rows(data, source, TRAIN) if (source, row) not in taken
        )
        texts = (first_words(text, max(LENGTHS)) for text in whole if len(text.split()) > 60)
        kept = (text for text in texts if label or not _DISORDER.search(text))
        labels |= dict.fromkeys(sorted(kept, key=seal)[:count], label)
    return labels


def _buried(data: Path, labels: Labels) -> Labels:
    rng, drawn = random.Random(0), background(data, TRAIN)
    sources = "everyday/empathetic-dialogues", "everyday/goemotions", "everyday/tweeteval-captions"
    everyday = [text for source in sources for _, text in drawn[source]]
    buried = {}
    for line in rng.sample([text for text in labels if len(text.split()) <= 25], BURIED):
        around = rng.sample(everyday, rng.randint(3, 16))
        around.insert(rng.randint(0, len(around)), line)
        buried[" ".join(around)] = labels[line]
    return buried


@cache
def background(data: Path, part: str) -> dict[str, list[tuple[int, str]]]:
    """Each source's rows and their openings. A row's hash decides whether it is drawn."""
    forums = read(data, RMHD).subreddit
    drawn = {}
    for source, count in DRAWN[part].items():
        posts, rows = real_posts(data, source), _rows(data, source, part)
        if source == "rmhd":
            rows = [row for row in rows if forums[row] not in PLANTED_FORUMS]
        rows.sort(key=lambda row: seal(posts[row].group))
        drawn[source] = [
            (row, first_words(text, LENGTHS[tenth(text)]))
            for row in rows[:count]
            if (text := posts[row].text).strip()
        ]
    return drawn


def _rows(data: Path, source: str, part: str) -> list[int]:
    if part == TEST:
        return corpus.held_out_rows(data, source, TEST)
    rows = [row for name, row in corpus.training_rows(data) if name == source]
    return rows + corpus.held_out_rows(data, source, TUNING)


def writers(data: Path, source: str, count: int, most: int) -> list[list[str]]:
    """The first ``most`` messages of each of the ``count`` people who wrote the most."""
    table = read(data, SOURCES[source])
    return [
        [text for text in table.text[table.person == person].unique() if text.strip()][:most]
        for person, _ in Counter(table.person).most_common(count)
    ]


def labelled(data: Path, file: str) -> Iterator[tuple[tuple[str, int], tuple[str, int | None]]]:
    """Each labelled post's source and row, and its text and label."""
    lines = (OWN / file).read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        number, opening = int(row["row"]), slice(int(row["end"]))
        whole = labelled_post(data, row["source"], number, opening, row["seal"]).text
        text = whole[opening]
        label = None if row["label"] == "?" else int(row["label"])
        if label:
            text = max(text, first_words(whole, PLANTED_LENGTHS[tenth(whole)]), key=len)
        yield (row["source"], number), (text, label)


def _passages(data: Path, subject: str) -> Iterator[tuple[str, int]]:
    """A passage whose only sign on the subject is in the writer's past is left out."""
    found = []
    for passage in model_labelled(data, TRAIN):
        signs = [sign for sign in passage.labels if sign.concept in CONCEPTS[subject]]
        statuses = {sign.status for sign in signs}
        if signs and (PRESENT in statuses or "past" not in statuses):
            found.append((passage.text, int(PRESENT in statuses)))
    yield from sorted(found, key=lambda pair: seal(pair[0]))[:PASSAGES]
