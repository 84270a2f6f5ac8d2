"""What ``find_signs`` returns."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any, overload

from ..notebook import Drawable

if TYPE_CHECKING:
    import pandas as pd

FORMAT = "phraselens-signs"
VERSION = 1


@dataclass(frozen=True, slots=True)
class Sign:
    """Something that a sentence says. It is a prompt to ask, not a finding about the writer."""

    concept: str
    status: str
    start: int
    end: int
    text: str
    confidence: float
    """How sure the reader is that the sentence speaks of the concept. It is no measure of risk."""
    read_first: bool
    """A firm, present sign of an urgent concept."""
    firm: bool = True
    """False for a possible sign, which is a question for the clinician and enters no count."""
    detail: str | None = None
    """What a suicide sign speaks of: one of ``DETAILS``. None for every other concept."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)


@dataclass(frozen=True)
class SignSettings:
    threshold: float = 0.5
    """The least confidence that makes a sign."""
    lean: float = 0.0
    """Added to the logit of ``present``, which is the status to give where it is unclear."""


@dataclass(frozen=True)
class Signs(Drawable, Sequence[Sign]):
    """One post's signs in text order. None found is no all-clear: the reader can miss things."""

    found: tuple[Sign, ...]
    readable: bool
    """False where the reader knows too few of the words, as in another language."""
    unread: tuple[tuple[int, int], ...]
    """The start and end of each sentence that it could not read."""
    model: str
    model_checksum: str
    settings: SignSettings

    @overload
    def __getitem__(self, index: int) -> Sign: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Sign, ...]: ...
    def __getitem__(self, index: int | slice) -> Sign | tuple[Sign, ...]:
        return self.found[index]

    def __len__(self) -> int:
        return len(self.found)

    def __iter__(self) -> Iterator[Sign]:
        return iter(self.found)

    def to_frame(self) -> "pd.DataFrame":
        """A row a sign."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self), columns=[field.name for field in fields(Sign)])

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "signs": [sign.to_dict() for sign in self],
            "readable": self.readable,
            "unread": [list(span) for span in self.unread],
            "model": self.model,
            "model_checksum": self.model_checksum,
            "settings": asdict(self.settings),
        }


NOT_READ = Signs((), False, (), "", "", SignSettings())
"""For a result that was made without a sign reader."""
