"""A teacher model's answers on unlabelled text, as examples for a smaller student."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from tqdm import tqdm

from ...classifiers.transformer import TransformerClassifier
from ...errors import InputError
from ...registry.folders import ModelFolder, replacing
from .examples import STRESS, TaughtText, random_span

PASSAGE_WORDS = (30, 90)
PHRASE_WORDS = (4, 20)
PHRASE_WEIGHT = 0.5
SAVE_EVERY = 1000


def teach(
    teacher: ModelFolder,
    heads: Mapping[str, Sequence[str]],
    texts: Sequence[str],
    passages: int,
    seed: int,
    saved: Path,
) -> list[TaughtText]:
    """Ask about this many random passages of the texts, and as many phrases.

    The answers so far are kept in the file ``saved``, without the text, so that a run resumes.
    """
    model = TransformerClassifier(teacher.path.name, teacher, "torch-bfloat16")
    for name, classes in model.context_sets.items():
        if name in heads and tuple(heads[name]) != classes:
            raise InputError(f"The teacher's contexts for {name} differ: {', '.join(classes)}.")
    shared = [STRESS, *(name for name in model.context_sets if name in heads)]

    rng = np.random.default_rng(seed)
    order = rng.permutation(len(texts))
    drawn = [texts[order[number % len(texts)]] for number in range(passages)]
    asked = [(random_span(text, rng, PASSAGE_WORDS), 1.0) for text in drawn]
    asked += [(random_span(text, rng, PHRASE_WORDS), PHRASE_WEIGHT) for text in drawn]
    asked.sort(key=lambda item: len(item[0]))  # like lengths make full batches

    job = hashlib.sha256(repr((model.checksum, shared, asked)).encode()).hexdigest()
    kept = load_file(saved) if saved.exists() else {}
    answers = {name: kept.get(f"{job}/{name}", np.zeros((0, len(heads[name])))) for name in shared}
    for start in tqdm(range(len(answers[STRESS]), len(asked), SAVE_EVERY), "Asking the teacher"):
        new = model.predict_heads([text for text, _ in asked[start : start + SAVE_EVERY]])
        answers = {name: np.concatenate([answers[name], new[name]]) for name in shared}
        with replacing(saved) as draft:
            save_file({f"{job}/{name}": answers[name] for name in shared}, draft)
    return [
        TaughtText(text, {name: tuple(answers[name][row].tolist()) for name in shared}, weight)
        for row, (text, weight) in enumerate(asked)
    ]
