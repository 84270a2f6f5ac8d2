"""A row's results and their columns, for ``analyse``, ``batch``, comparisons and the Study page."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from ..classifiers.classifier import Classifier
from ..cores import portions
from ..errors import InputError, NoRoomError
from ..phrases.constraints import Settings
from ..phrases.explain import Explainer
from ..phrases.result import PHRASE_SETS, STRESSED, Result, clear_context
from ..reading.pipeline import Pipeline
from ..reading.record import Record
from ..reports.masked import masked_result, masked_signs
from ..reports.signs.wording import in_reading_order, possible_urgent
from ..signs.concepts import DETAILS, PRESENT
from ..signs.find import load_reader
from ..signs.result import NOT_READ, Signs
from ..text.limits import EXPLAINED_CHARACTERS, POST_CHARACTERS, check_post

JOINT = " | "
NO_CLEAR_SITUATION = "no clear situation"
SEARCH_COST, COSTLY_SEARCH_COST = 10, 40
"""About how many times as long a row takes with phrases: from a count model, and from another."""

# Each column's type in pandas.
STRESS_COLUMNS = {
    "stress": "float64",
    "stressed": "boolean",
    "readable": "boolean",
    "situation": "str",
    "situation_probability": "float64",
}
PHRASE_COLUMNS = {"phrases": "str", "dependent_phrases": "str", "independent_phrases": "str"}
SIGN_COLUMNS = {
    "read_first": "boolean",
    "signs": "str",
    "sign_sentences": "str",
    "suicide_detail": "str",
    "possible_signs": "str",
    "possible_sentences": "str",
    "signs_readable": "boolean",
}
Cells = dict[str, Any]


@dataclass(frozen=True)
class RowResult:
    """What the models made of one row, or the ``error`` that says why they could not read it."""

    stress: float | None = None
    """Of the post's most stressed passage. ``None`` where the model cannot read the post."""
    context: Mapping[str, float] = field(default_factory=dict)
    signs: Signs = NOT_READ
    explanation: Result | None = None
    error: str = ""

    @classmethod
    def explained(cls, result: Result) -> "RowResult":
        return cls(result.stress if result.readable else None, result.context, result.signs, result)

    def masked(self, masked_post: str) -> "RowResult":
        """The same, with each phrase and sentence cut from the masked post."""
        if self.explanation:
            return self.explained(masked_result(self.explanation))
        return replace(self, signs=masked_signs(self.signs, masked_post))


RowInput: TypeAlias = str | RowResult
"""A row's post. A row that has none already has its result, which is an error."""


def skipped(reason: str) -> RowResult:
    """The result of a row that has no post."""
    return RowResult(error=f"Skipped: {reason}.")


def sign_column(concept: str) -> str:
    """The name of a concept's 0 or 1 column, such as ``sign_self_harm``."""
    return "sign_" + re.sub(r"\W+", "_", concept)


