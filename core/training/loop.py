"""Fine-tuning a Hugging Face encoder under some heads: set-up, batching, and the resumable loop."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from ..arrays import Ints
from ..encoders.pytorch import best_device, has_bfloat16
from . import checkpoint
from .pretrained import loading

Batch = TypeVar("Batch")
BATCH_TOKENS = 1600
BATCH_TEXTS = 64
WARM_UP = 0.06
HEAD_RATE = 1e-3
CHECKPOINT_SECONDS = 180
SHARD = "45MB"


@dataclass(frozen=True)
class Recipe:
    """The settings of one fine-tuning run."""

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: int = 3
    learning_rate: float = 5e-5
    frozen_layers: int = 0
    """Lowest layers, and with them the embeddings, left as they are to save time."""
    seed: int = 0


class Tunable(torch.nn.Module):
    """A pretrained encoder and its tokenizer. A subclass adds ``heads``."""

    heads: torch.nn.ModuleList

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        torch.manual_seed(recipe.seed)
        self.device = best_device()
        on_cpu = self.device.type == "cpu"
        with loading(recipe.encoder):
            self.tokenizer = AutoTokenizer.from_pretrained(recipe.encoder)
            self.encoder = AutoModel.from_pretrained(
                recipe.encoder, dtype=torch.float32, attn_implementation="eager" if on_cpu else None
            )
        for name, module in self.encoder.named_modules():
            if on_cpu and name.endswith("attention.self.dropout"):
                module.p = 0.0  # drawing this mask takes a fifth or more of a CPU's time
        for name, parameter in self.encoder.named_parameters():
            layer = next((int(part) for part in name.split(".") if part.isdigit()), None)
            below = name.startswith("embeddings") if layer is None else layer < recipe.frozen_layers
            parameter.requires_grad_(not (recipe.frozen_layers and below))
        torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles again for each shape of batch
        self.mixed = has_bfloat16(self.device)

    def states(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        """Vectors (texts, tokens, width) for padded ids."""
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.mixed):
            found: torch.Tensor = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        return found.float()

    def save_encoder(self, folder: Path) -> None:
        """In half precision, with the tokenizer."""
        self.encoder.half().save_pretrained(folder, max_shard_size=SHARD)
        self.tokenizer.save_pretrained(folder)


def like_lengths(
    lengths: Ints, rng: np.random.Generator, tokens: int = BATCH_TOKENS, texts: int = BATCH_TEXTS
) -> list[list[int]]:
    """Batches of indices of texts of like length, so that little work goes on padding."""
    batches: list[list[int]] = [[]]
    for index in np.argsort(lengths * rng.uniform(0.95, 1.05, len(lengths))):
        size = len(batches[-1]) + 1
        if size > texts or size * lengths[index] > tokens:
            batches.append([])
        batches[-1].append(int(index))
    return [batches[i] for i in rng.permutation(len(batches))]


def run_steps(
    network: Tunable,
    steps: Sequence[Batch],
    loss: Callable[[Batch], torch.Tensor],
    recipe: Recipe,
    saved: Path,
    data: str = "",
) -> None:
    """Take a step on each batch, resuming from the checkpoint ``saved`` if it exists.

    Every step is seeded by its number, so a resumed run ends where an undisturbed one does.
    Where a batch is only the numbers of its examples, ``data`` is a digest of those examples.
    """
    job = hashlib.sha256((repr((recipe, steps)) + data).encode()).hexdigest()
    body = [parameter for parameter in network.encoder.parameters() if parameter.requires_grad]
    peaks = (recipe.learning_rate, HEAD_RATE)
    optimiser = torch.optim.AdamW(
        [{"params": body}, {"params": [*network.heads.parameters()]}], weight_decay=0.01, fused=True
    )
    done = checkpoint.resume(saved, job, network, optimiser)
    last_saved = time.monotonic()
    network.train()
    for step in tqdm(range(done, len(steps)), "Training", len(steps), initial=done, unit="step"):
        progress = (step + 0.5) / len(steps)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        torch.manual_seed(recipe.seed * 1_000_003 + step)
        torch.autograd.backward(loss(steps[step]))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if time.monotonic() - last_saved >= CHECKPOINT_SECONDS or step + 1 == len(steps):
            checkpoint.save(saved, job, step + 1, network, optimiser)
            last_saved = time.monotonic()
