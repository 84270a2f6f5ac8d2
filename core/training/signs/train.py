"""From labelled texts to a sign reader's folder."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from shutil import copytree
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from ...arrays import Floats32
from ...encoders.encoder import Encoder
from ...encoders.owner import OWN
from ...registry import catalogue, folders
from ...registry.kinds import Role
from ...signs.find import load_reader
from ...signs.head import DETAIL
from ...signs.reader import WEIGHTS, SignReader
from ...signs.result import SignSettings
from ...signs.scan import scan
from ...signs.words import WORDS
from ...text.rules import SIGNS_2
from ..loop import Recipe
from ..pretrained import check_encoder, public_name
from .decision import UNCALIBRATED, calibrated, readings
from .fit import Teaching, Trainer
from .lessons import SignLessons
from .network import SignNetwork

EPOCHS, LEAST_SHOWN, MOST_EPOCHS = 4, 4000, 40
"""A small table is gone through more often, or it would teach nothing."""
REHEARSAL = "rehearsal.txt"
"""Model-written lines beside the shipped reader. A reader that adds to it keeps its answers."""


def team_recipe(lessons: SignLessons) -> Recipe:
    """Starts from the shipped reader's encoder, which knows the statuses and needs no download."""
    encoder = str(catalogue.find(None, Role.SIGNS).path / OWN)
    if lessons.adds_to:
        return Recipe(encoder, 3, 4e-5, frozen_layers=4)
    epochs = min(max(EPOCHS, LEAST_SHOWN // len(lessons.train)), MOST_EPOCHS)
    return Recipe(encoder, epochs, 1e-4, frozen_layers=1)


def train_signs(lessons: SignLessons, recipe: Recipe, out: Path) -> None:
    """Write a model folder. An interrupted run resumes from a checkpoint beside it.

    Where the recipe's encoder is that of another reader, training goes on from its head too.
    """
    folders.check_target(out)
    out = out.resolve()
    check_encoder(recipe.encoder, out)
    network = SignNetwork(recipe, lessons.concepts)
    stages: list[dict[str, Any]] = [asdict(recipe) | {"encoder": public_name(recipe.encoder)}]
    if earlier := _reader_of(Path(recipe.encoder)):
        network.begin_from(earlier)
        before = earlier.folder.settings["stages"]
        stages = [*before, stages[0] | {"encoder": before[0]["encoder"]}]
    trainer, items = Trainer(network, SIGNS_2), lessons.train
    details = any(label.detail for item in items for label in item.labels)
    teaching, settings, words = None, UNCALIBRATED, {}
    if lessons.adds_to:
        teaching, settings = _rehearsal(lessons.adds_to, trainer), lessons.adds_to.settings
        details = f"{DETAIL}bias" in lessons.adds_to.weights
        words = {name: x for name, x in lessons.adds_to.weights.items() if name.startswith(WORDS)}
        items = [*items] * max(1, LEAST_SHOWN // (10 * len(items)))
    saved = out.with_name(f"{out.name}.checkpoint")
    digest = trainer.fit(items, teaching, recipe, saved)
    with folders.scratch_beside(out) as scratch:
        save_network(network, scratch, words, details=details)
        write_reader(scratch, lessons, settings, stages, {"data_sha256": digest}, out)
    saved.unlink()


def save_network(
    network: SignNetwork, folder: Path, words: dict[str, Floats32], *, details: bool
) -> None:
    """The encoder, the head and any word weights, laid out as in a reader's folder."""
    network.save_encoder(folder / OWN)
    save_file(network.head(details=details) | words, folder / WEIGHTS)


def write_reader(
    network: Path,
    lessons: SignLessons,
    decision: SignSettings,
    stages: list[dict[str, Any]],
    provenance: Mapping[str, Any],
    out: Path,
) -> None:
    """Calibrate a saved network on the tuning texts, as it will be run, and seal its folder."""
    if lessons.tuning:
        posts = scan(Encoder(network / OWN), [item.text for item in lessons.tuning], SIGNS_2)
        found = readings(posts, lessons.tuning, load_file(network / WEIGHTS), lessons.concepts)
        decision = calibrated(found, np.isin(lessons.concepts, lessons.read_first), decision)
    settings = {
        "concepts": lessons.concepts,
        "read_first": [name for name in lessons.concepts if name in lessons.read_first],
        "english": lessons.english,
        "decision": decision.to_dict(),
        "stages": stages,
        **SIGNS_2.setting,
    }
    with folders.write_folder(out, "signs", settings, _card(lessons, stages), provenance) as folder:
        copytree(network, folder, dirs_exist_ok=True)


def _reader_of(encoder: Path) -> SignReader | None:
    folder = encoder.parent
    held = encoder.name == OWN and (folder / folders.MANIFEST).is_file()
    return load_reader(folder) if held and folders.stated(folder, "kind") == "signs" else None


def _rehearsal(reader: SignReader, trainer: Trainer) -> Teaching:
    """The network's answers before it is trained. The lines state none of the new concepts."""
    texts = (reader.folder.path / REHEARSAL).read_text("utf-8").splitlines()
    answers = trainer.answer(texts)
    answers["chances"][:, ~np.isin(trainer.network.concepts, reader.concepts)] = 0
    return Teaching(texts, answers)


def _card(lessons: SignLessons, stages: list[dict[str, Any]]) -> str:
    concepts = "".join(f"- {name}: {lessons.counts[name]:,} labels\n" for name in lessons.concepts)
    return (
        "# A sign reader\n\n"
        f"`{stages[0]['encoder']}`, fine-tuned for {stages[-1]['epochs']} epochs on "
        f"{len(lessons.train):,} labelled texts, with {len(lessons.tuning):,} more held out.\n\n"
        f"## Concepts\n\n{concepts}\n"
        "## Labels, data and limits\n\n"
        "Say here what each concept meant, who gave the labels, and the data's terms.\n"
    )
