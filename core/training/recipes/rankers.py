"""The two rankers. They are what ``phraselens train ranker`` makes, but hold no encoder."""

import shutil
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...histories.read import read_people
from ...signs.concepts import SUICIDE
from ..rankers.cohort import Cohort, RankerRecipe, gather
from ..rankers.train import train_ranker
from . import composed
from .composed import LONGEST, ONE_IN, PAPER_POSTS, SHORTEST
from .corpus import SOURCES, TEST, by_user
from .data import CSSRS_POSTS
from .histories import cssrs_rows, write
from .ranker_posts import EATING
from .recipe import ModelRecipe

RECIPE = RankerRecipe("signs", encoder="signs", learns_from="posts")
PUBLISHED = RankerRecipe("paper", encoder="signs", epochs=1)
MEANINGS = {
    EATING: (
        "The score says how much some of these posts resemble first-hand accounts of an eating "
        "disorder. It does not say that the writer has one: the model learned from composed "
        "histories, with no diagnoses."
    ),
    SUICIDE: (
        "The score says how much some of these posts resemble first-hand accounts of suicidal "
        "thoughts, plans or attempts. It is not an assessment of the person, and predicts nothing "
        "about what they will do: the model learned from composed histories."
    ),
}
USERS_POSTS = 20
"""The real users with more posts wrote two thirds of the words, and are left out for speed."""
TROUBLES = {EATING: "eating disorder", SUICIDE: "suicidal thoughts or acts"}
REAL_USERS = (
    "attention {work}/cssrs --held-out --control {work}/suicide-mean --name attention-users "
    "--about 'Real Reddit users whom psychiatrists rated (C-SSRS), "
    f"with at most {USERS_POSTS} posts each. All wrote in suicide and mental-health forums.'"
)


def _prepare(subject: str, data: Path, work: Path) -> None:
    composed.write_training(data, work, subject)
    composed.write_evidence(data, work, subject)
    if subject == SUICIDE:
        rows = [row for row in cssrs_rows(data) if by_user(row[2], row[0]).part == TEST]
        posts = Counter(user for user, *_ in rows)
        write((row for row in rows if posts[row[0]] <= USERS_POSTS), work / "cssrs")


def _cohort(subject: str, work: Path) -> Cohort:
    return gather([read_people(work / f"{subject}-train")], read_people(work / f"{subject}-posts"))


def _train(subject: str, data: Path, work: Path, out: Path) -> None:
    train_ranker(_cohort(subject, work), RECIPE, out, MEANINGS[subject], share_encoder=True)


def _train_controls(subject: str, work: Path) -> None:
    """Our network's mean-pooled twin, and the published network with its own."""
    papers = gather([read_people(work / f"{subject}-paper-train")])
    controls = {
        "mean": (_cohort(subject, work), replace(RECIPE, pooling="mean")),
        "published": (papers, PUBLISHED),
        "published-mean": (papers, replace(PUBLISHED, pooling="mean")),
    }
    for name, (cohort, recipe) in controls.items():
        shutil.rmtree(out := work / f"{subject}-{name}", ignore_errors=True)
        train_ranker(cohort, recipe, out, share_encoder=True)


def _recipe(subject: str, *more: str) -> ModelRecipe:
    here = f"{{work}}/{subject}"
    made_of = (
        f"held-out real posts. One history in {ONE_IN} has a few posts that a model labelled as "
        f"telling of the writer’s own {TROUBLES[subject]}."
    )
    return ModelRecipe(
        (*SOURCES.values(), CSSRS_POSTS),
        partial(_train, subject),
        (
            f"attention {here}-long --held-out --control {here}-mean "
            f"--about 'Composed histories of {SHORTEST} to {LONGEST:,} {made_of}'",
            f"attention {here}-paper --held-out --control {here}-mean "
            f"--rival {here}-published {here}-published-mean --name attention-paper "
            f"--about 'The paper’s setting: composed histories of {PAPER_POSTS} {made_of}'",
            *more,
        ),
        partial(_prepare, subject),
        partial(_train_controls, subject),
    )


RECIPES = {"eating-disorder": _recipe(EATING), "suicide-risk": _recipe(SUICIDE, REAL_USERS)}
