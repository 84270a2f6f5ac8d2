"""The pretrained encoder that a user names for training."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ..encoders.encoder import Encoder
from ..errors import InputError, writing
from ..registry.folders import scratch_beside

TRIAL = ("I slept badly.", "The rent is late again. " * 120)
"""A short text, and one that is longer than an encoder reads at once."""


@contextmanager
def loading(encoder: str) -> Iterator[None]:
    """Turn Hugging Face's failure to load it into a sentence."""
    try:
        with writing(f"{encoder} into Hugging Face's cache"):
            yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(
            f"The encoder '{encoder}' could not be loaded. Give a folder or a Hugging Face name; "
            "a gated model needs `hf auth login` first."
        ) from error


@contextmanager
def trying(encoder: str) -> Iterator[None]:
    """Refuse an encoder that fails on ``TRIAL``. Each architecture fails in a way of its own."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0].partition(". ")[0]
        raise InputError(
            f"'{encoder}' cannot serve as an encoder, so nothing was trained. Choose a BERT-like "
            f"one, such as FacebookAI/roberta-base. Its trial ended in {type(error).__name__}: "
            f"{cause}"
        ) from error


def copy_encoder(name: str, folder: Path) -> Encoder:
    """Save an encoder in half precision, and load it as a finished model would."""
    import torch  # noqa: F401 (without it, the trial would blame the encoder)
    from transformers import AutoModel, AutoTokenizer

    with trying(name):
        with loading(name):
            tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
        with writing(folder):
            tokenizer.save_pretrained(folder)
            model.half().save_pretrained(folder)
        encoder = Encoder(folder)
        if not all(np.isfinite(window.output).all() for window in encoder.encode(TRIAL)):
            raise ValueError("its weights do not fit half precision")
    return encoder


def check_encoder(name: str, out: Path) -> None:
    """Refuse, before any long work, an encoder whose trained folder would not load."""
    with scratch_beside(out) as scratch:  # where the next run clears what a killed one left
        copy_encoder(name, scratch)


def public_name(encoder: str) -> str:
    """A folder's path says things about its owner's machine; its name is enough."""
    return Path(encoder).name if Path(encoder).is_dir() else encoder
