"""Scoring people with weights that have not seen them."""

import numpy as np
from tqdm import tqdm

from ...arrays import Floats, Ints
from ...errors import InputError
from ...progress import Progress
from ...ranking.ranker import Ranker
from ...training.rankers.cohort import Cohort, RankerRecipe
from ...training.rankers.train import inner_folds, trainer_for
from .person import RankedPerson


def held_out(
    ranker: Ranker, cohort: Cohort, progress: Progress | None = None
) -> list[RankedPerson]:
    """People whom the ranker's weights have not seen."""
    if cohort.digest(cohort.people) in ranker.folder.settings["trained_on"]:
        raise InputError(
            "The ranker was trained on these very histories. Give other people, or "
            "cross-validate with --folds 5."
        )
    readings = ranker.read(cohort.texts, progress)
    outputs = np.array([(read.attention, read.logit + ranker.bias) for read in readings])
    return people_of(cohort, cohort.people, outputs)


def recipe_of(ranker: Ranker, cohort: Cohort) -> RankerRecipe:
    """How the ranker was trained, if that can be repeated with this cohort."""
    if ranker.folder.settings["had_background"] and not len(cohort.background):
        raise InputError("The ranker was trained with --background. Give the same here.")
    return RankerRecipe(**ranker.folder.settings["recipe"])


def check_control(ranker: Ranker, control: Ranker) -> None:
    """A control differs from the ranker in its pooling and in nothing else."""
    ours, theirs = ranker.folder.settings, control.folder.settings
    if ranker.settings.pooling == "mean":
        raise InputError("This ranker has mean pooling itself, so it needs no --control.")
    if RankerRecipe(**theirs["recipe"]) != RankerRecipe(**ours["recipe"] | {"pooling": "mean"}):
        raise InputError("Train the control as the ranker was trained, but with --pooling mean.")
    if any(theirs[name] != ours[name] for name in ("trained_on", "had_background")):
        raise InputError("The control was not trained on the same histories as the ranker.")


def cross_validated(
    ranker: Ranker, recipe: RankerRecipe, cohort: Cohort, folds: int
) -> list[RankedPerson]:
    """Each person scored by weights trained afresh on the other folds, on the ranker's encoder.

    The penalty and the calibration are chosen inside each training side.
    """
    tests = cohort.folds(cohort.people, folds, seed=0)
    trainings = [inner_folds(cohort, np.setdiff1d(cohort.people, test), recipe) for test in tests]
    trainer = trainer_for(ranker.encoder, cohort, recipe, ranker.sign_head, ranker.spelling)
    people = []
    for test, training in zip(tests, tqdm(trainings, "Folds", disable=None), strict=True):
        weights = trainer.fit(training)
        outputs = trainer.outputs(weights)
        outputs[:, 1] += weights["bias"][0]
        people += people_of(cohort, test, outputs)
    return people


def people_of(cohort: Cohort, numbers: Ints, outputs: Floats) -> list[RankedPerson]:
    words = np.array([len(text.split()) for text in cohort.texts])
    return [
        RankedPerson(
            label=bool(cohort.labels[number]),
            attention=outputs[posts, 0],
            logits=outputs[posts, 1],
            words=words[posts],
            post_labels=cohort.post_labels[posts],
            dated=bool(cohort.dated[number]),
        )
        for number in numbers
        for posts in [cohort.members[number]]
    ]
