"""The two rankers. They are what ``phraselens train ranker`` makes, but share one encoder."""

import shutil
from pathlib import Path

from ...histories.read import read_people
from ..rankers.cohort import Cohort, RankerRecipe, gather
from ..rankers.train import train_ranker
from . import histories
from .data import CSSRS_POSTS, CSSRS_USERS
from .recipe import ModelRecipe

EATING_MEANING = (
    "The score says how much some of these posts resemble posts in an eating-disorder forum. "
    "It does not say that the writer has an eating disorder: the model learned from composed "
    "histories, with no diagnoses."
)
SUICIDE_MEANING = (
    "The score says how much these posts resemble those of Reddit users whose writing "
    "psychiatrists rated as showing suicidal ideation, behaviour or an attempt. "
    "It is not an assessment of the person, and predicts nothing about what they will do."
)


def _train_eating(data: Path, work: Path, out: Path) -> None:
    train_ranker(_eating(work), RankerRecipe(), out, EATING_MEANING, share_encoder=True)


def _train_eating_control(work: Path) -> None:
    shutil.rmtree(out := work / "eating-mean", ignore_errors=True)
    train_ranker(_eating(work), RankerRecipe(pooling="mean"), out, share_encoder=True)


def _eating(work: Path) -> Cohort:
    return gather([read_people(work / f"eating-train-{n}") for n in range(1, histories.PARTS)])


def _prepare_suicide(data: Path, work: Path) -> None:
    histories.write_cssrs(data, work)
    histories.write_composed(data, work)


def _train_suicide(data: Path, work: Path, out: Path) -> None:
    cohort = gather([read_people(work / "cssrs")], read_people(work / "everyday-train"))
    train_ranker(cohort, RankerRecipe(), out, SUICIDE_MEANING, share_encoder=True)


RECIPES = {
    "eating-disorder": ModelRecipe(
        histories.COMPOSED_FROM,
        _train_eating,
        (
            "attention {work}/eating-test --held-out --control {work}/eating-mean "
            "--about 'Composed histories of 20 held-out posts cut to "
            "60 words: two from an eating-disorder forum or none, among diet and everyday posts. "
            "They reuse 52 forum posts, so the intervals are too narrow.'",
            "attention {work}/eating-test-long --held-out --control {work}/eating-mean "
            "--name attention-long --about 'Composed histories "
            "of 50 to 1,000 held-out posts cut to 60 words: a few from an eating-disorder forum "
            "or none, among diet, mental-health and everyday posts.'",
        ),
        histories.write_composed,
        _train_eating_control,
    ),
    "suicide-risk": ModelRecipe(
        (CSSRS_USERS, CSSRS_POSTS, *histories.COMPOSED_FROM),
        _train_suicide,
        (
            "attention {work}/cssrs --folds 5 --background {work}/everyday-train --about 'The 500 "
            "real C-SSRS users, in five-fold cross-validation: each was scored by weights trained "
            "without them.'",
        ),
        _prepare_suicide,
    ),
}
