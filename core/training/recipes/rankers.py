"""The two rankers. They are what ``phraselens train ranker`` makes, but hold no encoder."""

import shutil
from dataclasses import replace
from pathlib import Path

from ...histories.read import read_people
from ..rankers.cohort import Cohort, RankerRecipe, gather
from ..rankers.train import train_ranker
from . import composed, histories
from .data import CSSRS_POSTS, CSSRS_USERS
from .recipe import ModelRecipe

RECIPE = RankerRecipe("signs", encoder="signs")
SUICIDE_RECIPE = replace(RECIPE, background_weight=0.03)
"""At full weight, the model-written lines drown the 500 real users."""
EATING_MEANING = (
    "The score says how much some of these posts resemble first-hand accounts in eating-disorder "
    "forums. It does not say that the writer has an eating disorder: the model learned from "
    "composed histories, with no diagnoses."
)
SUICIDE_MEANING = (
    "The score says how much these posts resemble those of Reddit users whose writing "
    "psychiatrists rated as showing suicidal ideation, behaviour or an attempt. "
    "It is not an assessment of the person, and predicts nothing about what they will do."
)


def _train_eating(data: Path, work: Path, out: Path) -> None:
    train_ranker(_eating(work), RECIPE, out, EATING_MEANING, share_encoder=True)


def _train_eating_control(work: Path) -> None:
    shutil.rmtree(out := work / "eating-mean", ignore_errors=True)
    train_ranker(_eating(work), replace(RECIPE, pooling="mean"), out, share_encoder=True)


def _eating(work: Path) -> Cohort:
    parts = [read_people(work / f"eating-train-{forum}") for forum in composed.TARGET_FORUMS]
    return gather(parts, read_people(work / "eating-background"))


def _prepare_suicide(data: Path, work: Path) -> None:
    histories.write_cssrs(data, work)
    composed.write_composed(data, work)


def _train_suicide(data: Path, work: Path, out: Path) -> None:
    cohort = gather([read_people(work / "cssrs")], read_people(work / "suicide-background"))
    train_ranker(cohort, SUICIDE_RECIPE, out, SUICIDE_MEANING, share_encoder=True)


RECIPES = {
    "eating-disorder": ModelRecipe(
        composed.COMPOSED_FROM,
        _train_eating,
        (
            "attention {work}/eating-test --held-out --control {work}/eating-mean "
            "--about 'Composed histories of 20 held-out posts cut to "
            "60 words: two from eating-disorder forums or none, among diet and everyday posts. "
            "They reuse 118 forum posts, so the intervals are too narrow.'",
            "attention {work}/eating-test-long --held-out --control {work}/eating-mean "
            "--name attention-long --about 'Composed histories "
            "of 50 to 1,000 held-out posts cut to 60 words: a few from eating-disorder forums "
            "or none, among diet, mental-health and everyday posts.'",
        ),
        composed.write_composed,
        _train_eating_control,
    ),
    "suicide-risk": ModelRecipe(
        (CSSRS_USERS, CSSRS_POSTS, *composed.COMPOSED_FROM),
        _train_suicide,
        (
            "attention {work}/cssrs --folds 5 --background {work}/suicide-background "
            "--about 'The 500 real C-SSRS users, in five-fold cross-validation: each was scored "
            "by weights trained without them.'",
        ),
        _prepare_suicide,
    ),
}
