"""What a batch works through, in input order and in flat memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO

from ..errors import InputError
from ..histories.history import History, Note, Skipped
from ..histories.options import Doubt, ReadOptions
from ..histories.people import gather
from ..histories.read import no_posts, stream_records
from ..histories.records import NO_AUTHOR, PlacedPost, kept_of
from ..histories.report import Tally
from ..histories.stream import stream
from .analyser import RowInput, skipped
from .shelf import Shelf


@dataclass(frozen=True)
class PostRow:
    """One row of a table of posts."""

    where: str
    id: str | None
    person: str | None
    post: RowInput
    kept: dict[str, str]


@dataclass(frozen=True)
class KeptHistory(History):
    """With, for each kept column, the different values in the person's rows."""

    kept: dict[str, str] = field(default_factory=dict)


class Items(ABC):
    """Making one reads the whole input, which finds a broken file early."""

    asks = False
    """Whether a doubt about who wrote what, or when, is a question and not just a remark."""

    def __init__(self, path: Path, options: ReadOptions, scratch: IO[bytes]) -> None:
        self._path, self._options = path, options
        self._notes, self._skips = Tally(), Tally()
        self._count = self._survey(scratch)

    def __len__(self) -> int:
        return self._count

    def remarks(self) -> list[str]:
        """What the reader has to say, and what it skipped, with the first few places of each."""
        skips = self._skips.counted()
        return self._notes.sentences() + ([f"Skipped {skips}."] if skips else [])

    @abstractmethod
    def after(self, done: int) -> Iterator[object]:
        """All but the first ``done``."""

    @abstractmethod
    def _survey(self, scratch: IO[bytes]) -> int:
        """How many there are. What is needed later may be kept, encrypted, in ``scratch``."""

    def _records(self) -> Iterator[PlacedPost | Skipped]:
        for item in stream(self._path, self._options):
            if isinstance(item, Doubt) and self.asks:
                raise item.question()
            if isinstance(item, Note):
                self._notes.add(item.message, item.where)
                continue
            if isinstance(item, Skipped):
                self._skips.add(item.reason, item.where)
            kept_of(item, self._options.keep)  # refuses a file that has no columns
            yield item


class Posts(Items):
    """Every row of a file, the bad ones too."""

    def _survey(self, scratch: IO[bytes]) -> int:
        if not (count := sum(1 for _ in self._records())):
            raise no_posts([])
        return count

    def after(self, done: int) -> Iterator[PostRow]:
        for item in islice(stream_records(self._path, self._options), done, None):
            kept = kept_of(item, self._options.keep)
            if isinstance(item, Skipped):
                yield PostRow(item.where, None, item.person, skipped(item.reason), kept)
            else:
                yield PostRow(item.where, item.id, item.person, item.text, kept)


class People(Items):
    """Each person of a cohort, in order of first appearance, wherever their posts stand."""

    asks = True

    def _survey(self, scratch: IO[bytes]) -> int:
        self._shelf = Shelf[PlacedPost | Skipped](scratch)
        for item in self._records():
            if item.person is not None:
                self._shelf.add(item.person, item)
            elif isinstance(item, PlacedPost):
                self._skips.add(NO_AUTHOR, item.where)
        if not self._shelf:
            raise InputError(" ".join(["Found no posts.", *self.remarks()]))
        return len(self._shelf)

    def after(self, done: int) -> Iterator[History]:
        for person in islice(self._shelf, done, None):
            records, names = self._shelf[person], self._options.keep
            rows = [kept_of(record, names) for record in records] if names else []
            kept = {n: " | ".join(dict.fromkeys(row[n] for row in rows if row[n])) for n in names}
            for history in gather(records, {})[0]:
                yield KeptHistory(**vars(history), kept=kept) if kept else history
