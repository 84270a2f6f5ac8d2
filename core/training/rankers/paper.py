"""The network of Amini and Kosseim (2020, section 3.1) in PyTorch, and its training.

Max-pooled features are all positive and grow with a post's length. Trained on as they are, the
attention learns to shift everyone's logit by choosing short posts, and ends up against the
evidence. So the two top layers see centred features, and the attention is learned as a difference
from the head. Both fold into the published layers on export.

Among hundreds of ordinary posts, a few telling ones give the filters almost no gradient until the
attention has found them. So the two top layers are first fitted alone, on the untrained filters.
"""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from ...arrays import Floats, Ints
from ...encoders.encoder import Encoder
from ...encoders.pytorch import best_device
from ...errors import writing
from ...ranking.networks import Weights, paper
from ...ranking.tokens import Tokens, own_words, read_posts
from ...text.rules import BARE_WORDS, Spelling
from .. import checkpoint
from .cohort import Cohort, RankerRecipe

UNIGRAMS, BIGRAMS = 300, 50
PEOPLE_A_STEP = 8
LEARNING_RATE = 1e-4
OWN_PACE = 0.05
"""How fast the attention may part from the head."""
FOLLOW = 0.002
"""The centre starts as the mean of all the posts, and moves this far towards each person's."""
FIRST_STEPS, FIRST_RATE, FIRST_PENALTY = 150, 1e-2, 1e-2
"""Of fitting the top layers alone. Each step sees everyone."""
POSTS_AT_ONCE = 500


