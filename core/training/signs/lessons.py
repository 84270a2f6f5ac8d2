"""Everything that a sign reader is trained on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...errors import InputError
from ...signs.concepts import CONCEPTS, READ_FIRST
from ...signs.reader import SignReader
from ...text.language import all_english
from .labelled import LabelledText, tenth

ENOUGH_TO_SPLIT = 1000


@dataclass(frozen=True)
class SignLessons:
    train: Sequence[LabelledText]
    tuning: Sequence[LabelledText]
    """Never trained on. They calibrate the reader."""
    read_first: Sequence[str] = READ_FIRST
    adds_to: SignReader | None = None
    """The reader whose concepts are kept beside the table's."""

    @cached_property
    def counts(self) -> Counter[str]:
        """Each concept's labels in training."""
        return Counter(label.concept for item in self.train for label in item.labels)

    @property
    def english(self) -> bool:
        """If not, the reader is left to try any language whose words its tokenizer holds."""
        return all_english([item.text for item in self.train])

    @property
    def concepts(self) -> list[str]:
        """Those of the shipped reader in their usual order, then a team's own."""
        found = {label.concept for item in (*self.train, *self.tuning) for label in item.labels}
        found |= {*self.adds_to.concepts} if self.adds_to else set()
        return [*(name for name in CONCEPTS if name in found), *sorted(found - set(CONCEPTS))]


def lessons_from(
    texts: Sequence[LabelledText], read_first: Sequence[str], adds_to: SignReader | None = None
) -> SignLessons:
    """A tenth of a large table's groups is held out. A small one is all needed for training."""
    if adds_to:  # its own lines supply what the table lacks, and it is calibrated already
        return SignLessons(texts, (), read_first, adds_to)
    if not any(item.labels for item in texts):
        raise InputError("No sentence has a concept. Check --concept-column.")
    if all(item.labels for item in texts) and len(SignLessons(texts, ()).concepts) == 1:
        raise InputError("Every sentence has the one concept. Add some whose concept is none.")
    held = [len(texts) >= ENOUGH_TO_SPLIT and tenth(item.group) == 0 for item in texts]
    if 2 * sum(held) > len(texts):  # one group holds most of the table
        return SignLessons(texts, (), read_first)
    train, tuning = ([x for x, h in zip(texts, held, strict=True) if h == side] for side in (0, 1))
    return SignLessons(train, tuning, read_first)
