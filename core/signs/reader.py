"""A loaded sign reader."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file

from ..arrays import Floats32
from ..registry.folders import ModelFolder
from ..text.language import ENGLISH, knows_word, readable
from ..text.rules import SIGNS_1, Spelling, spelling_of
from .concepts import DETAILS, PRESENT, STATUSES, SUICIDE
from .decision import NO_SIGN, OWN, decide
from .head import DETAIL, Head, detail_of
from .result import Sign, Signs, SignSettings
from .scan import Scan, scan
from .words import word_logits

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

    @cached_property
    def head(self) -> Head:
        return Head(self.weights)

    @property
    def concepts(self) -> list[str]:
        return list(self.folder.settings["concepts"])

    @property
    def read_first(self) -> list[str]:
        return list(self.folder.settings["read_first"])

    @property
    def settings(self) -> SignSettings:
        return SignSettings.from_dict(self.folder.settings["decision"])

    def read(self, texts: Sequence[str]) -> Iterator[Signs]:
        """Each text's signs, in the order given."""
        return map(self.signs_in, scan(self.encoder, texts, self.spelling))

    def signs_in(self, post: Scan) -> Signs:
        """From a pass of this reader's encoder, which other models may have used too."""
        logits, concepts, settings = self.head(post), self.concepts, self.settings
        quoted = np.array([sentence.quoted for sentence in post.sentences], bool)
        urgent = np.array([concept in self.read_first for concept in concepts])
        words = word_logits(self.weights, concepts, post, logits.stated)
        decided = decide(logits.stated, logits.statuses, words, quoted, urgent, settings)
        found = []
        for place in zip(*np.nonzero(decided.statuses != NO_SIGN), strict=True):
            number, column = place
            start, end = post.sentences[number].start, post.sentences[number].end
            status, firm = STATUSES[decided.statuses[place]], bool(decided.firm[place])
            detail = None
            if concepts[column] == SUICIDE and status in STATUSES[:OWN] and self._tells_details:
                tokens = post.token_sentences == number
                attention = logits.attention[tokens, column]
                detail = DETAILS[detail_of(self.weights, post.vectors[tokens], attention)]
            first = firm and status == PRESENT and bool(urgent[column])
            text, sure = post.text[start:end], float(decided.confidence[place])
            sign = Sign(concepts[column], status, start, end, text, sure, first, firm, detail)
            found.append(sign)
        return Signs(
            tuple(found),
            self.can_read(post),
            self.unread(post),
            self.name,
            self.folder.checksum,
            settings,
        )

    def knows(self, word: str) -> bool:
        return knows_word(self.encoder.tokenizer, word)

    def can_read(self, post: Scan) -> bool:
        """The answer adds a warning, and never removes a sign. Emoji alone can be read."""
        if self._english:
            return not post.foreign(post.text)
        return readable(post.text, self.knows, english=False)

    def unread(self, post: Scan) -> tuple[tuple[int, int], ...]:
        """The start and end of each sentence in another language."""
        spans = ((sentence.start, sentence.end) for sentence in post.sentences)
        return tuple((a, b) for a, b in spans if self._english and post.foreign(post.text[a:b]))

    @property
    def _tells_details(self) -> bool:
        return f"{DETAIL}bias" in self.weights

    @property
    def _english(self) -> bool:
        return bool(self.folder.settings.get(ENGLISH, True))


def open_reader(name: str, folder: ModelFolder) -> SignReader:
    """A folder of the kind ``signs``."""
    from ..encoders.owner import encoder_of

    spelling = spelling_of(folder.settings, SIGNS_1)
    return SignReader(name, folder, encoder_of(folder), load_file(folder.path / WEIGHTS), spelling)
