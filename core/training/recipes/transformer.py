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
from ..posts.refit import refit
from ..posts.tables import read_labelled
from ..posts.transformer import Distillation, Lessons, train_transformer
from ..provenance import provenance
from . import corpus, stress_lessons, stress_tables
from .data import DREADDIT_TEST, DREADDIT_TRAIN, GOEMOTIONS, RMHD
from .dreaddit import CONTEXT_SET, FORUMS, TEST
from .recipe import ModelRecipe
from .stress_lessons import AREAS, CONTEXTS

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
        Distillation(work / "teacher", texts, PASSAGES),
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
    finish(student, data, out)


def finish(student: Path, data: Path, out: Path) -> None:
    """The last step, which leaves the encoder and the forums' head as they are."""
    rules = Spelling(("plain-letters", "one-pronoun"))
    steady = {post.text for post in stress_tables.dreaddit(data)[0]}
    refit(student, AREAS, CONTEXTS, stress_lessons.lessons(data), steady, rules, out)


RECIPES = {
    "transformer": ModelRecipe(
        (*corpus.SOURCES.values(), DREADDIT_TEST),
        _train,
        (
            f"classifier {TEST}",
            "classifier {work}/everyday-test.csv --name everyday --held-out --about 'Happy "
            "memories, text messages and tweets, from sources that the model never saw. They have "
            "no stress labels, so real stress among them counts as a false alarm.'",
            "classifier {work}/stressors-test.csv --context-set stressors --held-out "
            "--about 'From a fifth of the Stress Annotated Dataset, labelled by crowd raters.'",
            "classifier {work}/areas-test.csv --context-set stressors --name clauses --held-out "
            "--about 'Model-labelled clauses of real posts, from sources that the model never saw. "
            "Most were found by words for abuse, loss and loneliness.'",
            f"explanations {TEST} --sample 40 --alpha 0.1 1 10 --boundaries clauses --search mcts",
            f"comparison {TEST} --sample 20 --lime-samples 250",
            "causes {work}/causes-test.csv --preset plain --held-out "
            "--control-from {work}/causes-train.csv "
            "--about 'From posts of 60 to 160 words in CAMS, marked by its annotators.'",
        ),
        stress_tables.write_tables,
    )
}
