"""Training a sign network on labelled texts, and on its own earlier answers."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ...text.rules import Spelling
from ..loop import Recipe, like_lengths, run_steps
from ..provenance import provenance
from .examples import MAX_TOKENS, Asker, Example
from .labelled import LabelledText
from .network import Answers, SignNetwork

BATCH_TOKENS = 1300
LEAST_BATCHES = 20
"""A small table is gone through in smaller batches, or it would teach nothing."""
PLAIN_WORDS, MOST_PLAIN = range(3, 25), 20_000
FAINT, QUIET_SHARE = 0.03, 0.3
"""A taught passage with no chance above the first is shown in only that share of the epochs."""


@dataclass(frozen=True)
class Teaching:
    """Unlabelled texts, and a network's earlier answers about them, which it is to keep."""

    texts: Sequence[str]
    answers: Answers


@dataclass(frozen=True)
class Trainer:
    network: SignNetwork
    spelling: Spelling

    @cached_property
    def asker(self) -> Asker:
        tokenizer = self.network.tokenizer.backend_tokenizer.to_str()
        places = getattr(self.network.encoder.config, "max_position_embeddings", MAX_TOKENS)
        return Asker(tokenizer, self.spelling, self.network.concepts, min(MAX_TOKENS, places - 2))

    def answer(self, texts: Sequence[str]) -> Answers:
        return self.network.answer(self.asker.questions(texts))

    def fit(
        self,
        items: Sequence[LabelledText],
        teaching: Teaching | None,
        recipe: Recipe,
        saved: Path,
    ) -> str:
        """Train, resuming from the checkpoint ``saved``. Returns a digest of the texts."""
        rng = np.random.default_rng(recipe.seed)
        examples = self._taught(teaching) if teaching else []
        quiet = np.array([example.chances.max() < FAINT for example in examples], bool)
        plain, steps = self._plain_sentences(items), []
        for epoch in range(recipe.epochs):
            first = len(examples)
            examples += self.asker.examples(items, plain, recipe.seed * 1000 + epoch)
            taught = np.flatnonzero(~quiet | (rng.random(len(quiet)) < QUIET_SHARE))
            shown = np.concatenate([taught, np.arange(first, len(examples))])
            lengths = np.array([len(examples[index].question.ids) for index in shown])
            size = min(BATCH_TOKENS, max(MAX_TOKENS, int(lengths.sum()) // LEAST_BATCHES))
            steps += [shown[batch].tolist() for batch in like_lengths(lengths, rng, size, size)]
        texts = [[(x.text, [*map(astuple, x.labels)]) for x in items], teaching and teaching.texts]
        digest = str(provenance(texts)["data_sha256"])
        run_steps(
            self.network,
            steps,
            lambda batch: self.network.loss([examples[index] for index in batch]),
            recipe,
            saved,
            digest,
        )
        return digest

    def _taught(self, teaching: Teaching) -> list[Example]:
        questions = self.asker.questions(teaching.texts)
        chances, details = teaching.answers["chances"], teaching.answers["details"]
        ends = np.cumsum([question.size for question in questions]).tolist()
        if ends[-1] != len(chances):
            raise ValueError("the teacher's answers are about other texts")
        return [
            Example(asked, chances[end - asked.size : end], details[end - asked.size : end])
            for asked, end in zip(questions, ends, strict=True)
        ]

    def _plain_sentences(self, items: Sequence[LabelledText]) -> list[str]:
        unlabelled = [item.text for item in items if not item.labels]
        return [
            text[sentence.start : sentence.end]
            for text in unlabelled[:: 1 + 2 * len(unlabelled) // MOST_PLAIN]
            for sentence in self.spelling.cut(text)
            if len(sentence.words) in PLAIN_WORDS and ">" not in text
        ]
