"""What ``find_signs`` returns."""

from collections.abc import Iterator, Mapping, Sequence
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
    """The chance that the sentence states the concept: as the writer's own where the status is
    present or past, and otherwise not as their own. It is no measure of risk."""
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
    """How a reader's chances become signs."""

    threshold: float = 0.5
    """The least confidence that makes a sign of a concept that is not urgent."""
    lean: float = 0.0
    """Added to the logit of ``present``, which is the status to give where it is unclear."""
    firm: float = 0.5
    """The least confidence that makes an urgent sign firm."""
    possible: float = 0.2
    """The least chance, from its sentence alone, that keeps an urgent sign in view as possible."""
    calibration: tuple[float, ...] | None = None
    """The weights of ``decision.evidence``. A reader without them has firm signs only, each where
    its concept's chance reaches ``threshold``."""

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "SignSettings":
        weights = values.get("calibration")
        return cls(**{**values, "calibration": weights and tuple(weights)})

    def to_dict(self) -> dict[str, Any]:
        """Plain values, of the settings that this reader uses."""
        if self.calibration is None:
            return {"threshold": self.threshold, "lean": self.lean}
        return asdict(self) | {"calibration": list(self.calibration)}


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
            "settings": self.settings.to_dict(),
        }


NOT_READ = Signs((), False, (), "", "", SignSettings())
"""For a result that was made without a sign reader."""
