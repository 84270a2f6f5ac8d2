"""The stress network in training: an encoder, mean pooling, and a linear layer a head."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from ...arrays import Floats, Floats32, Ints
from ..loop import Recipe, Tunable, like_lengths, run_steps
from .examples import Course

MAX_TOKENS = 256
TEXTS_AT_ONCE = 20_000


@dataclass(frozen=True)
class PackedIds:
    """Many texts' ids, end to end, so that a batch is cut out on the device that reads it."""

    ids: torch.Tensor
    lengths: Ints
    edges: torch.Tensor
    """Text i is ``ids[edges[i]:edges[i + 1]]``."""


class Network(Tunable):
    """The encoder and its heads."""

    def __init__(self, recipe: Recipe, heads: Mapping[str, Sequence[str]]) -> None:
        super().__init__(recipe)
        width = self.encoder.config.hidden_size
        self.sizes = {name: len(classes) for name, classes in heads.items()}
        self.heads = torch.nn.ModuleList(torch.nn.Linear(width, len(c)) for c in heads.values())
        self.to(self.device)

    def tokenize(self, texts: Sequence[str]) -> PackedIds:
        """The end of a long text is cut off."""
        limit = min(MAX_TOKENS, self.tokenizer.model_max_length)
        ids: list[list[int]] = []
        for first in range(0, len(texts), TEXTS_AT_ONCE):
            some = list(texts[first : first + TEXTS_AT_ONCE])
            ids += self.tokenizer(some, truncation=True, max_length=limit)["input_ids"]
        lengths = np.array([len(each) for each in ids], np.int64)
        flat, edges = np.fromiter(chain.from_iterable(ids), np.int64), np.cumsum([0, *lengths])
        return PackedIds(self.place(flat), lengths, self.place(edges))

    def place(self, array: Ints | Floats32) -> torch.Tensor:
        return torch.from_numpy(array).to(self.device)

    def forward(self, tokens: PackedIds, rows: Ints) -> dict[str, torch.Tensor]:
        """Each head's logits for these rows, as (rows, classes)."""
        chosen = self.place(rows)[:, None]
        steps = torch.arange(int(tokens.lengths[rows].max()), device=self.device)
        places = tokens.edges[chosen] + steps
        mask = (places < tokens.edges[chosen + 1]).long()
        ids = torch.where(mask > 0, tokens.ids[places * mask], self.tokenizer.pad_token_id or 0)
        pooled = (self.states(ids, mask) * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return {name: head(pooled) for name, head in zip(self.sizes, self.heads, strict=True)}

    @torch.no_grad()
    def logits(self, texts: Sequence[str]) -> dict[str, Floats]:
        """Each head's logits for any number of texts, without dropout."""
        self.eval()
        tokens = self.tokenize(texts)
        found = {name: np.zeros((len(texts), size)) for name, size in self.sizes.items()}
        for rows in like_lengths(tokens.lengths, np.random.default_rng(0)):
            for name, values in self(tokens, np.array(rows)).items():
                found[name][rows] = values.cpu().numpy()
        return found

    def head_weights(self) -> dict[str, Floats32]:
        """Under the names that a model folder gives them."""
        return {
            f"{name}.{part}": value.cpu().numpy()
            for name, head in zip(self.sizes, self.heads, strict=True)
            for part, value in head.state_dict().items()
        }


def fit(network: Network, course: Course, recipe: Recipe, saved: Path) -> None:
    """Train on each epoch's rows in turn, resuming from the checkpoint ``saved``."""
    rng, tokens = np.random.default_rng(recipe.seed), network.tokenize(course.texts)
    steps = [
        rows[some].tolist()
        for rows in course.epochs
        for some in like_lengths(tokens.lengths[rows], rng)
    ]
    digest = hashlib.sha256(repr(course.texts).encode())
    for table in (*course.targets.values(), *course.one_of.values()):
        digest.update(table.tobytes())
    targets = {name: network.place(table) for name, table in course.targets.items()}
    one_of = {name: network.place(table) for name, table in course.one_of.items()}
    loss = partial(_loss, network, tokens, targets, one_of)
    run_steps(network, steps, loss, recipe, saved, digest.hexdigest())


def calibrate(logits: Floats, labels: Floats) -> float:
    """The factor on the logits that best fits the held-out labels (temperature scaling)."""
    best = minimize_scalar(
        lambda scale: -(labels * log_softmax(scale * logits, axis=1)).sum(), bounds=(0.25, 4)
    )
    return float(best.x)


def _loss(
    network: Network,
    tokens: PackedIds,
    targets: Mapping[str, torch.Tensor],
    one_of: Mapping[str, torch.Tensor],
    batch: Sequence[int],
) -> torch.Tensor:
    rows = np.array(batch)
    return cross_entropy(network(tokens, rows), targets, one_of, network.place(rows))


def cross_entropy(
    logits: Mapping[str, torch.Tensor],
    targets: Mapping[str, torch.Tensor],
    one_of: Mapping[str, torch.Tensor],
    rows: torch.Tensor,
) -> torch.Tensor:
    """Summed over the heads, for these rows of a ``Course``'s tables."""
    total = torch.zeros((), device=rows.device)
    for name, values in logits.items():
        logs = values.log_softmax(1)
        total = total - (targets[name][rows] * logs).sum(1).mean()
        if name in one_of:
            weights = one_of[name][rows]
            any_allowed = logs.masked_fill(weights == 0, -1e4).logsumexp(1)
            total = total - (weights.amax(1) * any_allowed).mean()
    return total
