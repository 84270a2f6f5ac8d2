"""The default stress and context model: a small encoder, taught by a fine-tuned large one."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...histories.read import read_people
from ...registry import folders
from ...text.rules import Spelling
from ..loop import Recipe
from ..posts.gated_head import refit
from ..posts.tables import read_labelled
from ..posts.transformer import Lessons, Teaching, train_transformer
from ..provenance import provenance
from . import stressors
from .data import CAMS, DREADDIT_TEST, DREADDIT_TRAIN, GOEMOTIONS, RMHD, SAD
from .dreaddit import CONTEXT_SET, FORUMS, TEST
from .recipe import ModelRecipe

TEACHER = Recipe("FacebookAI/roberta-base", learning_rate=4e-5, frozen_layers=4)
STUDENT = Recipe("sentence-transformers/all-MiniLM-L12-v2", learning_rate=1e-4, frozen_layers=4)
UNLABELLED = (RMHD, GOEMOTIONS)
PASSAGES = 12_000


def lessons(data: Path, work: Path) -> Lessons:
    """The student's. The teacher's are the same, without the teaching."""
    people = [person for file in UNLABELLED for person in read_people(data / file)]
    texts = [post.text for person in people for post in person.posts]
    return Lessons(
        read_labelled(data / DREADDIT_TRAIN),
        CONTEXT_SET,
        FORUMS,
        {"stressors": read_labelled(work / "stressors-train.csv")},
        Teaching(work / "teacher", texts, PASSAGES),
    )


def _train(data: Path, work: Path, out: Path) -> None:
    taught = lessons(data, work)
    untaught, manifest = replace(taught, teaching=None), work / "teacher" / folders.MANIFEST
    if not manifest.is_file():  # else a stopped run has made it
        train_transformer(untaught, TEACHER, manifest.parent)
    elif json.loads(manifest.read_bytes()).get("provenance") != provenance(untaught.data):
        raise InputError(
            f"The teacher in {manifest.parent} comes from other data. Delete it to start again."
        )
    shutil.rmtree(student := work / "student", ignore_errors=True)
    train_transformer(taught, STUDENT, student)
    finish(student, work, out)


def finish(student: Path, work: Path, out: Path) -> None:
    """The last step, which leaves the encoder and the other heads as they are."""
    rules = Spelling(("plain-letters", "one-pronoun"))
    refit(student, "stressors", stressors.CONTEXTS, stressors.lessons(work), rules, out)


RECIPES = {
    "transformer": ModelRecipe(
        (DREADDIT_TRAIN, DREADDIT_TEST, SAD, CAMS, *UNLABELLED),
        _train,
        (
            f"classifier {TEST}",
            "classifier {work}/stressors-test.csv --context-set stressors --held-out "
            "--about 'From a fifth of the Stress Annotated Dataset, labelled by crowd raters.'",
            f"explanations {TEST} --sample 40 --alpha 0.1 1 10 --boundaries clauses --search mcts",
            f"comparison {TEST} --sample 10 --lime-samples 250",
            "causes {work}/causes-test.csv --preset plain --held-out "
            "--control-from {work}/causes-train.csv "
            "--about 'From posts of 60 to 160 words in CAMS, marked by its annotators.'",
        ),
        stressors.write_tables,
    )
}
