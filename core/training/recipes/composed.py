"""Histories composed of posts from several sources, for want of real ones with labels."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import ranker_lines
from .corpus import TEST, by_text
from .data import DIET, ED_FORUMS, GOEMOTIONS, RMHD, read
from .histories import Row, write

Pools = dict[str, list[str]]

COMPOSED_FROM = (RMHD, ED_FORUMS, DIET, GOEMOTIONS)
TARGET_FORUMS = ("EDAnonymous", "EdAnonymousAdults", "bingeeating")
"""Each makes one part of the training set, so that choosing holds out a whole forum."""
EVERYDAY_FORUMS = {
    "UKPersonalFinance", "conspiracy", "divorce", "guns", "legaladvice", "personalfinance",
    "teaching", "ukpolitics", "unitedkingdom",
}  # fmt: skip
NEGATIVES = {"diet": 900, "mental health": 1200, "everyday": 500, "comments": 600}
"""The most posts of each source that a part of the training set has."""
NAMES_A_DISORDER = re.compile(
    r"(?i:anorexi|bulimi|eating disorder|disordered eating|binge[ -]eating)|\b(?:ED|EDNOS|ARFID)\b"
)
FORUM_NAMES = re.compile(r"(?:\br/)?\b(?:edanonymous\w*|bingeeating|eda|proed\w*|mpa)\b", re.I)
KETO = re.compile(r"\bketo\w*", re.IGNORECASE)
OPENING = 60
EXCERPTS = 3
BURIED = 0.2
"""The share of the lines about eating that stand within a long post. Without those, the ranker
learns that most of a post must be about eating. The C-SSRS users have long posts of their own."""


def split(data: Path, rng: random.Random) -> tuple[Pools, Pools]:
    """Each source's distinct posts, for training and for testing.

    The test posts are the sign reader's, so that neither model has seen them.
    """
    forums = read(data, RMHD)
    everyday = forums.subreddit.isin(EVERYDAY_FORUMS)
    sources = {
        **{
            str(name): posts.text
            for table in (forums, read(data, ED_FORUMS))
            for name, posts in table.groupby("subreddit")
            if name in TARGET_FORUMS
        },
        "diet": read(data, DIET).text,
        "mental health": forums.text[~everyday & ~forums.subreddit.isin(TARGET_FORUMS)],
        "everyday": forums.text[everyday],
        "comments": read(data, GOEMOTIONS).text,
    }
    train: Pools = {}
    test: Pools = {}
    for name, texts in sources.items():
        posts = list({post.group: post for post in map(by_text, texts) if post.group}.values())
        rng.shuffle(posts)
        train[name] = [post.text for post in posts if post.part != TEST]
        test[name] = [post.text for post in posts if post.part == TEST]
    return train, test


def cut(text: str, words: int, start: int = 0) -> str:
    return " ".join(text.split()[start : start + words])


def excerpt(text: str, rng: random.Random) -> str:
    """Every source is cut by this one rule, so that length says little about the source."""
    words = rng.choice([15, 25, 40, 55, 55, 55, 55, 110])
    spare = max(0, len(text.split()) - words) if words > 25 else 0  # an opening can stand alone
    text = cut(text, words, rng.choice([0, rng.randint(0, spare)]))
    if rng.random() < 0.5:  # half of the diet posts name their forum
        text = KETO.sub(rng.choice(["my diet", "dieting", "this diet", "eating well"]), text)
    return FORUM_NAMES.sub("", text)


def for_training(pools: Pools, part: int, rng: random.Random) -> Pools:
    """Excerpts. Posts from other forums that name an eating disorder are no fair negatives."""
    posts = {"target": EXCERPTS * pools[TARGET_FORUMS[part]]}
    for name, count in NEGATIVES.items():
        own = pools[name][part :: len(TARGET_FORUMS)]
        posts[name] = [text for text in own if not NAMES_A_DISORDER.search(text)][:count]
    return {name: [excerpt(text, rng) for text in texts] for name, texts in posts.items()}


def for_testing(pools: Pools, forums: Sequence[str] = TARGET_FORUMS) -> Pools:
    """The first 60 words of every post. None is left out for what it says."""
    posts = {name: pools[name] for name in NEGATIVES}
    posts["target"] = [text for forum in forums for text in pools[forum]]
    return {name: [cut(text, OPENING) for text in texts] for name, texts in posts.items()}


def compose(
    person: str, targets: Sequence[str], others: list[str], rng: random.Random
) -> list[Row]:
    posts = [(text, 1) for text in targets] + [(text, 0) for text in others]
    rng.shuffle(posts)
    return [(person, int(bool(targets)), text, label) for text, label in posts]


def mixed_histories(
    name: str, pools: Pools, sizes: Sequence[int], count: int, rng: random.Random
) -> Iterator[Row]:
    """Pairs of histories of one size and one mix of sources; one of each pair has target posts."""
    kinds = list(NEGATIVES)
    for pair in range(count // 2):
        size = sizes[pair % len(sizes)]
        shares = [rng.random() * (2 if kind == "diet" else 1) for kind in kinds]
        for positive in (0, 1):
            targets = rng.sample(pools["target"], positive * rng.randint(1, 3 + size // 50))
            drawn = rng.choices(kinds, shares, k=size - len(targets))
            others = [
                text
                for kind in kinds
                for text in rng.sample(pools[kind], min(drawn.count(kind), len(pools[kind])))
            ]
            yield from compose(f"{name}-{2 * pair + positive}", targets, others, rng)


def short_histories(name: str, pools: Pools, count: int, rng: random.Random) -> Iterator[Row]:
    """Twenty posts: two target posts or none, and the rest half diet and half everyday."""
    for number in range(count):
        targets = rng.sample(pools["target"], 2 * (number % 2))
        half = (20 - len(targets)) // 2
        others = rng.sample(pools["diet"], half)
        others += rng.sample(pools["everyday"] + pools["comments"], half)
        yield from compose(f"{name}-{number}", targets, others, rng)


def everyday_histories(name: str, pools: Pools, count: int, rng: random.Random) -> Iterator[Row]:
    """Ten posts from forums that are not about mental health, all negative."""
    for number in range(count):
        kinds = rng.choices(["everyday", "diet", "comments"], k=10)
        yield from compose(f"{name}-{number}", [], [rng.choice(pools[k]) for k in kinds], rng)


def bury(line: str, comments: list[str], rng: random.Random) -> str:
    around = rng.sample(comments, rng.randint(2, 12))
    around.insert(rng.randint(0, len(around)), line)
    return " ".join(around)


def written_histories(
    name: str, lines: ranker_lines.Lines, comments: list[str], rng: random.Random, buried: float = 0
) -> Iterator[Row]:
    """A few model-written lines among comments: the writer's own trouble, or its look-alikes."""
    own, alike, plain = (
        [bury(x, comments, rng) if rng.random() < buried else x for x in rng.sample(xs, len(xs))]
        for xs in lines
    )
    for label, texts in enumerate((alike, own)):
        while texts:
            few = [texts.pop() for _ in range(min(rng.randint(1, 3), len(texts)))]
            others = rng.sample(plain, 2) + rng.sample(comments, rng.choice([0, 3, 10, 30]))
            targets, others = (few, others) if label else ([], few + others)
            yield from compose(f"{name}-{label}-{len(texts)}", targets, others, rng)


def write_composed(data: Path, work: Path) -> None:
    """Every composed set. They draw on one stream of random numbers, so their order matters."""
    rng = random.Random(0)
    train, test = split(data, rng)
    openings = for_testing(test)
    write(short_histories("short", openings, 400, rng), work / "eating-test")
    long = mixed_histories("long", openings, [50, 100, 300, 1000], 200, rng)
    write(long, work / "eating-test-long")
    write(everyday_histories("everyday", openings, 100, rng), work / "everyday-test")
    for number, forum in enumerate(TARGET_FORUMS):
        pools = for_training(train, number, rng)
        rows = mixed_histories(forum, pools, [5, 10, 20, 50, 120], 500, rng)
        write(rows, work / f"eating-train-{forum}")
        rows = short_histories(forum, for_testing(test, [forum]), 400, rng)
        write(rows, work / f"eating-test-{forum}")
    everyday, comments = list(everyday_histories("everyday", pools, 200, rng)), pools["comments"]
    rows = written_histories("written", ranker_lines.eating(), comments, rng, BURIED)
    write(rows, work / "eating-background")
    rows = written_histories("written", ranker_lines.suicide(), comments, rng)
    write([*everyday, *rows], work / "suicide-background")
