"""The fine-tuning loop: one Hugging Face encoder, mean pooling, and a linear layer a head."""

import hashlib
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer, BatchEncoding

from ...arrays import Floats
from ...encoders.pytorch import best_device, has_bfloat16
from .. import checkpoint
from ..pretrained import loading
from .examples import Example

MAX_TOKENS = 256
BATCH_TOKENS = 1600
BATCH_TEXTS = 64
WARM_UP = 0.06
HEAD_RATE = 1e-3
CHECKPOINT_SECONDS = 180


@dataclass(frozen=True)
class Recipe:
    """The settings of one fine-tuning run."""

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    epochs: int = 3
    learning_rate: float = 5e-5
    frozen_layers: int = 0
    """Lowest layers, and with them the embeddings, left as they are to save time."""
    seed: int = 0


class Network(torch.nn.Module):
    """The encoder and its heads."""

    def __init__(self, recipe: Recipe, heads: Mapping[str, Sequence[str]]) -> None:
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
        width = self.encoder.config.hidden_size
        self.sizes = {name: len(classes) for name, classes in heads.items()}
        self.heads = torch.nn.ModuleList(torch.nn.Linear(width, len(c)) for c in heads.values())
        self.mixed = has_bfloat16(self.device)
        self.to(self.device)

    def forward(self, texts: Sequence[str]) -> dict[str, torch.Tensor]:
        """Each head's logits, (texts, classes)."""
        batch = self._tokenize(texts, padding=True, return_tensors="pt").to(self.device)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.mixed):
            states = self.encoder(
                input_ids=batch["input_ids"], attention_mask=batch["attention_mask"]
            ).last_hidden_state
        mask = batch["attention_mask"].unsqueeze(-1)
        pooled = (states.float() * mask).sum(1) / mask.sum(1)
        return {name: head(pooled) for name, head in zip(self.sizes, self.heads, strict=True)}

    def batches(self, texts: Sequence[str], rng: np.random.Generator) -> list[list[int]]:
        """Indices of texts of like length, so that little work goes on padding."""
        lengths = np.array([len(ids) for ids in self._tokenize(texts)["input_ids"]])
        batches: list[list[int]] = [[]]
        for index in np.argsort(lengths * rng.uniform(0.95, 1.05, len(texts))):
            size = len(batches[-1]) + 1
            if size > BATCH_TEXTS or size * lengths[index] > BATCH_TOKENS:
                batches.append([])
            batches[-1].append(int(index))
        return [batches[i] for i in rng.permutation(len(batches))]

    @torch.no_grad()
    def logits(self, texts: Sequence[str]) -> dict[str, Floats]:
        """Each head's logits for any number of texts, without dropout."""
        self.eval()
        found = {name: np.zeros((len(texts), size)) for name, size in self.sizes.items()}
        for batch in self.batches(texts, np.random.default_rng(0)):
            for name, values in self([texts[i] for i in batch]).items():
                found[name][batch] = values.cpu().numpy()
        return found

    def _tokenize(self, texts: Sequence[str], **options: object) -> BatchEncoding:
        limit = min(MAX_TOKENS, self.tokenizer.model_max_length)
        return self.tokenizer(list(texts), truncation=True, max_length=limit, **options)


def fit(network: Network, epochs: Sequence[Sequence[Example]], recipe: Recipe, saved: Path) -> None:
    """Train on each epoch's examples in turn, resuming from the checkpoint ``saved`` if it exists.

    Every step is seeded by its number, so a resumed run ends where an undisturbed one does.
    """
    rng = np.random.default_rng(recipe.seed)
    steps = [
        [examples[i] for i in batch]
        for examples in epochs
        for batch in network.batches([example.text for example in examples], rng)
    ]
    job = hashlib.sha256(repr((recipe, steps)).encode()).hexdigest()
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
        torch.autograd.backward(_loss(network, steps[step]))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if time.monotonic() - last_saved >= CHECKPOINT_SECONDS or step + 1 == len(steps):
            checkpoint.save(saved, job, step + 1, network, optimiser)
            last_saved = time.monotonic()


def _loss(network: Network, batch: Sequence[Example]) -> torch.Tensor:
    """Cross-entropy, summed over the heads that each example has a target for."""
    total = torch.zeros((), device=network.device)
    for name, logits in network([example.text for example in batch]).items():
        blank = (0.0,) * logits.shape[1]
        targets = logits.new_tensor([example.targets.get(name, blank) for example in batch])
        weights = logits.new_tensor([example.weight for example in batch])
        total = total - (weights * (targets * logits.log_softmax(1)).sum(1)).mean()
    return total
