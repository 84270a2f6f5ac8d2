"""The sign reader."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from ...encoders.owner import OWN
from ..signs.labelled import LabelledText
from ..signs.lessons import SignLessons
from . import sign_data
from .data import CSSRS_POSTS, IRF, LEXICON, read
from .recipe import ModelRecipe
from .sign_data import TEST, TRAIN, TUNING, everyday, model_labelled, model_written


@dataclass(frozen=True)
class Round:
    """Training goes on from the round before, with data that mends its errors."""

    files: tuple[str, ...]
    """How the names of the files that join in this round start."""
    epochs: int
    learning_rate: float
    new_twice: bool = False
    everyday: tuple[str, ...] = ("goemotions",)
    """The sources whose unlabelled texts are taken to state no sign."""
    kept: float = 0.0
    """The share of the round before's weights. Long training fits written lines at the cost of
    real posts, and the average of the two rounds does well on both."""


ROUNDS = (
    Round(
        ("suicide", "harm", "eating", "habits", "life", "indirect", "sampled"),
        2,
        1.5e-4,
        everyday=(),
    ),
    Round(("statuses", "idioms", "mined-1"), 2, 1.3e-4),
    Round(("logic", "oblique", "mined-2"), 1, 8e-5, new_twice=True),
    Round(("calm", "banter", "voices", "mined-3"), 1, 1.3e-4, everyday=("goemotions", "sad")),
    Round(("twins", "plain"), 2, 1e-4, new_twice=True, everyday=("goemotions", "sad"), kept=0.5),
)


def lessons(data: Path, rounds: Sequence[Round] = ROUNDS) -> SignLessons:
    """For the last of these rounds: written lines, labelled passages and everyday comments."""
    last = rounds[-1]
    names = [name for each in (*rounds, *[last] * last.new_twice) for name in each.files]
    train = [
        item
        for name in names
        for item in (*model_written(TRAIN, name), *model_labelled(data, TRAIN, name))
    ]
    train += [item for source in last.everyday for item in everyday(data, TRAIN, source)]
    tuning = [*model_written(TUNING), *model_labelled(data, TUNING), *everyday(data, TUNING)]
    return SignLessons(train, tuning)


def _train(data: Path, work: Path, out: Path) -> None:
    from ..signs.train import RECIPE, train_signs

    encoder = RECIPE.encoder
    for seed, now in enumerate(ROUNDS):
        folder = out if now is ROUNDS[-1] else work / f"signs-round-{seed + 1}"
        if not folder.is_dir():
            recipe = replace(RECIPE, epochs=now.epochs, learning_rate=now.learning_rate)
            taught = lessons(data, ROUNDS[: seed + 1])
            train_signs(taught, replace(recipe, encoder=encoder, seed=seed), folder, now.kept)
        encoder = str(folder / OWN)


def write_tables(data: Path, work: Path, part: str = TEST) -> None:
    """The texts of one part that was not trained on, as ``evaluate signs`` reads them."""
    cssrs, posts = read(data, CSSRS_POSTS), read(data, IRF)
    tables = {
        "written": _table(model_written(part)),
        "real": _table(model_labelled(data, part)),
        "cssrs": cssrs[[sign_data.by_user("", user).part == part for user in cssrs.user]],
        "irf": posts[[sign_data.by_text(text).part == part for text in posts.text]],
        "everyday": pd.DataFrame(
            {"text": post.text}
            for source in ("goemotions", "diet")
            for post in sign_data.real_posts(data, source)
            if post.part == part
        ),
    }
    (work / "signs").mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_csv(work / "signs" / f"{name}.csv", index=False, quoting=csv.QUOTE_ALL)


def _table(items: Iterable[LabelledText]) -> pd.DataFrame:
    rows = (
        (item.text, *pair)
        for item in items
        for pair in {(x.concept, x.status): 0 for x in item.labels} or [("none", "")]
    )
    return pd.DataFrame(rows, columns=["text", "concept", "status"])


_CONTROL = f"--lexicon {{data}}/{LEXICON} --held-out"
RECIPES = {
    "signs": ModelRecipe(
        (*sign_data.SOURCES.values(), CSSRS_POSTS, LEXICON),
        _train,
        (
            f"signs {{work}}/signs/written.csv {_CONTROL} --about 'Model-written cases, made to "
            "trip a word list. They were written apart from the training sentences.'",
            f"signs {{work}}/signs/real.csv --real {_CONTROL} --cssrs {{work}}/signs/cssrs.csv "
            "--irf {work}/signs/irf.csv --everyday {work}/signs/everyday.csv --about 'The first "
            "six figures are on model-labelled passages of Reddit posts, chosen mostly for their "
            "topic words. The C-SSRS and IRF labels are those of the studies that made them. The "
            "everyday posts are from GoEmotions and two diet forums.'",
        ),
        write_tables,
    )
}
