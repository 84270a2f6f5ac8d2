"""What ``train`` returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..classifiers.classifier import Classifier
from .evaluation import Evaluation

FORMAT = "phraselens-training"
VERSION = 1


@dataclass(frozen=True, repr=False)
class Training:
    """A new model, and how it does on posts that it had not learnt from."""

    model: Classifier
    folder: Path
    held_out: Evaluation | None
    """``None`` where the table is too small to hold any posts out."""
    method: str
    """How the posts were held out, in a sentence."""
    warnings: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "model": self.model.name,
            "model_checksum": self.model.checksum,
            "label": vars(self.model.label).copy(),
            "held_out": self.held_out and self.held_out.to_dict(),
            "method": self.method,
            "warnings": list(self.warnings),
        }

    def __repr__(self) -> str:
        figures = [self.method, repr(self.held_out)] if self.held_out else []
        return "\n".join([*figures, *(f"Warning: {warning}" for warning in self.warnings)])
