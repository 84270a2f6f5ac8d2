"""From labels as a table spells them to yes and no."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self
from unicodedata import normalize

from ...errors import InputError
from ...histories.options import AmbiguousError
from ...label import ScoreLabel

BLANK = ("", "na", "n/a", "#n/a", "nan", "null", "none")
_YES = ("yes", "y", "true", "t", "positive", "stress", "stressed")
_NO = ("no", "n", "false", "f", "negative", "unstressed")
_DENIED = re.compile("(?:not|no|non) (.+)")
_USUAL_ORDERS = (
    (
        *("none", "normal", "minimal", "mild", "moderate", "moderately severe", "severe"),
        *("very severe", "extremely severe"),
    ),
    ("none", "very low", "low", "medium", "moderate", "high", "very high"),
    ("never", "rarely", "sometimes", "often", "very often", "always"),
)
_SAYS_NOTHING = ("label", "labels", "class", "target", "y", "score", "band", "outcome", "")


def spelled(written: str) -> str:
    """One spelling of a label, whatever its case and spacing."""
    label = normalize("NFKC", written).replace("−", "-").strip().casefold().rstrip(".")
    return " ".join(re.sub(r"_|(?<=[^\W\d])-", " ", label).split())


def number(written: str) -> float:
    """NaN for what is no number. A decimal comma will do."""
    try:
        value = float(written.replace(",", "."))
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


@dataclass(frozen=True)
class LabelRule:
    """Which labels count as positive. With no field set, they must be yes and no."""

    cut: str = ""
    """The lowest score or band that is positive."""
    order: tuple[str, ...] = ()
    """The bands, lowest first."""
    positive: tuple[str, ...] = ()
    """The positive values, where labels have no order."""

    @classmethod
    def of(cls, cut: object = None, order: object = None, positive: object = None) -> Self:
        """From a user's choices. A list can also be text with commas."""
        rule = cls("" if cut is None else spelled(str(cut)), _listed(order), _listed(positive))
        if rule.positive and (rule.cut or rule.order):
            raise InputError("Give either a cut or the positive labels, not both.")
        if rule.order and rule.cut not in rule.order[1:]:
            raise InputError("Give a cut that is one of the order's bands, other than the lowest.")
        return rule

    @classmethod
    def stored(cls, label: Mapping[str, Any]) -> Self:
        """From the ``label`` in a model's settings."""
        return cls(label["cut"], tuple(label["order"]), tuple(label["positive"]))

    def __bool__(self) -> bool:
        return bool(self.cut or self.positive)

    def __str__(self) -> str:
        if self.cut:
            return f"{self.cut} or {'above' if self.order else 'more'}"
        return " or ".join(self.positive)

    def settled(self, labels: Collection[str]) -> Self:
        """The rule for these spelled labels, with what they make plain filled in."""
        given = {label for label in labels if label not in BLANK}
        if self.cut and not self.order and math.isnan(number(self.cut)):
            for order in _USUAL_ORDERS:
                if self.cut in order[1:] and given <= set(order):
                    return replace(self, order=order)
            raise AmbiguousError("The order of these labels is not known.", "order")
        if not self and not are_yes_or_no(given) and len(given) == 2:
            for label in given:
                if (denied := _DENIED.fullmatch(label)) and denied[1] in given:
                    return replace(self, positive=(denied[1],))
        return self

    def decide(self, label: str, where: str) -> bool | None:
        """``None`` for a blank. A message never quotes a label, which might be a post."""
        if label in self.order:
            return self.order.index(label) >= self.order.index(self.cut)
        if self.positive and (label == "none" or label not in BLANK):
            return label in self.positive or any(number(label) == number(p) for p in self.positive)
        if label in BLANK:
            return None
        if self.order:
            raise InputError(f"The label at {where} is not one of {', '.join(self.order)}.")
        if self.cut:
            if math.isnan(score := number(label)):
                raise InputError(f"The label at {where} is no number, though the cut is one.")
            return score >= number(self.cut)
        if (answer := _yes_or_no(label)) is None:
            raise AmbiguousError(
                f"The label at {where} is not 1 or 0, yes or no, or true or false. Correct it, "
                "state a cut for scores or bands, name the positive labels, or choose another "
                "label column.",
                "labels_meaning",
            )
        return answer


@dataclass(frozen=True)
class Labelling:
    """How a model's training labels were read. A test table is then read in the same way."""

    name: str
    column: str
    rule: LabelRule

    @property
    def label(self) -> ScoreLabel:
        return ScoreLabel(self.name, "" if self.rule.positive == (self.name,) else str(self.rule))

    @property
    def settings(self) -> dict[str, Any]:
        """For the manifest. A plain stress model needs none."""
        if self.label == ScoreLabel() and spelled(self.column) in ("label", "stress", "stressed"):
            return {}
        return {"label": {**asdict(self.label), "column": self.column, **asdict(self.rule)}}


def name_of(column: str, rule: LabelRule, labels: Collection[str], *, contexts: bool) -> str:
    """What the table itself calls its label. One with contexts and no other name is of stress."""
    column = spelled(column)
    if column in ("stress", "stressed", "stress label") or {"stress", "stressed"} & set(labels):
        return "stress"
    if column not in _SAYS_NOTHING:
        return re.sub("^(?:is|has) | label$", "", column)
    if len(rule.positive) == 1 and math.isnan(number(rule.positive[0])):
        return rule.positive[0]
    return "stress" if contexts and not rule else "the label"


def are_yes_or_no(labels: Collection[str]) -> bool:
    return all(label in BLANK or _yes_or_no(label) is not None for label in labels)


def _yes_or_no(label: str) -> bool | None:
    if (value := number(label)) in (0, 1):
        return value == 1
    denied = _DENIED.fullmatch(label)
    if label in _NO or (denied and denied[1] in ("stress", "stressed")):
        return False
    return True if label in _YES else None


def _listed(given: object) -> tuple[str, ...]:
    if given is None:
        return ()
    if isinstance(given, str) or not isinstance(given, Sequence):
        given = str(given).split(",")
    return tuple(dict.fromkeys(filter(None, (spelled(str(item)) for item in given))))
