"""The choices that settle what a file leaves open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike

from ..errors import InputError
from .history import Note
from .names import RECEIVED, SENT


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read a file. ``None`` leaves a choice to the reader; a column of "" means none."""

    text_column: str | None = None
    title_column: str | None = None
    person_column: str | None = None
    date_column: str | None = None
    label_column: str | None = None
    context_column: str | None = None
    group_column: str | None = None
    confidence_column: str | None = None
    day_first: bool | None = None
    """Whether 01/02/2024 is in February."""
    speaker: str | None = None
    """Whose words to read in a chat. "" says that a text is no chat, whatever it looks like."""
    encoding: str | None = None
    labels: str | PathLike[str] | None = None
    """A file with a person and their label on each line, such as eRisk's golden truth."""
    keep: tuple[str, ...] = ()
    """Columns whose cells go with each row, as they are written."""
    keep_all: bool = False
    """Keep every column. A repeated or missing name is filled in as pandas would: ``score.1``."""
    by_file: "Mapping[str, ReadOptions] | None" = None
    """By the name of a file that was given, the choices to use for it in place of these."""

    def of(self, origin: str) -> "ReadOptions":
        """The choices that hold for the file that was given under this name."""
        return (self.by_file or {}).get(origin, self)

    def column(self, role: str) -> str | None:
        """The column chosen for a role such as "text"."""
        name: str | None = getattr(self, f"{role}_column", None)
        return name

    def with_columns(self, known: Mapping[str, str]) -> "ReadOptions":
        """With these roles' columns, where neither the role nor the column has been chosen."""
        taken = {self.column(role) for role in ("text", "title", "person", "date")} - {""}
        free = (role for role in known if self.column(role) is None and known[role] not in taken)
        return replace(self, **{f"{role}_column": known[role] for role in free})  # type: ignore[arg-type]


class AmbiguousError(InputError):
    """The file can be read in more than one way, and one of the ``ReadOptions`` settles it."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


class SpeakerError(AmbiguousError):
    """The file is a chat, and only the user knows which of its speakers is the person."""

    def __init__(self, message: str, speakers: Sequence[str] = (), is_guess: bool = False) -> None:
        super().__init__(message, "speaker")
        self.speakers = speakers
        self.is_guess = is_guess
        """It only looks like a chat."""


class NotPostsError(InputError):
    """The file holds something else: a picture, say, or private messages."""


class NoTextError(AmbiguousError, NotPostsError):
    """No column is named like a post's text. Only the user knows whether one holds it."""


@dataclass(frozen=True, slots=True)
class Doubt(Note):
    """A column that may change who wrote what, or when. Histories wait for the user's choice."""

    option: str = ""

    def question(self) -> AmbiguousError:
        role = self.option.removesuffix("_column")
        place = f"{self.where}: " if self.where else ""
        if role == "speaker":
            message = f"{place}{self.message}. Choose whose words to read: {SENT} or {RECEIVED}."
            return SpeakerError(message, (SENT, RECEIVED), is_guess=True)
        return AmbiguousError(
            f"{place}{self.message}. Choose the {role} column, or choose none.", self.option
        )
