"""A loaded sign reader."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file

from ..arrays import Floats32
from ..registry.folders import ModelFolder
from ..text.language import foreign, knows_word, readable
from ..text.rules import SIGNS_1, Spelling, spelling_of
from .concepts import OTHER, PRESENT, STATUSES
from .head import apply_head, decide
from .result import Sign, Signs, SignSettings
from .scan import Scan, scan

if TYPE_CHECKING:
    from ..encoders.encoder import Encoder

WEIGHTS = "head.safetensors"


@dataclass(frozen=True, eq=False)
class SignReader:
    """A fine-tuned encoder and its head. Threads may share one."""

    name: str
    folder: ModelFolder = field(repr=False)
    encoder: "Encoder" = field(repr=False)
    weights: Mapping[str, Floats32] = field(repr=False)
    spelling: Spelling

    @property
    def concepts(self) -> list[str]:
        return list(self.folder.settings["concepts"])

    @property
    def read_first(self) -> list[str]:
        return list(self.folder.settings["read_first"])

    @property
    def settings(self) -> SignSettings:
        return SignSettings(**self.folder.settings["decision"])

    def read(self, texts: Sequence[str]) -> Iterator[Signs]:
        """Each text's signs, in the order given."""
        return map(self.signs_in, scan(self.encoder, texts, self.spelling))

    def signs_in(self, post: Scan) -> Signs:
        """From a pass of this reader's encoder, which other models may have used too."""
        logits = apply_head(self.weights, post)
        confidence, statuses = decide(logits.stated, logits.statuses, self.settings)
        spell = self.spelling.spell
        spelled = [" ".join(spell(post.text[a:b]) for a, b in s.words) for s in post.sentences]
        # One sentence of figures or slang can look foreign, so its unknown words do not count.
        unread = [self._english and foreign(text) for text in spelled]
        concepts, urgent, found = self.concepts, self.read_first, []
        for number, column in zip(*np.nonzero(statuses >= 0), strict=True):
            sentence, concept = post.sentences[number], concepts[column]
            if not unread[number]:
                status = OTHER if sentence.quoted else STATUSES[statuses[number, column]]
                first = status == PRESENT and concept in urgent
                start, end, sure = sentence.start, sentence.end, float(confidence[number, column])
                found.append(Sign(concept, status, start, end, post.text[start:end], sure, first))
        return Signs(
            tuple(found),
            self.can_read(" ".join(spelled)),
            tuple((sentence.start, sentence.end) for sentence in compress(post.sentences, unread)),
            self.name,
            self.folder.checksum,
            self.settings,
        )

    def knows(self, word: str) -> bool:
        return knows_word(self.encoder.tokenizer, word)

    def can_read(self, text: str) -> bool:
        return not foreign(text, self.knows) if self._english else readable([text], self.knows)

    @property
    def _english(self) -> bool:
        return bool(self.folder.settings.get("english", True))


def open_reader(name: str, folder: ModelFolder) -> SignReader:
    """A folder of the kind ``signs``."""
    from ..encoders.owner import encoder_of

    spelling = spelling_of(folder.settings, SIGNS_1)
    return SignReader(name, folder, encoder_of(folder), load_file(folder.path / WEIGHTS), spelling)
