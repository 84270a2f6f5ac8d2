"""What ``explain`` returns. Offsets are characters of the whole post, whichever passage it was."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from ..label import STRESS, ScoreLabel
from ..notebook import Drawable
from ..signs.result import NOT_READ, Signs
from .constraints import Settings

if TYPE_CHECKING:
    import pandas as pd

FORMAT = "phraselens-explanation"
DRIVERS_FORMAT = "phraselens-drivers"
VERSION = 1
STRESSED = 0.5
CLEAR_CONTEXT = 0.6
PHRASE_SETS = ("dependent", "independent")
_OF_DRIVERS = ("phrases", "stress", "stress_alone", "stress_without")


class Contexts(Mapping[str, float]):
    """The probability of each context. Read-only."""

    def __init__(self, names: Iterable[str], probabilities: Iterable[float]) -> None:
        self._values = dict(zip(names, map(float, probabilities), strict=True))

    def __getitem__(self, name: str) -> float:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return repr(self._values)


def clear_context(context: Mapping[str, float]) -> str | None:
    """The likeliest context, where the model is fairly sure of it."""
    name = max(context, key=context.__getitem__)
    return name if len(context) > 1 and context[name] >= CLEAR_CONTEXT else None


@dataclass(frozen=True)
class Phrase:
    """A slice of the post, scored on its own text."""

    start: int
    end: int
    text: str
    stress: float
    entropy: float
    context: Mapping[str, float]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return vars(self) | {"context": dict(self.context)}


@dataclass(frozen=True)
class Explanation:
    """Phrases in reading order, with their reward and their mean stress and entropy.

    With the plain preset there may be no phrases, and then there are no means.
    """

    phrases: tuple[Phrase, ...]
    reward: float
    stress: float | None
    entropy: float | None
    share: float
    """The share of the passage's words that the phrases hold."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return vars(self) | {"phrases": [phrase.to_dict() for phrase in self.phrases]}


@dataclass(frozen=True)
class ScoredPassage:
    """A part of the post. Together the passages hold every character."""

    start: int
    end: int
    stress: float
    readable: bool = True
    """False where the model knows too few of its words for ``stress`` to mean something."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)


@dataclass(frozen=True)
class Driver:
    """A slice of the post."""

    start: int
    end: int
    text: str

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return asdict(self)


@dataclass(frozen=True)
class Drivers(Drawable):
    """The phrases that drive the score of ``text[start:end]``: a short post, or one passage."""

    text: str
    phrases: tuple[Driver, ...]
    stress: float
    stress_alone: float
    """The model's score for the phrases, joined by spaces."""
    stress_without: float
    """The model's score for what is left when they are deleted."""
    start: int
    end: int
    readable: bool
    notes: tuple[str, ...]
    model: str
    model_checksum: str
    share: float
    seed: int
    label: ScoreLabel = STRESS

    @property
    def stressed(self) -> bool:
        """Whether the model finds stress here. If not, the phrases are no evidence of any."""
        return self.readable and self.stress >= STRESSED

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {
            "format": DRIVERS_FORMAT,
            "version": VERSION,
            **{name: value for name, value in vars(self).items() if name != "label"},
            "construct": asdict(self.label),
            "stressed": self.stressed,
            "phrases": [phrase.to_dict() for phrase in self.phrases],
            "notes": list(self.notes),
        }


@dataclass(frozen=True)
class Result(Drawable):
    """Both explanations of one passage of a post, and what made them."""

    text: str
    stress: float
    context: Mapping[str, float]
    dependent: Explanation | None
    independent: Explanation | None
    notes: tuple[str, ...]
    passages: tuple[ScoredPassage, ...]
    passage: int
    """The index of the passage explained, which ``stress`` and ``context`` describe."""
    readable: bool
    """False where the model knows too few of the words for any score to mean something."""
    boundaries: str
    """The boundaries used: ``words`` where clauses were asked for and admitted no answer."""
    model: str
    model_checksum: str
    context_set: str
    settings: Settings
    label: ScoreLabel = STRESS
    """What ``stress`` is the probability of. ``label.say`` words a sentence for it."""
    signs: Signs = NOT_READ
    """Of the whole post, whichever passage was explained."""
    drivers: Drivers | None = None
    """Of the same passage, where ``settings.drivers`` asks for them."""
    others: tuple["Result", ...] = ()
    """The post's other stressed passages, where all were asked for."""

    @property
    def parts(self) -> list["Result"]:
        """This result and the ``others``, in the order of the post."""
        return sorted((self, *self.others), key=lambda part: part.passage)

    @property
    def stressed(self) -> bool:
        """Whether the model finds stress here. If not, the phrases are no evidence of any."""
        return self.readable and self.stress >= STRESSED

    def to_frame(self) -> "pd.DataFrame":
        """A row a phrase, with its context if that is clear. Empty where there is no stress."""
        import pandas as pd

        rows = [
            (kind, p.start, p.end, p.text, p.stress, p.entropy, clear_context(p.context))
            for kind in PHRASE_SETS
            if self.stressed and getattr(self, kind)
            for p in getattr(self, kind).phrases
        ]
        columns = ["kind", "start", "end", "text", "stress", "entropy", "context"]
        return pd.DataFrame(rows, columns=columns)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {
            "format": FORMAT,
            "version": VERSION,
            **{name: value for name, value in vars(self).items() if name != "label"},
            "stressed": self.stressed,
            "construct": asdict(self.label),
            **self._of_the_passage(),
            "others": [other._of_the_passage() for other in self.others],
            "passages": [passage.to_dict() for passage in self.passages],
            "settings": asdict(self.settings),
            "signs": self.signs.to_dict(),
        }

    def _of_the_passage(self) -> dict[str, Any]:
        drivers = self.drivers.to_dict() if self.drivers else {}
        return {
            "passage": self.passage,
            "stress": self.stress,
            "context": dict(self.context),
            "dependent": self.dependent and self.dependent.to_dict(),
            "independent": self.independent and self.independent.to_dict(),
            "drivers": {name: drivers[name] for name in _OF_DRIVERS} if drivers else None,
            "boundaries": self.boundaries,
            "notes": list(self.notes),
        }
