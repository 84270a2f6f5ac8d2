"""Whether several base-size teachers know more of stress than the shipped transformer does.

Usage: python benchmarks/teachers.py WORK
Each is fine-tuned on a core of its own, and scored on the training posts that are held out.
A stopped run resumes from the folder WORK.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from dreaddit import SHARED
from scipy.special import softmax

import phraselens as pl
from phraselens.core.evaluation.facts.figures import contrast, metrics
from phraselens.core.training.loop import Recipe
from phraselens.core.training.posts.examples import STRESS, from_post, split
from phraselens.core.training.posts.finetune import Network, fit
from phraselens.core.training.posts.tables import read_labelled

ENCODERS = ("FacebookAI/roberta-base", "sentence-transformers/all-mpnet-base-v2")
TRAIN, HELD_OUT = split(read_labelled(SHARED / "data/dreaddit/dreaddit-train.csv"))
TEXTS = [post.text for post in HELD_OUT]


def answers(work: Path, encoder: str) -> np.ndarray:
    kept = work / f"{Path(encoder).name}.npy"
    if not kept.exists():
        torch.set_num_threads(1)
        recipe = Recipe(encoder, epochs=2, learning_rate=4e-5, frozen_layers=4)
        network = Network(recipe, {STRESS: ["no", "yes"]})
        examples = [from_post(post, "", (), soft=True) for post in TRAIN]
        fit(network, [examples] * recipe.epochs, recipe, kept.with_suffix(".checkpoint"))
        np.save(kept, softmax(network.logits(TEXTS)[STRESS], axis=1)[:, 1])
    return np.load(kept)


def report(name: str, stress: np.ndarray, shipped: np.ndarray) -> None:
    truth = np.array([post.stressed for post in HELD_OUT])
    found, gain = metrics(truth, stress), contrast("accuracy", truth, stress, shipped)
    low, high = gain.difference
    print(
        f"{name}: F1 {found.f1:.3f}, AUC {found.auc:.3f}, accuracy {found.accuracy:.3f}, "
        f"gain {gain.ours - gain.control:.3f} ({low:.3f} to {high:.3f})"
    )


if __name__ == "__main__":
    (work := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(len(ENCODERS), get_context("spawn")) as pool:
        teachers = list(pool.map(partial(answers, work), ENCODERS))
    shipped = pl.load_model().predict(TEXTS).stress
    print(f"{len(TEXTS)} posts")
    report("shipped", shipped, shipped)
    for encoder, stress in zip(ENCODERS, teachers, strict=True):
        report(encoder, stress, shipped)
    report("the teachers' mean", np.mean(teachers, axis=0), shipped)
    report("the mean of all", np.mean([*teachers, shipped], axis=0), shipped)
