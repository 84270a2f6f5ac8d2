"""A fine-tuned encoder with a stress head and one head for each context set."""

from collections.abc import Sequence

from safetensors.numpy import load_file

from ..arrays import Floats
from ..encoders.encoder import Engine
from ..encoders.owner import encoder_of
from ..errors import InputError
from ..registry.folders import ModelFolder
from ..text.language import knows_word
from ..text.rules import AS_WRITTEN, spelling_of
from .classifier import Classifier, Scores
from .heads import pool, probabilities


class TransformerClassifier(Classifier):
    """A model folder of the kind ``transformer``."""

    def __init__(self, name: str, folder: ModelFolder, engine: Engine = "onnx-int8") -> None:
        super().__init__(name, folder.checksum, dict(folder.settings["context_sets"]))
        self.spelling = spelling_of(folder.settings, AS_WRITTEN)
        self._heads = load_file(folder.path / "heads.safetensors")
        if "stressors.tokens" in self._heads and "stressors.hidden" not in self._heads:
            raise InputError(
                f"{name} is a copy of the transformer that PhraseLens 0.1.0 shipped, and only that "
                "release runs it. Use this release's model, transformer, instead."
            )
        self.folder, self._encoder = folder, encoder_of(folder, engine)

    def predict_heads(self, texts: Sequence[str]) -> dict[str, Floats]:
        """The probabilities of ``stress`` and of every context set, from one pass."""
        pooled = pool(self._encoder, [self.spell(text) for text in texts])
        heads = ("stress", *self.context_sets)
        return {head: probabilities(self._heads, head, pooled) for head in heads}

    def _predict(self, texts: Sequence[str]) -> Scores:
        heads = self.predict_heads(texts)
        return Scores(heads["stress"][:, 1], heads[self.context_set])

    def knows(self, word: str) -> bool:
        return knows_word(self._encoder.tokenizer, word)
