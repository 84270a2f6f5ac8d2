"""Train a ranker's model folder from labelled histories."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from safetensors.numpy import save_file

from ...arrays import Floats, Ints
from ...encoders.encoder import Encoder
from ...encoders.owner import OWN, SHARED
from ...ranking.networks import Weights
from ...ranking.ranker import OWN_WORDS, WEIGHTS
from ...ranking.sign_network import HEAD, SIGNS
from ...registry import catalogue, folders
from ...registry.kinds import Role
from ...registry.seen import seen_json
from ...signs.find import load_reader
from ...text.rules import BARE_WORDS, Spelling
from ..pretrained import copy_encoder, public_name
from ..provenance import provenance
from .blend import BlendTrainer
from .cohort import Cohort, RankerRecipe
from .posts import PostsTrainer
from .signs import SignTrainer

INNER_FOLDS = 4
UNSTATED = "The score says how much these posts resemble those labelled positive in training."


class CohortTrainer(Protocol):
    """A cohort, encoded once."""

    def fit(self, folds: Sequence[Ints]) -> Weights:
        """Weights from these people and the background. Any choice is made across the folds."""

    def outputs(self, weights: Weights) -> Floats:
        """Each text's attention score and logit, shape (texts, 2)."""


def trainer_for(
    encoder: Encoder,
    cohort: Cohort,
    recipe: RankerRecipe,
    head: Weights,
    spelling: Spelling,
    saved: Path | None = None,
) -> CohortTrainer:
    """``head`` is the ``signs`` network's, and ``saved`` is a checkpoint."""
    if recipe.network == SIGNS:
        kind = PostsTrainer if recipe.learns_from == "posts" else SignTrainer
        return kind(encoder, cohort, recipe, head, spelling)
    if recipe.network == "blend":
        return BlendTrainer(encoder, cohort, recipe, spelling)
    from .paper import PaperTrainer

    return PaperTrainer(encoder, cohort, recipe, spelling, saved)


def inner_folds(cohort: Cohort, people: Ints, recipe: RankerRecipe) -> list[Ints]:
    """As many folds, up to four, as the rarer label allows."""
    fewest = int(np.bincount(cohort.labels[people], minlength=2).min())
    return cohort.folds(people, max(2, min(INNER_FOLDS, fewest)), recipe.seed)


def train_ranker(
    cohort: Cohort,
    recipe: RankerRecipe,
    out: Path,
    meaning: str = UNSTATED,
    *,
    share_encoder: bool = False,
) -> None:
    """Write a model folder. A cohort of several parts has each held out in turn.

    ``share_encoder`` is for the shipped rankers, which hold no copy of the shipped encoder, and
    whose posts are public.
    """
    folders.check_target(out)
    folds = cohort.parts if cohort.parts[1:] else inner_folds(cohort, cohort.people, recipe)
    saved = out.with_name(f"{out.name}.checkpoint")
    # A folder's path says things about its owner's machine; its name is enough.
    encoder = public_name(recipe.encoder)
    spelling = load_reader(recipe.encoder).spelling if _on_reader(recipe) else BARE_WORDS
    settings: dict[str, Any] = {
        "recipe": asdict(recipe) | {"encoder": encoder},
        "meaning": meaning,
        "trained_on": [cohort.digest(people) for people in (cohort.people, *cohort.parts)],
        "had_background": bool(len(cohort.background)),
        OWN_WORDS: True,
        **spelling.setting,
    }
    with folders.scratch_beside(out) as scratch:
        reader, source, checksum, head = _encoder_for(recipe, scratch)
        if share_encoder:
            settings[SHARED] = checksum
        weights = trainer_for(reader, cohort, recipe, head, spelling, saved).fit(folds)
        card, origin = _card(cohort, settings), provenance(cohort.data)
        seen = seen_json(cohort.texts, public=share_encoder)
        with folders.write_folder(out, "ranker", settings, card, origin, seen) as folder:
            save_file(dict(weights), folder / WEIGHTS)
            if not share_encoder:
                ours = shutil.ignore_patterns(folders.MANIFEST, folders.CARD)
                shutil.copytree(source, folder / OWN, ignore=ours)
    saved.unlink(missing_ok=True)


def _on_reader(recipe: RankerRecipe) -> bool:
    return SIGNS in (recipe.network, recipe.encoder)


def _encoder_for(recipe: RankerRecipe, scratch: Path) -> tuple[Encoder, Path, str, Weights]:
    """The encoder, its files, the checksum of the model that holds them, and any sign head."""
    if _on_reader(recipe):
        signs = load_reader(recipe.encoder)
        used = ("weight", "bias") if recipe.network == SIGNS else ()
        head = {HEAD + name: signs.weights[name] for name in used}
        return signs.encoder, signs.folder.path / OWN, signs.folder.checksum, head
    if recipe.encoder == RankerRecipe.encoder:
        shipped = catalogue.find(None, Role.ENCODER)
        return Encoder(shipped.path), shipped.path, shipped.checksum, {}
    return copy_encoder(recipe.encoder, scratch), scratch, "", {}


def _card(cohort: Cohort, settings: dict[str, Any]) -> str:
    recipe, labels = settings["recipe"], cohort.labels[cohort.people]
    return (
        "# A ranker of posts\n\n"
        f"{settings['meaning']}\n\n"
        f"The `{recipe['network']}` network with {recipe['pooling']} pooling, on frozen "
        f"`{recipe['encoder']}`. Trained on {len(labels):,} people, {labels.sum():,} of them "
        f"positive, with {len(cohort.texts):,} distinct posts.\n\n"
        "## Labels, data and limits\n\n"
        "Say here what the labels meant, who gave them, and the data's terms. "
        "`phraselens evaluate attention` measures the ranker on other people.\n"
    )
