"""Two Hugging Face sequence classifiers that a user already has, as a stress and context pair."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from ..arrays import Floats, softmax
from ..encoders import pytorch
from ..encoders.windows import run_windows, windowed
from ..errors import InputError
from ..registry.folders import ModelFolder
from ..text.language import knows_word
from .classifier import Classifier, Scores

STRESS_LABELS = ("stress", "stressed", "stressful", "yes", "true", "1", "label_1")


class _Half:
    """One of the two models."""

    def __init__(self, source: str | Path) -> None:
        try:
            model, report = AutoModelForSequenceClassification.from_pretrained(
                source, dtype="float32", output_loading_info=True
            )
            tokenizer = AutoTokenizer.from_pretrained(source)
        except (OSError, ValueError) as error:
            raise InputError(
                f"'{source}' could not be loaded as a Hugging Face sequence classifier."
            ) from error
        if report["missing_keys"]:
            raise InputError(
                f"'{source}' has no trained classification head. "
                "`phraselens train transformer` can fine-tune it."
            )
        self.labels = [str(label) for _, label in sorted(model.config.id2label.items())]
        positions = getattr(model.config, "max_position_embeddings", 512) - 2
        limit = min(512, positions, tokenizer.model_max_length)
        self.tokenizer = windowed(tokenizer.backend_tokenizer, limit)
        self.digest = hashlib.sha256()
        for weight in model.parameters():
            self.digest.update(weight.detach().contiguous().numpy())
        # Decoder models refuse a batch without this, though nothing here is ever padded.
        if model.config.pad_token_id is None:
            model.config.pad_token_id = -1
        self.forward = pytorch.forward_of(model, "logits")

    def probabilities(self, texts: Sequence[str]) -> Floats:
        """A long text's logits are its windows', weighted by length."""
        sums, sizes = np.zeros((len(texts), len(self.labels))), np.zeros((len(texts), 1))
        for window in run_windows(texts, self.tokenizer, self.forward):
            sums[window.text] += window.output * len(window.tokens)
            sizes[window.text] += len(window.tokens)
        logits = sums / np.maximum(sizes, 1)
        return softmax(np.pad(logits, ((0, 0), (1, 0))) if len(self.labels) == 1 else logits)


class PairClassifier(Classifier):
    """The contexts are the labels of the context model."""

    def __init__(self, stress: str | Path, context: str | Path, stress_label: str | None) -> None:
        self._stress, self._context = _Half(stress), _Half(context)
        if len(self._context.labels) < 2:
            raise InputError(f"The context model '{context}' needs at least two labels.")
        self._column = _stress_column(self._stress.labels, stress_label)
        both = self._stress.digest.digest() + self._context.digest.digest()
        super().__init__(
            f"{Path(stress).name} + {Path(context).name}",
            hashlib.sha256(both).hexdigest()[:12],
            {"labels": self._context.labels},
        )

    def _predict(self, texts: Sequence[str]) -> Scores:
        stress = self._stress.probabilities(texts)[:, self._column]
        return Scores(stress, self._context.probabilities(texts))

    def knows(self, word: str) -> bool:
        return knows_word(self._stress.tokenizer, word)


def open_pair(name: str, folder: ModelFolder) -> PairClassifier:
    """A folder that holds the two as ``stress`` and ``context``."""
    model = PairClassifier(folder.path / "stress", folder.path / "context", None)
    model.name = name
    return model


def _stress_column(labels: list[str], wanted: str | None) -> int:
    if len(labels) == 1:
        return 1
    names = STRESS_LABELS if wanted is None else (wanted.lower(),)
    columns = [column for column, label in enumerate(labels) if label.lower() in names]
    if len(columns) != 1 or (wanted is None and len(labels) > 2):
        raise InputError(
            f"It is not clear which of the labels {', '.join(labels)} means stress. Name it with "
            "load_pair(stress_label=...), or call it 'stress' in the model's config.json."
        )
    return columns[0]
