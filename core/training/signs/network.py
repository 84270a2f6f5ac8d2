"""The sign reader in training. ``signs.head`` is the same arithmetic in NumPy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ...arrays import Floats32
from ...signs.concepts import STATUSES
from ...signs.head import OUTPUTS
from ...signs.reader import SignReader
from ..loop import Recipe, Tunable
from .examples import Example

RARITY = -4.0
"""The logit at which every concept starts: few sentences state any one of them."""
STATED_WEIGHT = 2.0
PART_WEIGHT = 0.15
"""Of a sentence that states a sign only together with its neighbours."""
SMOOTHING = 0.04
SENTENCES_A_STEP = 100


class SignNetwork(Tunable):
    """Statuses are worded alike across concepts, so a shared layer adds to each concept's own."""

    def __init__(self, recipe: Recipe, concepts: int) -> None:
        super().__init__(recipe)
        width, self.concepts = self.encoder.config.hidden_size, concepts
        self.own = torch.nn.Linear(width, concepts * OUTPUTS)
        self.shared = torch.nn.Linear(width, OUTPUTS)
        self.heads = torch.nn.ModuleList([self.own, self.shared])
        with torch.no_grad():
            self.shared.bias[1] = RARITY
        self.to(self.device)

    def begin_from(self, reader: SignReader, concepts: Sequence[str]) -> None:
        """Take over a reader's head. A concept that it lacks starts from the mean of the others."""
        for name, stored in reader.weights.items():
            each = torch.tensor(stored.T).unflatten(0, (-1, OUTPUTS))
            own = dict(zip(reader.concepts, each - each.mean(0), strict=True))
            rows = [own.get(concept, torch.zeros_like(each[0])) for concept in concepts]
            getattr(self.shared, name).data.copy_(each.mean(0))
            getattr(self.own, name).data.copy_(torch.cat(rows))

    @contextmanager
    def keeping(self, share: float) -> Iterator[None]:
        """Afterwards, move every weight back by this share of the way that it has come."""
        start = [(each, each.detach().clone()) for each in self.parameters() if share]
        yield
        for each, before in start:
            each.data.lerp_(before, share)

    def head(self) -> dict[str, Floats32]:
        """Both layers as the one that a reader stores."""
        weight = self.own.weight + self.shared.weight.repeat(self.concepts, 1)
        bias = self.own.bias + self.shared.bias.repeat(self.concepts)
        found = {"weight": weight.T, "bias": bias}
        return {name: np.ascontiguousarray(x.detach().cpu()) for name, x in found.items()}

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        """A sign's sentences are judged together, and every other sentence alone."""
        ids = self._padded([example.ids for example in batch], -1)
        sentences = self._padded([example.sentences for example in batch], -1)
        states = self.states(ids.clamp(min=0), ids >= 0)
        outputs = self.own(states).unflatten(-1, (-1, OUTPUTS)) + self.shared(states).unsqueeze(2)

        numbers = torch.arange(int(sentences.max()) + 1, device=self.device)
        inside = sentences[:, None, :] == numbers[None, :, None]  # (passages, sentences, tokens)
        each = pool(outputs.transpose(1, 2).unsqueeze(1), inside.unsqueeze(2))
        weights = inside.any(-1, keepdim=True).float().repeat(1, 1, self.concepts)
        stated, status_weights = torch.zeros_like(weights), torch.zeros_like(weights)
        statuses = torch.zeros_like(weights, dtype=torch.long)
        spans = []
        for row, example in enumerate(batch):
            for target in example.targets:
                cells = row, slice(target.first, target.last + 1), target.concept
                stated[cells], statuses[cells] = 1, target.status
                weights[cells] = PART_WEIGHT * (target.last > target.first)
                status_weights[cells] = 3 * weights[cells]
                spans.append((row, target.concept, target.status, target.first, target.last))
        total = (weights * _stated_loss(each, stated)).sum()
        total = total + (status_weights * _status_loss(each, statuses)).sum()
        if spans:
            rows, concepts, status, first, last = torch.tensor(spans, device=self.device).T
            within = (first[:, None] <= sentences[rows]) & (sentences[rows] <= last[:, None])
            whole = pool(outputs[rows, :, concepts], within)
            total = total + STATED_WEIGHT * _stated_loss(whole, torch.ones_like(status)).sum()
            total = total + STATED_WEIGHT * _status_loss(whole, status).sum()
        return total / SENTENCES_A_STEP

    def _padded(self, rows: Sequence[list[int]], fill: int) -> torch.Tensor:
        tensors = [torch.tensor(row) for row in rows]
        return pad_sequence(tensors, batch_first=True, padding_value=fill).to(self.device)


def pool(outputs: torch.Tensor, inside: torch.Tensor) -> torch.Tensor:
    """(..., tokens, OUTPUTS) to (..., OUTPUTS - 1), under attention to the tokens inside."""
    attention = torch.where(inside, outputs[..., 0], -1e4).softmax(-1)
    return (attention.unsqueeze(-1) * outputs[..., 1:]).sum(-2)


def _stated_loss(pooled: torch.Tensor, stated: torch.Tensor) -> torch.Tensor:
    truth = stated.float() * (1 - SMOOTHING)
    return functional.binary_cross_entropy_with_logits(pooled[..., 0], truth, reduction="none")


def _status_loss(pooled: torch.Tensor, statuses: torch.Tensor) -> torch.Tensor:
    logits = pooled[..., 1:].reshape(-1, len(STATUSES))
    losses = functional.cross_entropy(
        logits, statuses.flatten(), reduction="none", label_smoothing=SMOOTHING
    )
    return losses.view_as(statuses)
