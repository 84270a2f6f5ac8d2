"""The default stress and context model: a small encoder, taught by a fine-tuned large one."""

import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
from sklearn.model_selection import train_test_split

from ...errors import InputError
from ...histories.read import read_people
from ...registry import folders
from ..loop import Recipe
from ..posts.tables import read_labelled
from ..posts.transformer import Lessons, Teaching, train_transformer
from ..provenance import provenance
from .data import DREADDIT_TEST, DREADDIT_TRAIN, GOEMOTIONS, RMHD, SAD, read
from .dreaddit import CONTEXT_SET, FORUMS, TEST
from .recipe import ModelRecipe

TEACHER = Recipe("FacebookAI/roberta-base", learning_rate=4e-5, frozen_layers=4)
STUDENT = Recipe("sentence-transformers/all-MiniLM-L12-v2", learning_rate=1e-4, frozen_layers=4)
UNLABELLED = (RMHD, GOEMOTIONS)
PASSAGES = 12_000
# "Emotional Turmoil" and "Other" name no area of life. They get no context, which teaches the
# model to be unsure about them: "I feel awful" must not count as tied to a situation.
AREAS_OF_LIFE = {
    "Work": "work",
    "School": "school",
    "Financial Problem": "money",
    "Family Issues": "family",
    "Social Relationships": "relationships",
    "Health, Fatigue, or Physical Pain": "health",
    "Everyday Decision Making": "everyday decisions",
}


def write_stressors(data: Path, work: Path) -> None:
    """The Stress Annotated Dataset as life-stressor tables, 80% to train and 20% to test."""
    rows = read(data, SAD)
    rows = rows[~rows.sentence.str.lower().str.replace(r"\W+", "", regex=True).duplicated()]
    table = pd.DataFrame({"text": rows.sentence, "context": rows.top_label.map(AREAS_OF_LIFE)})
    train, test = train_test_split(table, test_size=0.2, random_state=0, stratify=rows.top_label)
    train.to_csv(work / "stressors-train.csv", index=False)
    test.to_csv(work / "stressors-test.csv", index=False)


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
    train_transformer(taught, STUDENT, out)


RECIPES = {
    "transformer": ModelRecipe(
        (DREADDIT_TRAIN, DREADDIT_TEST, SAD, *UNLABELLED),
        _train,
        (
            f"classifier {TEST}",
            "classifier {work}/stressors-test.csv --context-set stressors --held-out "
            "--about 'From a fifth of the Stress Annotated Dataset, labelled by crowd raters.'",
            f"explanations {TEST} --alpha 0.1 0.5 1 10",
            f"comparison {TEST} --sample 20 --lime-samples 1000 --alpha 10 0.5 0 "
            "--boundaries clauses words",
        ),
        write_stressors,
    )
}
