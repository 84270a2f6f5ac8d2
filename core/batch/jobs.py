"""What a worker does with one post or one person. A job is sent whole, so it holds no model."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from ..classifiers.load import load_model
from ..errors import InputError, NoRoomError
from ..histories.history import History
from ..phrases.constraints import Settings
from ..phrases.result import PHRASE_SETS, Result
from ..ranking.load import load_ranker
from ..ranking.result import Ranking
from ..reading.rank import rank
from ..reports.masked import masked_ranking
from ..reports.ranking.wording import UNREAD
from ..reports.shared.masking import mask
from ..reports.shared.spreadsheet import csv_lines
from ..signs.find import load_reader
from ..signs.result import Signs
from .analyser import JOINT, Analyser, RowResult
from .inputs import Items, People, PostRow, Posts
from .output import Line

Fields = dict[str, Any]
_FIGURES = ("stress", "entropy", "reward")


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    """Loaders keep a model for the life of the process, so each worker loads it once."""

    items: ClassVar[type[Items]]
    result: ClassVar[type[Result | Ranking | Signs]]
    rows_per_task: ClassVar[int]

    model: str
    form: Literal["jsonl", "csv", "parquet"]
    mask: bool
    keep: tuple[str, ...] = ()
    checksum: str = ""
    """Of the job's models, once ``sealed``. A worker whose copies differ refuses the job."""

    def sealed(self) -> Self:
        return replace(self, checksum=self._load_checksum())

    @property
    @abstractmethod
    def columns(self) -> Sequence[str]:
        """The results' own columns in CSV and Parquet."""

    @cached_property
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

    @cached_property
    def header(self) -> list[str]:
        """The columns of CSV and Parquet."""
        return list(dict.fromkeys([*self.columns, *self.kept_names.values()]))

    def __call__(self, rows: Sequence[tuple[int, Any]]) -> list[Line]:
        """The output for these numbered rows."""
        if self._load_checksum() != self.checksum:
            raise InputError(f"A worker's copy of the model {self.model} differs from this one.")
        results = self._results([item for _, item in rows])
        return [
            self._line({"row": number, **result, **self._kept(item)})
            for (number, item), result in zip(rows, results, strict=True)
        ]

    def _kept(self, item: Any) -> Fields:
        shown = mask if self.mask else str
        return {ours: shown(item.kept[name]) for name, ours in self.kept_names.items()}

    def _line(self, record: Fields) -> Line:
        row = [record.get(column) for column in self.header]
        if self.form == "csv":
            text = csv_lines([row])
        else:
            text = json.dumps(record if self.form == "jsonl" else row) + "\n"
        return Line(text.encode(), "error" in record)

    @abstractmethod
    def _load_checksum(self) -> str: ...

    @abstractmethod
    def _results(self, items: Sequence[Any]) -> Iterator[Fields]:
        """For each item: its whole result for JSON Lines, and otherwise its cells."""


@dataclass(frozen=True, kw_only=True)
class PostJob(Job):
    """One line a post, with the columns that ``analyse`` gives."""

    items = Posts
    rows_per_task = 8
    more_columns: ClassVar[tuple[str, ...]] = ()

    @property
    def columns(self) -> Sequence[str]:
        source = ("row", "where", "id", "person", "text")
        return (*source, *self._analyser().columns, *self.more_columns, "model", "model_checksum")

    def _load_checksum(self) -> str:
        analyser = self._analyser()
        reader = analyser.reader and load_reader(analyser.reader).folder.checksum
        return f"{analyser.model and analyser.model.checksum} {reader}"

    def _results(self, items: Sequence[PostRow]) -> Iterator[Fields]:
        analyser = self._analyser()
        results = analyser([item.post for item in items])
        texts = [item.post if isinstance(item.post, str) else "" for item in items]
        if self.mask:
            texts = [mask(text) for text in texts]
            results = list(map(RowResult.masked, results, texts))
        each = zip(items, texts, results, analyser.cells(results), strict=True)
        for item, text, result, cells in each:
            who = {} if self.mask else {"where": item.where, "id": item.id, "person": item.person}
            if result.error:
                yield who | cells
            elif self.form == "jsonl":
                yield who | {"text": text} | (result.explanation or result.signs).to_dict()
            else:
                made = result.explanation or result.signs
                by = {"model": made.model, "model_checksum": made.model_checksum}
                more = _search_cells(result.explanation) if result.explanation else {}
                yield who | {"text": text} | cells | more | by

    @abstractmethod
    def _analyser(self) -> Analyser: ...


@dataclass(frozen=True, kw_only=True)
class ExplainJob(PostJob):
    """Each post's stress, phrases and signs."""

    more_columns = (
        *(f"{kind}_{figure}" for kind in PHRASE_SETS for figure in _FIGURES),
        *("driver_phrases", "stress_alone", "stress_without", "label_name"),
    )
    result = Result

    context_set: str
    settings: Settings
    reader: str | None

    def _analyser(self) -> Analyser:
        model = load_model(self.model, contexts=self.context_set)
        return Analyser(model, self.settings, self.reader)


@dataclass(frozen=True, kw_only=True)
class SignsJob(PostJob):
    """Each post's signs."""

    result = Signs

    def _analyser(self) -> Analyser:
        return Analyser(None, None, self.model)


@dataclass(frozen=True, kw_only=True)
class RankJob(Job):
    """One line a person."""

    items = People
    result = Ranking
    rows_per_task = 1

    top: int | None

    @property
    def columns(self) -> Sequence[str]:
        return (
            *("row", "person", "score", "post_count", "skipped_count"),
            *("top_text", "top_date", "top_weight", "top_contribution"),
            *("meaning", "model", "checksum", "error", "unread_count"),
        )

    def _load_checksum(self) -> str:
        return load_ranker(self.model).folder.checksum

    def _results(self, items: Sequence[History]) -> Iterator[Fields]:
        for history in items:
            who: Fields = {} if self.mask else {"person": history.person}
            try:
                yield who | self._ranked(history)
            except NoRoomError:
                raise
            except InputError as error:
                yield who | {"error": str(error)}

    def _ranked(self, history: History) -> Fields:
        ranking = rank(history, self.model)
        record = (masked_ranking(ranking) if self.mask else ranking).to_dict()
        if not ranking.readable:  # a figure would sort among the low scores
            counts = {name: record[name] for name in ("readable", "post_count", "unread_count")}
            return counts | {
                "error": f"These posts {UNREAD}: the model knows too few of the words."
            }
        if self.form == "jsonl":
            return record | {"posts": record["posts"][: self.top]}
        top = {f"top_{name}": value for name, value in record["posts"][0].items()}
        return record | top | {"skipped_count": len(record["skipped"])}


def _search_cells(result: Result) -> Fields:
    """The figures behind the phrases, and the drivers. A post that is not stressed has none."""
    cells: Fields = {"label_name": result.label.name}
    for kind in PHRASE_SETS if result.stressed else ():
        if found := getattr(result, kind):
            cells |= {f"{kind}_{figure}": getattr(found, figure) for figure in _FIGURES}
    if result.stressed and (drivers := result.drivers) and drivers.phrases:
        cells |= {"stress_alone": drivers.stress_alone, "stress_without": drivers.stress_without}
        cells["driver_phrases"] = JOINT.join(phrase.text for phrase in drivers.phrases)
    return cells
