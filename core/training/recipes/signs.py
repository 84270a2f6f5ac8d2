"""The sign reader."""

import csv
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ..signs.labelled import LabelledText
from ..signs.lessons import SignLessons
from . import sign_data
from .data import CSSRS_POSTS, IRF, LEXICON, read
from .recipe import ModelRecipe
from .sign_data import TEST, TRAIN, TUNING


def lessons(data: Path) -> SignLessons:
    """Model-written lines, model-labelled passages and everyday comments."""
    train, tuning = (
        [
            *sign_data.model_written(part),
            *sign_data.model_labelled(data, part),
            *sign_data.everyday(data, part),
        ]
        for part in (TRAIN, TUNING)
    )
    return SignLessons(train, tuning)


def _train(data: Path, work: Path, out: Path) -> None:
    from ..signs.train import RECIPE, train_signs

    train_signs(lessons(data), RECIPE, out)


def write_tables(data: Path, work: Path, part: str = TEST) -> None:
    """The texts of one part that was not trained on, as ``evaluate signs`` reads them."""
    cssrs, posts = read(data, CSSRS_POSTS), read(data, IRF)
    tables = {
        "written": _table(sign_data.model_written(part)),
        "real": _table(sign_data.model_labelled(data, part)),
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
            "four figures are on model-labelled passages of Reddit posts, chosen mostly for their "
            "topic words. The C-SSRS and IRF labels are those of the studies that made them. The "
            "everyday posts are from GoEmotions and two diet forums.'",
        ),
        write_tables,
    )
}
