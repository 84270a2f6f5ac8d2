"""The stress network in training: an encoder, mean pooling, and a linear layer a head."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from transformers import BatchEncoding

from ...arrays import Floats
from ..loop import Recipe, Tunable, like_lengths, run_steps
from .examples import Example

MAX_TOKENS = 256


class Network(Tunable):
    """The encoder and its heads."""

    def __init__(self, recipe: Recipe, heads: Mapping[str, Sequence[str]]) -> None:
        super().__init__(recipe)
        width = self.encoder.config.hidden_size
        self.sizes = {name: len(classes) for name, classes in heads.items()}
        self.heads = torch.nn.ModuleList(torch.nn.Linear(width, len(c)) for c in heads.values())
        self.to(self.device)

    def forward(self, texts: Sequence[str]) -> dict[str, torch.Tensor]:
        """Each head's logits, (texts, classes)."""
        batch = self._tokenize(texts, padding=True, return_tensors="pt").to(self.device)
        states = self.states(batch["input_ids"], batch["attention_mask"])
        mask = batch["attention_mask"].unsqueeze(-1)
        pooled = (states * mask).sum(1) / mask.sum(1)
        return {name: head(pooled) for name, head in zip(self.sizes, self.heads, strict=True)}

    def batches(self, texts: Sequence[str], rng: np.random.Generator) -> list[list[int]]:
        """Indices of texts of like length."""
        lengths = np.array([len(ids) for ids in self._tokenize(texts)["input_ids"]])
        return like_lengths(lengths, rng)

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
    """Train on each epoch's examples in turn, resuming from the checkpoint ``saved``."""
    rng = np.random.default_rng(recipe.seed)
    steps = [
        [examples[i] for i in batch]
        for examples in epochs
        for batch in network.batches([example.text for example in examples], rng)
    ]
    run_steps(network, steps, partial(_loss, network), recipe, saved)


def _loss(network: Network, batch: Sequence[Example]) -> torch.Tensor:
    """Cross-entropy, summed over the heads that each example has a target for."""
    total = torch.zeros((), device=network.device)
    for name, logits in network([example.text for example in batch]).items():
        blank = (0.0,) * logits.shape[1]
        targets = logits.new_tensor([example.targets.get(name, blank) for example in batch])
        weights = logits.new_tensor([example.weight for example in batch])
        total = total - (weights * (targets * logits.log_softmax(1)).sum(1)).mean()
    return total
