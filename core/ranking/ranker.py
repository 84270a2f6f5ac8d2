"""A loaded ranker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from safetensors.numpy import load_file

from ..errors import InputError
from ..progress import Progress
from ..registry.folders import ModelFolder
from ..signs.head import Head
from ..signs.scan import Scan
from ..text.language import knows_word, readable
from ..text.rules import BARE_WORDS, SIGNS_1, Spelling, spelling_of
from ..text.sentences import find_lines_and_sentences, quotations
from .marks import marks_of, without
from .networks import NETWORKS, Weights
from .result import RankerReading, RankerSettings, Spans
from .sign_network import HEAD, SIGNS, apply_network, sign_features, token_pushes
from .tokens import Tokens, own_words, read_posts, scans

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

    @cached_property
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
            posts = scans(self.encoder, texts, self.spelling)
            yield from ((post.text, self._from_scan(post)) for post in posts)
            return
        scored = [own_words(text) if self._skips_quotations else text for text in texts]
        for index, post in read_posts(self.encoder, scored, self.spelling):
            yield texts[index], self._from_tokens(texts[index], scored[index], post)

    def _from_scan(self, post: Scan) -> RankerReading:
        """The sign reader's spelling has said which lines are someone else's."""
        found = sign_features(self._head, post)
        marks: Spans = ()
        quoted: Spans = ()
        attention, logit = apply_network(self.weights, found).tolist()
        if logit > 0:
            pushes = token_pushes(self.weights, found, post)
            marks = marks_of(post.sentences, pushes, post.token_sentences)
        if self._skips_quotations and (starts := [s.start for s in post.sentences if s.quoted]):
            spans = quotations(post.text)
            quoted = tuple((a, b) for a, b in spans if any(a <= start < b for start in starts))
        scored = without(post.text, quoted)
        known = readable(scored, self.knows, post.foreign, english=self._english)
        return self._reading(attention, logit, marks, known, quoted, scored)

    def _from_tokens(self, text: str, scored: str, post: Tokens) -> RankerReading:
        outputs, pushes = NETWORKS[self.settings.network](self.weights, post)
        attention, logit = outputs.tolist()
        marks: Spans = ()
        if logit > 0:
            sentences = find_lines_and_sentences(text)
            marks = marks_of(sentences, pushes, post.places_in(sentences))
        quoted = tuple(quotations(text)) if scored != text else ()
        known = readable(scored, self.knows, english=self._english)
        return self._reading(attention, logit, marks, known, quoted, scored)

    def _reading(
        self, attention: float, logit: float, marks: Spans, known: bool, quoted: Spans, scored: str
    ) -> RankerReading:
        if quoted and not scored.strip():
            attention += NO_ATTENTION * (self.settings.pooling == "attention")
            logit, marks = min(logit, 0.0), ()
        return RankerReading(attention, logit, marks, known, quoted)

    @cached_property
    def _head(self) -> Head:
        return Head(self.weights, HEAD)

    @property
    def _english(self) -> bool:
        return self.settings.encoder in ENGLISH

    @property
    def _skips_quotations(self) -> bool:
        return bool(self.folder.settings.get(OWN_WORDS))


def open_ranker(name: str, folder: ModelFolder) -> Ranker:
    """A folder of the kind ``ranker``."""
    from ..encoders.owner import encoder_of

    if (network := folder.settings["recipe"]["network"]) not in (*NETWORKS, SIGNS):
        raise InputError(
            f"The model in {folder.path} has a network that is newer than this release."
        )
    spelling = spelling_of(folder.settings, SIGNS_1 if network == SIGNS else BARE_WORDS)
    return Ranker(name, folder, encoder_of(folder), load_file(folder.path / WEIGHTS), spelling)
