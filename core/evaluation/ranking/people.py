"""People scored by weights that have not seen them, from whom every experiment starts."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from tqdm import tqdm

from ...arrays import Floats, Ints, sigmoid
from ...errors import InputError
from ...progress import Progress
from ...ranking.pooling import pooled_logit, weights_of
from ...ranking.ranker import Ranker
from ...training.rankers.cohort import Cohort, RankerRecipe
from ...training.rankers.train import inner_folds, trainer_for


@dataclass(frozen=True)
class RankedPerson:
    """A person as two numbers a post. The arrays have one entry a post, oldest first."""

    label: bool
    attention: Floats
    logits: Floats
    """Each post's logit with the bias added, so that their weighted mean is the person's."""
    words: Ints
    post_labels: Floats
    """1, 0, or NaN for none."""
    dated: bool = False

    @cached_property
    def weights(self) -> Floats:
        return weights_of(self.attention)

    @cached_property
    def score(self) -> float:
        return float(sigmoid(pooled_logit(self.attention, self.logits)))

    @property
    def called(self) -> bool:
        return self.score >= 0.5

    def order(self, by: Floats | Ints, rng: np.random.Generator) -> Ints:
        """Highest first. Ties fall at random, so that the file's order gives nothing away."""
        return np.lexsort((rng.random(len(by)), -by))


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


def recipes_of(ranker: Ranker, cohort: Cohort) -> list[RankerRecipe]:
    """How the ranker was trained, if this cohort can repeat it, and the same with mean pooling."""
    if ranker.folder.settings["had_background"] and not len(cohort.background):
        raise InputError("The ranker was trained with --background. Give the same here.")
    recipe = RankerRecipe(**ranker.folder.settings["recipe"])
    return list(dict.fromkeys([recipe, replace(recipe, pooling="mean")]))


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