class PaperNetwork(nn.Module):
    """Filters, CReLU and max pooling for each post; attention over posts; a two-class head."""

    def __init__(self, width: int, pooling: str) -> None:
        super().__init__()
        self.unigram = nn.Linear(width, UNIGRAMS)
        self.bigram = nn.Linear(2 * width, BIGRAMS)
        self.attention = nn.Linear(2 * (UNIGRAMS + BIGRAMS), 1, bias=False)
        self.head = nn.Linear(2 * (UNIGRAMS + BIGRAMS), 2)
        # No gradient reaches it. As a parameter it is kept in checkpoints.
        self.centre = nn.Parameter(torch.zeros(self.head.in_features))
        self.attends = pooling == "attention"
        for start in self.attention.weight, self.head.weight, self.head.bias:
            nn.init.zeros_(start)

    def forward(self, tokens: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """One person's posts, end to end as (tokens, width), to the logits of the two classes."""
        vectors = self.vectors(tokens, lengths) - self.centre.detach()
        if self.training:
            self.centre.data += FOLLOW * vectors.detach().mean(0)
        logits: torch.Tensor = self.head((vectors @ self.scorer()[0]).softmax(0) @ vectors)
        return logits

    def scorer(self) -> torch.Tensor:
        """The attention layer, shape (1, features). Equal scores give equal weights."""
        return self.attends * (OWN_PACE * self.attention.weight + self.head.weight.diff(dim=0))

    def vectors(self, tokens: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """Shape (posts, features)."""
        following = tokens.roll(-1, 0)
        following[lengths.cumsum(0) - 1] = 0
        filtered = torch.cat(
            [self.unigram(tokens), self.bigram(torch.cat([tokens, following], 1))], 1
        )
        highest, lowest = (
            torch.segment_reduce(filtered, end, lengths=lengths) for end in ("max", "min")
        )
        return torch.cat([highest, -lowest], 1).relu()

    def export(self) -> Weights:
        """For ``networks.paper``. A softmax over two classes is a sigmoid of their difference."""
        first, second = self.bigram.weight.T.chunk(2)
        layers = torch.cat([self.scorer(), self.head.weight.diff(dim=0)]).T
        tensors = {
            "unigram": self.unigram.weight.T,
            "unigram.bias": self.unigram.bias,
            "bigram.first": first,
            "bigram.second": second,
            "bigram.bias": self.bigram.bias,
            "layers": layers,
            "offset": -self.centre @ layers,
            "bias": self.head.bias.diff(),
        }
        return {name: value.detach().cpu().numpy().copy() for name, value in tensors.items()}


class PaperTrainer:
    """Encodes every post once, into a file with no name that goes when the process does."""

    def __init__(
        self,
        encoder: Encoder,
        cohort: Cohort,
        recipe: RankerRecipe,
        spelling: Spelling = BARE_WORDS,
        saved: Path | None = None,
    ) -> None:
        self.cohort, self.recipe, self.saved = cohort, recipe, saved
        count = len(cohort.texts)
        self.starts, self.lengths = np.zeros((2, count), np.int64)
        end = 0
        scratch = f"the encoded posts in {tempfile.gettempdir()}"
        with writing(scratch), tempfile.TemporaryFile() as file:
            posts = read_posts(encoder, [own_words(text) for text in cohort.texts], spelling)
            for index, post in tqdm(posts, "Encoding", count, disable=None):
                file.write(post.vectors.astype(np.float16).tobytes())
                self.starts[index], self.lengths[index] = end, len(post.vectors)
                end += len(post.vectors)
            file.flush()
            vectors = np.memmap(file, np.float16, "c", shape=(end, encoder.width))
            self.vectors = torch.from_numpy(vectors)

    def fit(self, folds: Sequence[Ints]) -> Weights:
        """Train on all these people, from their labels alone, saving after each epoch."""
        cohort, recipe, device = self.cohort, self.recipe, best_device()
        people = np.sort(np.concatenate([*folds, cohort.background]))
        labels = torch.from_numpy(cohort.labels).long().to(device)
        balance = len(people) / (2 * np.bincount(cohort.labels[people]))
        counts_for = balance[cohort.labels.astype(int)]
        counts_for[cohort.background] *= recipe.background_weight
        torch.manual_seed(recipe.seed)
        network = PaperNetwork(self.vectors.shape[1], recipe.pooling).to(device)
        optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE)
        about = f"{recipe} {cohort.digest(people)} {cohort.labels.tolist()}"
        job = hashlib.sha256(about.encode()).hexdigest()
        done = checkpoint.resume(self.saved, job, network, optimiser) if self.saved else 0
        if not done:
            self._fit_top(network, people, counts_for)
        for epoch in range(done, recipe.epochs):
            rng = np.random.default_rng([recipe.seed, epoch])
            order = rng.permutation(people)
            steps = range(0, len(order), PEOPLE_A_STEP)
            for start in tqdm(steps, f"Epoch {epoch + 1}", disable=None, leave=False):
                optimiser.zero_grad()
                for person in order[start : start + PEOPLE_A_STEP]:
                    posts = self._posts(cohort.members[person], device)
                    loss = cross_entropy(network(*posts), labels[person])
                    (loss * counts_for[person] / PEOPLE_A_STEP).backward()
                optimiser.step()
            if self.saved:
                checkpoint.save(self.saved, job, epoch + 1, network, optimiser)
        return network.export()

    def _fit_top(self, network: PaperNetwork, people: Ints, counts_for: Floats) -> None:
        """Fit the attention and the head with the filters held still, so each post is read once."""
        device, members = network.centre.device, [self.cohort.members[p] for p in people]
        texts = np.unique(np.concatenate(members))
        with torch.no_grad():
            some = np.array_split(texts, 1 + len(texts) // POSTS_AT_ONCE)
            vectors = torch.cat([network.vectors(*self._posts(part, device)) for part in some])
            vectors -= network.centre.copy_(vectors.mean(0))
        rows = [torch.from_numpy(np.searchsorted(texts, posts)) for posts in members]
        places = pad_sequence(rows, batch_first=True, padding_value=-1).to(device)
        labels = torch.from_numpy(self.cohort.labels[people]).long().to(device)
        shares = torch.from_numpy(counts_for[people] / len(people)).float().to(device)
        layers = [network.attention.weight, network.head.weight]
        optimiser = torch.optim.Adam([*layers, network.head.bias], FIRST_RATE)
        for _ in range(FIRST_STEPS):
            optimiser.zero_grad()
            outputs = vectors @ torch.cat([network.scorer(), network.head.weight]).T
            weights = outputs[:, 0][places].masked_fill(places < 0, -torch.inf).softmax(1)
            logits = (weights[..., None] * outputs[:, 1:][places]).sum(1) + network.head.bias
            penalty = FIRST_PENALTY * torch.cat(layers).square().sum()
            (cross_entropy(logits, labels, reduction="none") @ shares + penalty).backward()
            optimiser.step()

    def outputs(self, weights: Weights) -> Floats:
        """Every text's attention score and logit."""
        none = np.empty(0, np.int64)
        each = (self.vectors[a : a + n] for a, n in zip(self.starts, self.lengths, strict=True))
        posts = (Tokens(none, vectors.float().numpy(), none, []) for vectors in each)
        return np.array([paper(weights, post)[0] for post in posts], np.float64)

    def _posts(self, texts: Ints, device: torch.device | str) -> tuple[torch.Tensor, torch.Tensor]:
        """These posts' token vectors end to end, and how many each has."""
        lengths = self.lengths[texts]
        shifts = self.starts[texts] - (lengths.cumsum() - lengths)
        rows = torch.from_numpy(np.repeat(shifts, lengths) + np.arange(lengths.sum()))
        return self.vectors[rows].to(device).float(), torch.from_numpy(lengths).to(device)
