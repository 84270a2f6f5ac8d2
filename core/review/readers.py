"""The models behind a reading list, and the one encoder pass that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..arrays import Floats32
from ..classifiers.classifier import Classifier
from ..classifiers.load import load_model
from ..errors import InputError
from ..ranking.load import load_ranker
from ..ranking.ranker import Ranker
from ..registry import catalogue
from ..registry.kinds import Role
from ..signs.find import load_reader
from ..signs.reader import SignReader
from ..signs.scan import Scan, scan
from .findings import Finding, Findings, ModelUsed, RankerUsed

STRESS, AREAS, SCREEN = "transformer", "stressors", "mnb"


@dataclass(frozen=True)
class Readers:
    """The stress models load at first use, so that the first findings do not wait for them."""

    signs: SignReader
    rankers: tuple[Ranker, ...]

    @property
    def stress(self) -> Classifier:
        return load_model(STRESS, contexts=AREAS)

    @property
    def screen(self) -> Classifier:
        """A count model, quick enough to pick the posts for ``stress``."""
        return load_model(SCREEN)

    def no_findings(self) -> Findings:
        """To be filled by these models."""
        rankers = tuple(map(_described, self.rankers))
        models = (
            ModelUsed("signs", self.signs.name, self.signs.folder.checksum),
            *(ModelUsed("ranking", ranker.name, ranker.checksum) for ranker in rankers),
            ModelUsed("stress", STRESS, catalogue.find(STRESS, Role.STRESS).checksum),
            ModelUsed("screening for stress", SCREEN, catalogue.find(SCREEN, Role.STRESS).checksum),
        )
        return Findings(models, rankers, tuple(self.signs.concepts), tuple(self.signs.read_first))

    def read(self, texts: Sequence[str]) -> dict[str, Finding]:
        """All their token vectors are held at once, so give a few texts at a time."""
        encoder = self.signs.encoder
        scans = list(scan(encoder, texts, self.signs.spelling))
        readings = {ranker.name: ranker.readings_in(scans, encoder) for ranker in self.rankers}
        return {
            post.text: Finding(
                self.signs.signs_in(post),
                {name: found[place] for name, found in readings.items()},
                tuple((sentence.start, sentence.end) for sentence in post.sentences),
                sentence_vectors(post).astype(np.float16),
            )
            for place, post in enumerate(scans)
        }

    def meaning_of(self, text: str) -> Floats32:
        """A vector to compare with those of the findings."""
        (post,) = scan(self.signs.encoder, [text], self.signs.spelling)
        return np.asarray(post.vectors.sum(axis=0) / max(len(post.ids), 1))


def load_readers(
    signs: str | Path | SignReader | None = None,
    rankers: Sequence[str | Path | Ranker] | None = None,
) -> Readers:
    """By default, the shipped sign reader and every shipped ranker."""
    if isinstance(rankers, str | Path | Ranker):
        rankers = [rankers]
    loaded = tuple(map(load_ranker, catalogue.names(Role.RANKER) if rankers is None else rankers))
    if len({ranker.name for ranker in loaded}) < len(loaded):
        raise InputError("Two of the rankers have the same name. Give each once, or rename one.")
    return Readers(load_reader(signs), loaded)


def sentence_vectors(post: Scan) -> Floats32:
    """The mean of each sentence's tokens, or zeros where it has none."""
    means = np.zeros((len(post.sentences), post.vectors.shape[1]), np.float32)
    held, firsts, sizes = np.unique(post.token_sentences, return_index=True, return_counts=True)
    if len(held):
        means[held] = np.add.reduceat(post.vectors, firsts) / sizes[:, None]
    return means


def _described(ranker: Ranker) -> RankerUsed:
    checksum = ranker.folder.checksum
    return RankerUsed(ranker.name, checksum, ranker.bias, ranker.meaning, ranker.settings)
