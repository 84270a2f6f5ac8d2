"""The histories that the shipped rankers are trained and tested on, a folder for each set."""

import ast
import csv
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from ...errors import InputError
from .data import CSSRS_POSTS, CSSRS_USERS, DIET, GOEMOTIONS, RMHD, read

Row = tuple[str, int, str, int | None]
"""A person, their label, one of their posts, and its label."""
Pools = dict[str, list[str]]

COMPOSED_FROM = (RMHD, DIET, GOEMOTIONS)
EXAMPLES = Path(__file__).with_name("eating_examples.txt")
AT_RISK = {"ideation", "behavior", "attempt"}
TARGET_FORUM = "EDAnonymous"
EVERYDAY_FORUMS = {
    "UKPersonalFinance", "conspiracy", "divorce", "guns", "legaladvice", "personalfinance",
    "teaching", "ukpolitics", "unitedkingdom",
}  # fmt: skip
NAMES_A_DISORDER = re.compile(
    r"(?i:anorexi|bulimi|eating disorder|disordered eating|binge[ -]eating)|\b(?:ED|EDNOS|ARFID)\b"
)
FORUM_NAMES = re.compile(r"\b(?:edanonymous|eda|proed\w*|mpa)\b", re.IGNORECASE)
KETO = re.compile(r"\bketo\w*", re.IGNORECASE)
PARTS = 5
"""The posts are dealt into parts before any history is composed. Part 0 is the test set."""


def cssrs_rows(data: Path) -> Iterator[Row]:
    """The 500 users in file order, with the posts' own labels where there are any."""
    labelled = read(data, CSSRS_POSTS).itertuples(index=False)
    labels = {(user, letters(text)): int(label in AT_RISK) for user, text, label in labelled}
    for user, cell, label in read(data, CSSRS_USERS).to_numpy():
        for text in recover_list(cell):
            if text.strip():
                yield user, int(label.lower() in AT_RISK), text, labels.get((user, letters(text)))


def letters(text: str) -> str:
    """The two files quote and escape the same post differently."""
    return re.sub(r"\\x\w\w|\\.|[^a-zA-Z]", "", text)


def recover_list(cell: str) -> list[str]:
    """A list literal, which a spreadsheet may have cut off anywhere."""
    for ending in ("", "]", "']", '"]'):
        try:
            return list(ast.literal_eval(cell.rstrip("\\") + ending))
        except (SyntaxError, ValueError, TypeError):
            continue
    raise InputError(f"A cell of the column Post in {CSSRS_USERS} is not a list of posts.")


def deal(data: Path, rng: random.Random) -> list[Pools]:
    """Each source's distinct posts, dealt into parts."""
    forums = read(data, RMHD)
    everyday = forums.subreddit.isin(EVERYDAY_FORUMS)
    target = forums.subreddit == TARGET_FORUM
    sources = {
        "target": forums.text[target],
        "diet": read(data, DIET).text,
        "mental health": forums.text[~everyday & ~target],
        "everyday": forums.text[everyday],
        "comments": read(data, GOEMOTIONS).text,
    }
    parts: list[Pools] = [{} for _ in range(PARTS)]
    for name, texts in sources.items():
        # Reposts share an opening, and must not fall on both sides of the split.
        posts = list({cut(text, 20).lower(): text for text in texts if text.strip()}.values())
        rng.shuffle(posts)
        for number, part in enumerate(parts):
            part[name] = posts[number::PARTS]
    return parts


def cut(text: str, words: int, start: int = 0) -> str:
    return " ".join(text.split()[start : start + words])


def excerpt(text: str, rng: random.Random) -> str:
    """Every source is cut by this one rule, so that length says little about the source."""
    words = rng.choice([12, 25, 40, 60, 60, 60, 90, 200])
    spare = max(0, len(text.split()) - words) if words > 12 else 0  # a title can stand alone
    text = cut(text, words, rng.choice([0, rng.randint(0, spare)]))
    if rng.random() < 0.5:  # half of the diet posts name their forum
        text = KETO.sub(rng.choice(["my diet", "dieting", "this diet", "eating well"]), text)
    return FORUM_NAMES.sub("", text)


def for_training(pools: Pools, part: int, rng: random.Random) -> Pools:
    """Excerpts. Posts from other forums that name an eating disorder are no fair negatives."""
    times = {"target": 12, "diet": 2}
    cut_up = {
        name: [
            excerpt(text, rng)
            for text in posts[:700]
            if name == "target" or not NAMES_A_DISORDER.search(text)
            for _ in range(times.get(name, 1))
        ]
        for name, posts in pools.items()
    }
    lines = [line for line in EXAMPLES.read_text("utf-8").splitlines() if line[0] != "#"]
    for line in lines[part - 1 :: PARTS - 1]:
        cut_up["target" if line[0] == "1" else "diet"] += 3 * [line[2:]]
    return cut_up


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
    kinds = [kind for kind in pools if kind != "target"]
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
        posts = [excerpt(rng.choice(pools[kind]), rng) for kind in kinds]
        yield from compose(f"{name}-{number}", [], posts, rng)


def openings(pools: Pools) -> Pools:
    """The first 60 words of every post. None is left out for what it says."""
    return {name: [cut(text, 60) for text in posts] for name, posts in pools.items()}


def write(rows: Iterable[Row], folder: Path) -> None:
    """The posts with their own labels, and beside them the people's labels."""
    table = pd.DataFrame(rows, columns=["person", "truth", "text", "label"])
    folder.mkdir(parents=True, exist_ok=True)
    posts = table.drop(columns="truth").astype({"label": "Int64"})
    posts.to_csv(folder / "posts.csv", index=False, quoting=csv.QUOTE_ALL)
    people = table[["person", "truth"]].drop_duplicates()
    people.to_csv(folder / "labels.txt", sep=" ", index=False, header=False)


def write_cssrs(data: Path, work: Path) -> None:
    """The real users."""
    write(cssrs_rows(data), work / "cssrs")


def write_composed(data: Path, work: Path) -> None:
    """Every composed set. They draw on one stream of random numbers, so their order matters."""
    rng = random.Random(0)
    test, *parts = deal(data, rng)
    write(short_histories("short", openings(test), 400, rng), work / "eating-test")
    long = mixed_histories("long", openings(test), [50, 100, 300, 1000], 200, rng)
    write(long, work / "eating-test-long")
    for part, pools in enumerate(parts, 1):
        excerpts = for_training(pools, part, rng)
        rows = mixed_histories(f"part{part}", excerpts, [5, 10, 20, 50, 120], 500, rng)
        write(rows, work / f"eating-train-{part}")
    write(everyday_histories("everyday", parts[0], 50, rng), work / "everyday-train")
    write(everyday_histories("everyday", test, 100, rng), work / "everyday-test")
