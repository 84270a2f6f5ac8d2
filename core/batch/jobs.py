"""What a worker does with one post or one person. A job is sent whole, so it holds no model."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal

from ..classifiers.load import load_model
from ..errors import InputError
from ..histories.history import History
from ..phrases.constraints import Settings
from ..phrases.explain import Explainer
from ..phrases.result import PHRASE_SETS, Result
from ..ranking.load import load_ranker
from ..reading.rank import Ranking, rank
from ..reports.phrases.masking import masked_result
from ..reports.ranking.masking import masked_ranking
from ..reports.ranking.wording import UNREAD
from ..reports.shared.masking import mask
from ..reports.shared.spreadsheet import csv_lines
from ..reports.signs.cells import SIGN_COLUMNS, sign_cells
from ..reports.signs.masking import masked_signs
from ..signs.find import find_signs, load_reader
from ..signs.result import Signs
from .inputs import Items, People, PostRow, Posts
from .output import Line

Fields = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    """Loaders keep a model for the life of the process, so each worker loads it once."""

    items: ClassVar[type[Items]]
    columns: ClassVar[tuple[str, ...]]
    result: ClassVar[type[Result | Ranking | Signs]]
    rows_per_task: ClassVar[int]

    model: str
    checksum: str
    form: Literal["jsonl", "csv", "parquet"]
    mask: bool
    keep: tuple[str, ...] = ()

    @property
    def kept_names(self) -> dict[str, str]:
        """Each kept column's name in the output. A user's id or person stands in for ours."""
        ours = {*self.columns, *(f.name for f in fields(self.result)), "format", "version"}
        ours = ours - {"id", "person", "label"} | {"construct"}
        names = {}
        for name in self.keep:
            names[name] = name
            while names[name] in ours or (names[name] != name and names[name] in self.keep):
                names[name] = f"kept_{names[name]}"
        return names

    @property
    def header(self) -> list[str]:
        """The columns of CSV and Parquet."""
        return list(dict.fromkeys([*self.columns, *self.kept_names.values()]))

    def __call__(self, rows: Sequence[tuple[int, Any]]) -> list[Line]:
        """The output for these numbered rows."""
        if self._load_checksum() != self.checksum:
            raise InputError(f"A worker's copy of the model {self.model} differs from this one.")
        names, header = self.kept_names, self.header
        return [
            self._line({"row": number, **self._attempt(item), **self._kept(item, names)}, header)
            for number, item in rows
        ]

    def _kept(self, item: Any, names: dict[str, str]) -> Fields:
        shown = mask if self.mask else str
        return {ours: shown(item.kept[name]) for name, ours in names.items()}

    def _line(self, record: Fields, header: Sequence[str]) -> Line:
        bad = "error" in record
        if self.form == "jsonl":
            return Line(f"{json.dumps(record)}\n".encode(), bad)
        cells = record if bad else self._cells(record)
        row = [cells.get(column, record.get(column)) for column in header]
        return Line(
            (csv_lines([row]) if self.form == "csv" else f"{json.dumps(row)}\n").encode(), bad
        )

    def _attempt(self, item: Any) -> Fields:
        try:
            return self._source(item) | self._result(item)
        except InputError as error:
            return self._source(item) | {"error": str(error)}

    @abstractmethod
    def _load_checksum(self) -> str: ...

    @abstractmethod
    def _source(self, item: Any) -> Fields: ...

    @abstractmethod
    def _result(self, item: Any) -> Fields: ...

    @abstractmethod
    def _cells(self, record: Fields) -> Fields:
        """The CSV cells that are not simply fields of a record that has a result."""


@dataclass(frozen=True, kw_only=True)
class PostJob(Job):
    """One line a post."""

    items = Posts
    rows_per_task = 8

    def _source(self, item: PostRow) -> Fields:
        return {} if self.mask else {"where": item.where, "id": item.id, "person": item.person}

    def _result(self, item: PostRow) -> Fields:
        if item.problem:
            raise InputError(item.problem)
        return self._read(item.text)

    @abstractmethod
    def _read(self, text: str) -> Fields: ...


@dataclass(frozen=True, kw_only=True)
class ExplainJob(PostJob):
    """Each post's stress and phrases."""

    columns = (
        *("row", "where", "id", "person", "text", "stress", "stressed", "readable", "context"),
        *(
            f"{kind}_{part}"
            for kind in PHRASE_SETS
            for part in ("phrases", "stress", "entropy", "reward")
        ),
        *("notes", "model", "model_checksum", "error", *SIGN_COLUMNS, "label_name"),
        *("driver_phrases", "stress_alone", "stress_without"),
    )
    result = Result

    context_set: str
    settings: Settings

    def _load_checksum(self) -> str:
        return load_model(self.model).checksum

    def _read(self, text: str) -> Fields:
        model = load_model(self.model, contexts=self.context_set)
        result = Explainer(text, model).explain(self.settings)
        return (masked_result(result) if self.mask else result).to_dict()

    def _cells(self, record: Fields) -> Fields:
        context = record["context"]
        cells = sign_cells(record["signs"]) | {
            "context": max(context, key=context.get) if len(context) > 1 else None,
            "notes": " ".join(record["notes"]),
            "label_name": record["construct"]["name"],
        }
        for kind in PHRASE_SETS if record["stressed"] else ():  # else they are no evidence
            if found := record[kind]:
                cells |= {f"{kind}_{part}": value for part, value in found.items()}
                cells[f"{kind}_phrases"] = " | ".join(phrase["text"] for phrase in found["phrases"])
        if record["stressed"] and (drivers := record["drivers"]) and drivers["phrases"]:
            cells |= {name: drivers[name] for name in ("stress_alone", "stress_without")}
            cells["driver_phrases"] = " | ".join(phrase["text"] for phrase in drivers["phrases"])
        return cells


@dataclass(frozen=True, kw_only=True)
class SignsJob(PostJob):
    """Each post's signs."""

    columns = (
        *("row", "where", "id", "person", "text", *SIGN_COLUMNS),
        *("model", "model_checksum", "error"),
    )
    result = Signs

    def _load_checksum(self) -> str:
        return load_reader(self.model).folder.checksum

    def _read(self, text: str) -> Fields:
        signs = find_signs(text, self.model)
        if self.mask:
            text = mask(text)
            signs = masked_signs(signs, text)
        return {"text": text, **signs.to_dict()}

    def _cells(self, record: Fields) -> Fields:
        return sign_cells(record)


@dataclass(frozen=True, kw_only=True)
class RankJob(Job):
    """One line a person."""

    items = People
    columns = (
        *("row", "person", "score", "post_count", "skipped_count"),
        *("top_text", "top_date", "top_weight", "top_contribution"),
        *("meaning", "model", "checksum", "error", "unread_count"),
    )
    result = Ranking
    rows_per_task = 1

    top: int | None

    def _load_checksum(self) -> str:
        return load_ranker(self.model).folder.checksum

    def _source(self, item: History) -> Fields:
        return {} if self.mask else {"person": item.person}

    def _result(self, item: History) -> Fields:
        ranking = rank(item, self.model)
        record = (masked_ranking(ranking) if self.mask else ranking).to_dict()
        if not ranking.readable:  # a figure would sort among the low scores
            counts = {name: record[name] for name in ("readable", "post_count", "unread_count")}
            return counts | {
                "error": f"These posts {UNREAD}: the model knows too few of the words."
            }
        return record | {"posts": record["posts"][: self.top]}

    def _cells(self, record: Fields) -> Fields:
        top = {f"top_{name}": value for name, value in record["posts"][0].items()}
        return top | {"skipped_count": len(record["skipped"])}
