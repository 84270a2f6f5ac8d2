"""The sign reader in training. ``signs.head`` is the same arithmetic in NumPy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from ...arrays import Floats32
from ...signs.concepts import DETAILS, STATUSES, SUICIDE
from ...signs.head import DETAIL, OUTPUTS
from ...signs.reader import SignReader
from ..loop import Recipe, Tunable, like_lengths
from .examples import Example, Question

Answers = dict[str, NDArray[np.float16]]
"""The ``chances`` and ``details`` of every sentence of some questions, in order."""
RARITY = -5.0
"""The logit at which every concept starts: few sentences state any one of them."""
DETAIL_WEIGHT = 0.5
ANSWERED_AT_ONCE = 20_000
"""Tokens."""


class SignNetwork(Tunable):
    """Statuses are worded alike across concepts, so a shared layer adds to each concept's own."""

    def __init__(self, recipe: Recipe, concepts: Sequence[str]) -> None:
        super().__init__(recipe)
        width, self.concepts = self.encoder.config.hidden_size, list(concepts)
        self.own = torch.nn.Linear(width, len(concepts) * OUTPUTS)
        self.shared = torch.nn.Linear(width, OUTPUTS)
        self.detail = torch.nn.Linear(width, len(DETAILS))
        self.heads = torch.nn.ModuleList([self.own, self.shared, self.detail])
        with torch.no_grad():
            self.shared.bias[1] = RARITY
        self.to(self.device)

    def begin_from(self, reader: SignReader) -> None:
        """Take over a reader's head. A concept that it lacks starts from the mean of the others."""
        for name in ("weight", "bias"):
            each = torch.tensor(reader.weights[name].T).unflatten(0, (-1, OUTPUTS))
            own = dict(zip(reader.concepts, each - each.mean(0), strict=True))
            rows = [own.get(concept, torch.zeros_like(each[0])) for concept in self.concepts]
            getattr(self.shared, name).data.copy_(each.mean(0))
            getattr(self.own, name).data.copy_(torch.cat(rows))
            if DETAIL + name in reader.weights:
                getattr(self.detail, name).data.copy_(torch.tensor(reader.weights[DETAIL + name].T))

    def head(self, *, details: bool) -> dict[str, Floats32]:
        """What a reader stores: the own and shared layers as one, and perhaps the details'."""
        count = len(self.concepts)
        found = {
            "weight": (self.own.weight + self.shared.weight.repeat(count, 1)).T,
            "bias": self.own.bias + self.shared.bias.repeat(count),
        }
        if details:
            found |= {f"{DETAIL}weight": self.detail.weight.T, f"{DETAIL}bias": self.detail.bias}
        return {name: np.ascontiguousarray(x.detach().cpu()) for name, x in found.items()}

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        """Cross-entropy of whether each concept is stated, and if so of its status and detail."""
        signs, details, read = self([x.question for x in batch], [x.runs for x in batch])
        chances = self._joined([x.chances for x in batch]).float()
        ones = np.ones((max(len(x.chances) for x in batch), len(self.concepts)), np.float16)
        weights = [ones[: len(x.chances)] if x.weights is None else x.weights for x in batch]
        stated = chances.sum(-1).clamp(max=1)
        each = functional.binary_cross_entropy_with_logits(signs[..., 0], stated, reduction="none")
        each = each - (chances * signs[..., 1:].log_softmax(-1)).sum(-1)
        detailed = self._joined([x.details for x in batch]) * details.log_softmax(-1)
        rows = (each * self._joined(weights)).sum(-1) - DETAIL_WEIGHT * detailed.sum(-1)
        return torch.as_tensor((rows * read).sum() / len(batch))

    @torch.no_grad()
    def answer(self, questions: Sequence[Question]) -> Answers:
        """What the network makes of each sentence, without dropout."""
        self.eval()
        ends = np.cumsum([question.size for question in questions])
        chances = np.zeros((ends[-1], len(self.concepts), len(STATUSES)), np.float16)
        details = np.zeros((ends[-1], len(DETAILS)), np.float16)
        lengths = np.array([len(question.ids) for question in questions])
        tokens = ANSWERED_AT_ONCE
        for batch in like_lengths(lengths, np.random.default_rng(0), tokens, tokens):
            signs, detailed, read = self([questions[i] for i in batch], [()] * len(batch))
            found = (signs[..., :1].sigmoid() * signs[..., 1:].softmax(-1)) * read[:, None, None]
            own = found[:, self._suicide, :2].sum(-1, keepdim=True) * (SUICIDE in self.concepts)
            rows = [row for i in batch for row in range(ends[i] - questions[i].size, ends[i])]
            chances[rows] = found.half().cpu().numpy()
            details[rows] = (own * detailed.softmax(-1)).half().cpu().numpy()
        return {"chances": chances, "details": details}

    def forward(
        self, questions: Sequence[Question], runs: Sequence[Sequence[tuple[int, int]]]
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """For each question's sentences and then its runs: the logits, and whether it has a token.

        The signs' have the shape (rows, concepts, 1 + statuses), and the details' (rows, details).
        """
        padded = np.full((2, len(questions), max(len(x.ids) for x in questions)), -1)
        spans = []
        for number, (ids, places, size) in enumerate(questions):
            padded[0, number, : len(ids)], padded[1, number, : len(ids)] = ids, places
            spans += [(number, n, n) for n in range(size)] + [(number, *x) for x in runs[number]]
        tokens, sentences = self._joined([padded])
        rows, first, last = self._joined([np.array(spans)]).T
        inside = (first[:, None] <= sentences[rows]) & (sentences[rows] <= last[:, None])
        states = self.states(tokens.clamp(min=0), tokens >= 0)
        outputs = self.own(states).unflatten(-1, (-1, OUTPUTS)) + self.shared(states).unsqueeze(2)
        detailed = torch.cat([outputs[:, :, self._suicide, :1], self.detail(states)], -1)
        signs = pool(outputs.transpose(1, 2).index_select(0, rows), inside.unsqueeze(1))
        return signs, pool(detailed.index_select(0, rows), inside), inside.any(-1)

    @property
    def _suicide(self) -> int:
        """The concept whose attention the details share."""
        return self.concepts.index(SUICIDE) if SUICIDE in self.concepts else 0

    def _joined(self, arrays: Sequence[NDArray[Any]]) -> torch.Tensor:
        return torch.from_numpy(np.concatenate(arrays)).to(self.device, non_blocking=True)


def pool(outputs: torch.Tensor, inside: torch.Tensor) -> torch.Tensor:
    """(..., tokens, 1 + n) to (..., n), under the first output's attention to the tokens inside."""
    attention = torch.where(inside, outputs[..., 0], -1e4).softmax(-1)
    return (attention.unsqueeze(-1) * outputs[..., 1:]).sum(-2)
