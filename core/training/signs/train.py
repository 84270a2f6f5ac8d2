"""From labelled texts to a sign reader's folder."""

import random
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from pathlib import Path
from shutil import copytree
from typing import Any

import numpy as np
from safetensors.numpy import save_file

from ...encoders.encoder import Encoder
from ...encoders.owner import OWN
from ...encoders.windows import windowed
from ...registry import catalogue, folders
from ...registry.kinds import Role
from ...signs.find import load_reader
from ...signs.reader import WEIGHTS, SignReader
from ...text.rules import SIGNS_1
from ...text.sentences import find_sentences
from ..loop import Recipe, like_lengths, run_steps
from ..pretrained import check_encoder, public_name
from ..provenance import provenance
from .decision import choose_settings
from .examples import Example, examples_of
from .labelled import LabelledText
from .lessons import SignLessons
from .network import SignNetwork
from .variation import Typist, among_others

RECIPE = Recipe("sentence-transformers/all-MiniLM-L12-v2", 4, 1.5e-4, frozen_layers=1)
MAX_TOKENS = 256
BATCH_TOKENS = 1300
LEAST_SHOWN, MOST_EPOCHS, LEAST_BATCHES = 4000, 40, 20
"""A small table is gone through more often and in smaller batches, or it would teach nothing."""
PLAIN_WORDS = range(3, 17)


def team_recipe(lessons: SignLessons) -> Recipe:
    """Starts from the shipped reader's encoder, which knows the statuses and needs no download."""
    encoder = catalogue.find(None, Role.SIGNS).path / OWN
    epochs = min(max(RECIPE.epochs, LEAST_SHOWN // len(lessons.train)), MOST_EPOCHS)
    return replace(RECIPE, encoder=str(encoder), epochs=epochs, learning_rate=1e-4)


def train_signs(lessons: SignLessons, recipe: Recipe, out: Path, kept: float = 0.0) -> None:
    """Write a model folder. An interrupted run resumes from a checkpoint beside it.

    Where the recipe's encoder is that of another reader, training goes on from its head too.
    ``kept`` is the share of the starting weights that is averaged into the trained ones.
    """
    folders.check_target(out)
    out, concepts = out.resolve(), lessons.concepts
    check_encoder(recipe.encoder)
    network = SignNetwork(recipe, len(concepts))
    stages: list[dict[str, Any]] = [
        asdict(recipe) | {"encoder": public_name(recipe.encoder), "kept": kept}
    ]
    if earlier := _reader_of(Path(recipe.encoder)):
        network.begin_from(earlier, concepts)
        before = earlier.folder.settings["stages"]
        stages = [*before, stages[0] | {"encoder": before[0]["encoder"]}]
    saved = out.with_name(f"{out.name}.checkpoint")
    with network.keeping(kept):
        run_steps(network, _steps(lessons, network, recipe), network.loss, recipe, saved)

    weights = network.head()
    with tempfile.TemporaryDirectory(dir=out.parent) as scratch:
        network.save_encoder(Path(scratch))
        decision = choose_settings(Encoder(Path(scratch)), weights, concepts, lessons.tuning)
        settings = {
            "concepts": concepts,
            "read_first": [name for name in concepts if name in lessons.read_first],
            "english": lessons.english,
            "decision": asdict(decision),
            "stages": stages,
            **SIGNS_1.setting,
        }
        source = provenance([*map(astuple, lessons.train)], None)
        card = _card(lessons, replace(recipe, encoder=stages[0]["encoder"]))
        with folders.write_folder(out, "signs", settings, card, source) as folder:
            save_file(weights, folder / WEIGHTS)
            copytree(scratch, folder / OWN)
    saved.unlink()


def _reader_of(encoder: Path) -> SignReader | None:
    folder = encoder.parent
    held = encoder.name == OWN and (folder / folders.MANIFEST).is_file()
    return load_reader(folder) if held and folders.stated(folder, "kind") == "signs" else None


def _steps(lessons: SignLessons, network: SignNetwork, recipe: Recipe) -> list[list[Example]]:
    rng, shuffler = random.Random(recipe.seed), np.random.default_rng(recipe.seed)
    backend = network.tokenizer.backend_tokenizer
    tokenizer = windowed(backend.from_str(backend.to_str()), MAX_TOKENS)
    concepts, plain = lessons.concepts, _plain_sentences(lessons.train)
    steps = []
    for _ in range(recipe.epochs):
        examples = [
            example
            for item in lessons.train
            for example in examples_of(
                among_others(item, plain, rng), concepts, tokenizer, Typist(rng)
            )
        ]
        lengths = np.array([len(example.ids) for example in examples])
        tokens = min(BATCH_TOKENS, max(MAX_TOKENS, int(lengths.sum()) // LEAST_BATCHES))
        batches = like_lengths(lengths, shuffler, tokens)
        steps += [[examples[index] for index in batch] for batch in batches]
    return steps


def _plain_sentences(texts: Sequence[LabelledText]) -> list[str]:
    return [
        item.text[sentence.start : sentence.end]
        for item in texts
        if not item.labels
        for sentence in find_sentences(item.text)
        if len(sentence.words) in PLAIN_WORDS and not sentence.quoted
    ]


def _card(lessons: SignLessons, recipe: Recipe) -> str:
    concepts = "".join(f"- {name}: {lessons.counts[name]:,} labels\n" for name in lessons.concepts)
    return (
        "# A sign reader\n\n"
        f"`{public_name(recipe.encoder)}`, fine-tuned for {recipe.epochs} epochs on "
        f"{len(lessons.train):,} labelled texts, with {len(lessons.tuning):,} more held out.\n\n"
        f"## Concepts\n\n{concepts}\n"
        "## Labels, data and limits\n\n"
        "Say here what each concept meant, who gave the labels, and the data's terms.\n"
    )
