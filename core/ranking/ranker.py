"""A loaded ranker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from safetensors.numpy import load_file

from ..arrays import Floats32, Ints
from ..errors import InputError
from ..progress import Progress
from ..registry.folders import ModelFolder
from ..signs.scan import Scan, scan
from ..text.language import knows_word, readable
from ..text.rules import BARE_WORDS, SIGNS_1, Spelling, spelling_of
from ..text.sentences import quotations
from .cleaning import own_words
from .marks import marks_of
from .networks import NETWORKS, Weights
from .result import RankerReading, RankerSettings
from .sign_network import HEAD, SIGNS, apply_network
from .tokens import read_posts

if TYPE_CHECKING:
    from ..encoders.encoder import Encoder

WEIGHTS = "network.safetensors"
OWN_WORDS = "own_words"
"""A folder with this setting leaves quotations unscored. Older ones keep their scores."""
ENGLISH = (SIGNS, "sentence-transformers/all-MiniLM-L6-v2")
"""The shipped encoders. A user's own may know other languages."""
NO_ATTENTION = -50.0
"""Added to the attention score of a post that is all quotation."""


@dataclass(frozen=True, eq=False)
class Ranker:
    """A frozen encoder and a trained network. Threads may share one."""

    name: str
    folder: ModelFolder = field(repr=False)
    encoder: "Encoder" = field(repr=False)
    weights: Weights = field(repr=False)
    spelling: Spelling

    @property
    def bias(self) -> float:
        return float(self.weights["bias"][0])

    @property
    def meaning(self) -> str:
        """What the training label really was."""
        return str(self.folder.settings["meaning"])

    @property
    def settings(self) -> RankerSettings:
        recipe = self.folder.settings["recipe"]
        return RankerSettings(
            recipe["network"], recipe["pooling"], recipe["encoder"], self.encoder.engine
        )

    def knows(self, word: str) -> bool:
        return knows_word(self.encoder.tokenizer, word)

    @property
    def sign_head(self) -> Weights:
        """The sign reader's head, which only the ``signs`` network has."""
        return {name: value for name, value in self.weights.items() if name.startswith(HEAD)}

    def read(self, texts: Sequence[str], progress: Progress | None = None) -> list[RankerReading]:
        """One reading a text. A repeated text is encoded once."""
        distinct = sorted(dict.fromkeys(texts), key=len)
        total, done = sum(len(text) + 1 for text in distinct), 0
        readings = {}
        for text, reading in self._readings(distinct):
            readings[text] = reading
            before, done = done, done + len(text) + 1
            if progress and 100 * done // total > 100 * before // total:
                progress(done / total)
        return [readings[text] for text in texts]

    def readings_in(self, posts: Sequence[Scan], encoder: "Encoder") -> list[RankerReading]:
        """From a pass of ``encoder``. A ranker that reads with another makes a pass of its own."""
        alike = encoder is self.encoder and all(post.spelling == self.spelling for post in posts)
        if alike and self.settings.network == SIGNS:
            return [self._from_scan(post) for post in posts]
        return self.read([post.text for post in posts])

    def _readings(self, texts: Sequence[str]) -> Iterator[tuple[str, RankerReading]]:
        if self.settings.network == SIGNS:
            posts = scan(self.encoder, texts, self.spelling)
            yield from ((post.text, self._from_scan(post)) for post in posts)
            return
        network = NETWORKS[self.settings.network]
        scored = [self._scored(text) for text in texts]
        for index, post in read_posts(self.encoder, scored, self.spelling):
            outputs, shares = network(self.weights, post)
            yield texts[index], self._reading(texts[index], outputs, shares, post.words, post.spans)

    def _from_scan(self, post: Scan) -> RankerReading:
        outputs, shares = apply_network(self.weights, post)
        spans = [word for sentence in post.sentences for word in sentence.words]
        return self._reading(post.text, outputs, shares, post.words, spans)

    def _scored(self, text: str) -> str:
        return own_words(text) if self.folder.settings.get(OWN_WORDS) else text

    def _reading(
        self,
        text: str,
        outputs: Floats32,
        shares: Floats32,
        words: Ints,
        spans: Sequence[tuple[int, int]],
    ) -> RankerReading:
        """``shares`` and ``words`` have an entry for each token, and ``spans`` for each word."""
        (attention, logit), scored = outputs.tolist(), self._scored(text)
        quoted = tuple(quotations(text)) if scored != text else ()
        if quoted and not scored.strip():
            attention, logit = attention + NO_ATTENTION * self._attends, min(logit, 0.0)
        marks = marks_of(text, shares, words, spans) if logit > 0 else ()
        return RankerReading(attention, logit, marks, self._can_read(scored), quoted)

    def _can_read(self, text: str) -> bool:
        return readable(text, self.knows, english=self.settings.encoder in ENGLISH)

    @property
    def _attends(self) -> bool:
        return self.settings.pooling == "attention"


def open_ranker(name: str, folder: ModelFolder) -> Ranker:
    """A folder of the kind ``ranker``."""
    from ..encoders.owner import encoder_of

    if (network := folder.settings["recipe"]["network"]) not in (*NETWORKS, SIGNS):
        raise InputError(
            f"The model in {folder.path} has a network that is newer than this release."
        )
    spelling = spelling_of(folder.settings, SIGNS_1 if network == SIGNS else BARE_WORDS)
    return Ranker(name, folder, encoder_of(folder), load_file(folder.path / WEIGHTS), spelling)
