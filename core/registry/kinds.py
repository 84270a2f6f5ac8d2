"""The kinds of model folder. A new kind is a file with an opener, and a line here."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    """The job that a model does. Models of one role can take each other's place."""

    STRESS = "stress"
    RANKER = "ranker"
    SIGNS = "signs"
    ENCODER = "encoder"


@dataclass(frozen=True)
class Kind:
    role: Role
    opener: str
    """``module:name`` within core, of what makes a model of a name and a ``ModelFolder``.

    It is imported only when such a model is loaded.
    """


PAIR = "pair"
"""Two Hugging Face classifiers in one folder, which has no manifest to name its kind."""

KINDS = {
    "transformer": Kind(Role.STRESS, "classifiers.transformer:TransformerClassifier"),
    "bnb": Kind(Role.STRESS, "classifiers.counts:CountClassifier"),
    "mnb": Kind(Role.STRESS, "classifiers.counts:CountClassifier"),
    "svm": Kind(Role.STRESS, "classifiers.counts:CountClassifier"),
    "mlp": Kind(Role.STRESS, "classifiers.counts:CountClassifier"),
    PAIR: Kind(Role.STRESS, "classifiers.pair:open_pair"),
    "ranker": Kind(Role.RANKER, "ranking.ranker:open_ranker"),
    "signs": Kind(Role.SIGNS, "signs.reader:open_reader"),
    "encoder": Kind(Role.ENCODER, "encoders.owner:open_encoder"),
}


def kinds_of(role: Role) -> list[str]:
    """The kinds that a manifest can name for this role."""
    return [name for name, kind in KINDS.items() if kind.role == role and name != PAIR]
