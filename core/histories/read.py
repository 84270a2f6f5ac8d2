"""Reading people's posts from the files that they have. docs/formats.md lists the formats."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..errors import InputError
from . import limits
from .history import History, Note, Skipped
from .options import AmbiguousError, ReadOptions
from .people import gather
from .records import PlacedPost
from .report import skips, unread_lines
from .sources import Files, Upload
from .stream import stream

if TYPE_CHECKING:
    import pandas as pd


def read_histories(
    path: "str | os.PathLike[str] | pd.DataFrame",
    *,
    text_column: str | None = None,
    title_column: str | None = None,
    person_column: str | None = None,
    date_column: str | None = None,
    label_column: str | None = None,
    day_first: bool | None = None,
    speaker: str | None = None,
    encoding: str | None = None,
    labels: str | os.PathLike[str] | None = None,
) -> list[History]:
    """Read a file, folder, zip or DataFrame into one history a person, oldest post first.

    The keywords are needed only where a file is ambiguous, and the ``InputError`` then names
    the one to give. A column of "" means that there is none. ``day_first`` says whether
    01/02/2024 is in February. ``labels`` is a file with a person and a label on each line.
    ``speaker`` is the one whose words to read in a chat.

    Someone whose every post was skipped has a history with no posts. The first history also
    holds the ``notes`` on the files, and as ``unowned`` the skipped records of no known person.
    """
    options = ReadOptions(
        text_column=text_column,
        title_column=title_column,
        person_column=person_column,
        date_column=date_column,
        label_column=label_column,
        day_first=day_first,
        speaker=speaker,
        encoding=encoding,
        labels=labels,
    )
    try:
        return read_people(path, options)
    except AmbiguousError as error:
        error.args = (f"{error} Use the keyword {error.option}.",)
        raise


def read_people(files: Files, options: ReadOptions | None = None) -> list[History]:
    """As ``read_histories``, for a path, an upload, or a list of either."""
    labels: dict[str, str] = {}
    items = stream(files, options or ReadOptions(), labels, held=True)
    people, nobodys, notes = gather(items, labels)
    if not any(history.posts for history in people):
        raise no_posts([*nobodys, *(skip for h in people for skip in h.skipped)], notes)
    people[0] = replace(people[0], unowned=tuple(nobodys))
    return people


def stream_records(
    files: Files, options: ReadOptions | None = None
) -> Iterator[PlacedPost | Skipped]:
    """Every record in file order, lazily. Duplicates and posts with no known author stay in."""
    return (item for item in stream(files, options or ReadOptions()) if not isinstance(item, Note))


def read_rows(
    files: Files, options: ReadOptions, most: int | None = None
) -> tuple[list[PlacedPost | Skipped], list[Note]]:
    """Every row in file order, and the notes. No date is read, so none can stop the reading."""
    rows: list[PlacedPost | Skipped] = []
    notes: list[Note] = []
    for item in stream(files, replace(options, date_column=""), held=True):
        if isinstance(item, Note):
            notes.append(item)
        else:
            rows.append(item)
            limits.check(len(rows), most or limits.POSTS, "rows")
    if not any(isinstance(row, PlacedPost) for row in rows):
        raise no_posts([row for row in rows if isinstance(row, Skipped)])
    return rows, notes


def no_posts(skipped: list[Skipped], notes: Iterable[Note] = ()) -> InputError:
    """The error for input that gave nothing to work on."""
    unread = unread_lines(notes)
    if not skipped and not unread:
        return InputError("Found no posts: the file is empty, or holds only a header.")
    return InputError(" ".join([f"Found no posts; {skips(skipped)}.", *unread]))


@dataclass
class Salvage:
    """The people in the files that could be read, and why each other file could not."""

    people: list[History] = field(default_factory=list)
    refused: list[tuple[Upload, InputError]] = field(default_factory=list)


def salvage(files: Sequence[Upload], options: ReadOptions) -> Salvage:
    """Read the files together, or else as many as can be, so that a wrong one blocks no other."""
    whole = _read(files, options)
    if not isinstance(whole, InputError):
        return Salvage(whole)
    if len(files) == 1:
        return Salvage([], [(files[0], whole)])
    alone = [(file, _read([file], options)) for file in files]
    doubted = [(file, error) for file, error in alone if isinstance(error, InputError)]
    good = [file for file, people in alone if not isinstance(people, InputError)]
    if not good:
        return Salvage([], doubted)
    if isinstance(people := _read(good, options), InputError):  # together they pass a limit
        return Salvage([], [(good[-1], people), *doubted])
    found = Salvage(people)
    for file, error in doubted:  # a file of labels, say, can be read only beside the others
        if isinstance(more := _read([*good, file], options), InputError):
            found.refused.append((file, error))
        else:
            found.people = more
            good.append(file)
    return found


def _read(files: Sequence[Upload], options: ReadOptions) -> list[History] | InputError:
    try:
        return read_people(list(files), options)
    except InputError as error:
        return error.with_traceback(None)
