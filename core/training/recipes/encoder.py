"""The frozen encoder that new rankers start from: a download, rounded to half precision."""

import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from ...errors import InputError
from ...registry import catalogue, folders
from ...registry.kinds import Role
from ..pretrained import loading
from .recipe import ModelRecipe

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
WEIGHTS = "model.safetensors"


def _fetch(data: Path, work: Path, out: Path) -> None:
    from transformers.utils import cached_file

    with loading(SOURCE):
        weights, *others = [
            cached_file(SOURCE, name) for name in (WEIGHTS, "config.json", "tokenizer.json")
        ]
    with folders.write_folder(out, "encoder", {"source": SOURCE}, f"# {SOURCE}\n") as folder:
        learned = {name: v for name, v in load_file(weights).items() if v.dtype == np.float32}
        save_file({name: v.astype(np.float16) for name, v in learned.items()}, folder / WEIGHTS)
        for file in others:
            shutil.copy(file, folder)
    if catalogue.find(out, Role.ENCODER).checksum != catalogue.find(None, Role.ENCODER).checksum:
        raise InputError(
            f"{SOURCE} is no longer the encoder that the shipped models name by checksum, "
            "so the shipped copy was kept."
        )


RECIPES = {"minilm": ModelRecipe((), _fetch)}