@dataclass(frozen=True)
class Analyser:
    """Any of the three may be left out. It can be sent to another process."""

    model: Classifier | None
    settings: Settings | None
    """How to search for the model's phrases."""
    reader: str | None
    """The sign reader's name or folder."""

    def __call__(self, rows: Sequence[RowInput]) -> list[RowResult]:
        """A result for each row, in order. The models read the rows together."""
        rows = [self._checked(row) for row in rows]
        texts = list(dict.fromkeys(row for row in rows if isinstance(row, str)))
        pipeline = Pipeline(
            signs=load_reader(self.reader) if self.reader else None,
            stress=None if self.settings else self.model,  # a search scores the post itself
        )
        found = dict(zip(texts, map(self._result, texts, pipeline.read(texts)), strict=True))
        return [found[row] if isinstance(row, str) else row for row in rows]

    def cost(self, row: RowInput) -> int:
        """The work in a row, in characters read without a search."""
        if not isinstance(row, str):
            return 0
        if not (self.model and self.settings):
            return len(row)
        return len(row) * (COSTLY_SEARCH_COST if self.model.costly else SEARCH_COST)

    def steps(
        self, rows: Iterable[tuple[int, RowInput]], cost: int
    ) -> Iterator[dict[int, RowInput]]:
        """These numbered rows, in groups that each take about this much work."""
        return map(dict, portions(rows, lambda numbered: self.cost(numbered[1]), cost))

    @property
    def concepts(self) -> list[str]:
        return load_reader(self.reader).concepts if self.reader else []

    @property
    def columns(self) -> dict[str, str]:
        """The name and pandas type of each column that ``cells`` can fill."""
        return {
            **(STRESS_COLUMNS if self.model else {}),
            **(PHRASE_COLUMNS if self.settings else {}),
            **(SIGN_COLUMNS if self.reader else {}),
            **dict.fromkeys(map(sign_column, self.concepts), "Int64"),
            **({"notes": "str"} if self.model else {}),
            "error": "str",
        }

    def cells(self, results: Iterable[RowResult]) -> Iterator[Cells]:
        """Each result's cells, by column. A cell that has no value may be left out."""
        concepts = self.concepts
        for result in results:
            if result.error:
                yield {"error": result.error}
                continue
            cells = _stress_cells(result) if self.model else {}
            cells |= _phrase_cells(result.explanation) if result.explanation else {}
            yield cells | (sign_cells(result.signs, concepts) if self.reader else {})

    def _checked(self, row: RowInput) -> RowInput:
        try:
            if isinstance(row, str):
                check_post(row, EXPLAINED_CHARACTERS if self.model else POST_CHARACTERS)
        except InputError as error:
            return RowResult(error=str(error))
        return row

    def _result(self, text: str, record: Record) -> RowResult:
        if self.model and self.settings:
            try:
                explainer = Explainer(text, self.model, record.signs)
                explain = explainer.explain_all if self.settings.preset else explainer.explain
                return RowResult.explained(explain(self.settings))
            except NoRoomError:
                raise
            except InputError as error:
                return RowResult(error=str(error))
        if record.stress and record.stress.readable:
            return RowResult(record.stress.score, record.stress.context, record.signs)
        return RowResult(signs=record.signs)


def _stress_cells(result: RowResult) -> Cells:
    if result.stress is None:
        return {"stressed": False, "readable": False, "notes": ""}
    name = clear_context(result.context)
    return {
        "stress": result.stress,
        "stressed": result.stress >= STRESSED,
        "readable": True,
        "situation": (name or NO_CLEAR_SITUATION) if len(result.context) > 1 else None,
        "situation_probability": result.context[name] if name else None,
        "notes": "",
    }


def _phrase_cells(result: Result) -> Cells:
    """The phrases of a passage that is not stressed are no evidence, so they are left out."""
    parts = [part for part in result.parts if part.stressed]
    sets = {kind: filter(None, [getattr(part, kind) for part in parts]) for kind in PHRASE_SETS}
    phrases = {kind: [p for found in each for p in found.phrases] for kind, each in sets.items()}
    both = {(p.start, p.end): p.text for each in phrases.values() for p in each}
    return {
        "phrases": JOINT.join(both[span] for span in sorted(both)),
        **{f"{kind}_phrases": JOINT.join(p.text for p in each) for kind, each in phrases.items()},
        "notes": " ".join(result.notes),
    }


def sign_cells(signs: Signs, concepts: Sequence[str]) -> Cells:
    """A possible sign is shown if it is urgent, and is never counted."""
    firm = in_reading_order(sign for sign in signs if sign.firm)
    present = [sign for sign in firm if sign.status == PRESENT]
    possible = in_reading_order(filter(possible_urgent, signs))
    stated, details = {sign.concept for sign in present}, {sign.detail for sign in present}
    absent = 0 if signs.readable else None  # no sign in an unread post is not an absence
    return {
        "read_first": any(sign.read_first for sign in firm),
        "signs": JOINT.join(f"{sign.concept} ({sign.status})" for sign in firm),
        "sign_sentences": JOINT.join(sign.text for sign in firm),
        "suicide_detail": next((detail for detail in reversed(DETAILS) if detail in details), ""),
        "possible_signs": JOINT.join(
            f"{sign.concept}: {sign.detail}" if sign.detail else sign.concept for sign in possible
        ),
        "possible_sentences": JOINT.join(sign.text for sign in possible),
        "signs_readable": signs.readable,
        **{sign_column(concept): 1 if concept in stated else absent for concept in concepts},
    }
