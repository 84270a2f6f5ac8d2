"""Real posts, written out in each form that a feature takes."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from benchmarks.dreaddit import SHARED

WARM_UP = [
    "My hours were cut, and now I am two weeks behind on rent. I lie awake every night with my "
    "heart pounding. I don't know what to do anymore, and I am so scared. Hoy fuimos al parque "
    "con los niños.",
    "We took the dog to the beach, and had chips on the way home.",
    "The bus was late again.",
    "I have started cutting again.",
]
"""Model-written. The Spanish sentence loads the language identifier."""


class Input(NamedTuple):
    """So many posts. With no ``words``, half are tweets and half are 60 words from a forum."""

    posts: int
    words: int = 0

    def __str__(self) -> str:
        return f"{self.posts:,} of {self.words} words" if self.words else f"{self.posts:,}"

    def texts(self) -> list[str]:
        """All different, in a fixed random order."""
        rng, size = random.Random(0), self.words or 60
        long = map(str.split, _texts_of("rmhd/posts.csv"))
        cuts = sorted({" ".join(words[:size]) for words in long if len(words) >= size})
        if self.words:
            return rng.sample(cuts, self.posts)
        tweets = sorted(set(filter(str.strip, _texts_of("everyday/isarcasm.csv.gz"))))
        pairs = zip(*(rng.sample(each, self.posts // 2) for each in (tweets, cuts)), strict=True)
        return [text for pair in pairs for text in pair]

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """The files of these posts, with the same files of other posts in ``warm-up``."""
        with TemporaryDirectory() as scratch:
            _write(Path(scratch), self.texts())
            _write(Path(scratch, "warm-up"), WARM_UP + [f"Day 2. {text}" for text in WARM_UP])
            yield Path(scratch)


def write_caseload(folder: Path, passphrase: str) -> None:
    """50 copies of the folder's history, already read, but for 20 posts that go in new.csv."""
    import phraselens as pl
    from phraselens.core.caseload.case import Case, new_id
    from phraselens.core.caseload.database import Database
    from phraselens.core.caseload.store import Caseload
    from phraselens.core.reading.pipeline import load_pipeline

    pd.read_csv(folder / "history.csv").tail(20).to_csv(folder / "new.csv", index=False)
    (whole,), models = pl.read_histories(folder / "history.csv"), load_pipeline()
    case = Case.of(replace(whole, posts=whole.posts[:-20]), "history.csv")
    models.read([post.text for post in case.history.posts], case.records)
    case.reading(models)
    caseload = Caseload(Database.create(folder / "data/own.caseload", passphrase))
    for number in range(50):
        copy = replace(case, id=new_id(), history=replace(case.history, person=f"Person {number}"))
        caseload.save(copy, replace(case.summary(), name=copy.name))


def _texts_of(table: str) -> list[str]:
    return [*pd.read_csv(SHARED / "data" / table, usecols=["text"], keep_default_na=False).text]


def _write(folder: Path, texts: list[str]) -> None:
    """The labels mean nothing: they only give the trainers work."""
    row, days = pd.RangeIndex(len(texts)), pd.date_range("2020-01-01", periods=len(texts))
    tables = {
        "history": {"date": days},
        "people": {"person": (row // 3).map("p{}".format), "date": days, "label": row // 3 % 2},
        "study": {"participant": row // 2, "wave": row // 2 % 2, "label": row % 2},
        "signs": {"concept": [("none", "sleep")[n % 2] for n in row], "status": ""},
    }
    folder.mkdir(exist_ok=True)
    (folder / "post.txt").write_text(texts[0], encoding="utf-8")
    for name, columns in tables.items():
        pd.DataFrame(columns | {"text": texts}).to_csv(folder / f"{name}.csv", index=False)
