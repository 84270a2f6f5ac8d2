"""Reading several files so that one wrong file does not block the others."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..errors import InputError
from .history import History
from .options import ReadOptions
from .read import read_people
from .sources import Upload


@dataclass
class Salvage:
    """The people in the files that could be read, and why each other file could not."""

    people: list[History] = field(default_factory=list)
    refused: list[tuple[Upload, InputError]] = field(default_factory=list)


def salvage(files: Sequence[Upload], options: ReadOptions) -> Salvage:
    """Read the files together, or else as many of them as can be."""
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
